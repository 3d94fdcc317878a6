package lsp

import (
	"bytes"
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"

	"wfc/internal/diag"
	"wfc/internal/editor/assist"
)

// offsetOf takes a position in UTF-16 units. One past the end of its line or text means that end, as the protocol says.
func offsetOf(source *diag.Source, at protocol.Position) int {
	if int64(at.Line) >= int64(source.LineCount()) {
		return len(source.Text)
	}
	line, left := source.Line(int(at.Line)+1), int64(at.Character)
	for i, r := range line.Text() {
		if left -= int64(utf16.RuneLen(r)); left < 0 {
			return line.Start + i
		}
	}
	return line.End
}

// marks counts the byte order marks that an editor has in its text, and the parser has dropped.
func marks(w assist.Workspace, path string) uint32 {
	text := w.Buffers[path]
	return uint32((len(text) - len(bytes.TrimLeft(text, byteOrderMark))) / len(byteOrderMark))
}

func (r *request) offset(at protocol.Position) int {
	if at.Line == 0 {
		at.Character -= min(at.Character, marks(r.Workspace, r.path))
	}
	return offsetOf(r.source, at)
}

func positionOf(source *diag.Source, offset int, marks uint32) protocol.Position {
	at := source.Position(offset)
	position, before := protocol.Position{Line: uint32(at.Line - 1), Character: uint32(at.Column - 1)}, source.Text[source.Line(at.Line).Start:offset]
	// A character that takes two units starts with one of these bytes. Counting them is quick also on a line of megabytes.
	for _, lead := range []string{"\xf0", "\xf1", "\xf2", "\xf3", "\xf4"} {
		position.Character += uint32(strings.Count(before, lead))
	}
	if position.Line == 0 {
		position.Character += marks
	}
	return position
}

// rangeIn takes a range in the file at a path.
func rangeIn(w assist.Workspace, path string, at diag.Range) protocol.Range {
	return protocol.Range{Start: positionOf(at.Source, at.Start, marks(w, path)), End: positionOf(at.Source, at.End, marks(w, path))}
}
