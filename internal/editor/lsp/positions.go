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
		left -= int64(utf16.RuneLen(r))
		if left < 0 {
			return line.Start + i
		}
	}
	return line.End
}

// leadingBOMCount returns the number of byte order marks at the start of the editor's buffer for path. The parser strips them, so
// columns on the first line must be adjusted by this number.
func leadingBOMCount(w assist.Workspace, path string) uint32 {
	text := w.Buffers[path]
	return uint32((len(text) - len(bytes.TrimLeft(text, byteOrderMark))) / len(byteOrderMark))
}

func (r *request) offset(at protocol.Position) int {
	if at.Line == 0 {
		at.Character -= min(at.Character, leadingBOMCount(r.Workspace, r.path))
	}
	return offsetOf(r.source, at)
}

func positionOf(source *diag.Source, offset int, marks uint32) protocol.Position {
	at := source.Position(offset)
	position := protocol.Position{Line: uint32(at.Line - 1), Character: uint32(at.Column - 1)}
	before := source.Text[source.Line(at.Line).Start:offset]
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
	return protocol.Range{Start: positionOf(at.Source, at.Start, leadingBOMCount(w, path)), End: positionOf(at.Source, at.End,
		leadingBOMCount(w, path))}
}
