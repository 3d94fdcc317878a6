package assist

import (
	"context"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"wfc/internal/diag"
	"wfc/internal/lang/syntax"
)

// cursorMark is a word that is put where the cursor is, so that the real parser can say what that is in.
const cursorMark = "wfc_cursor_"

// openAtCursor loads a file that the user is still typing, with cursorMark inserted at the cursor. It tries several endings for the
// current line, such as a closing quote or bracket, to make the text valid YAML. If none works with the rest of the file, it tries them
// again without the lines below the cursor.
func (w Workspace) openAtCursor(ctx context.Context, path string, source *diag.Source, offset int) *file {
	line := source.Line(source.Position(offset).Line)
	endings := guessEndings(source.Text[line.Start:offset], source.Text[offset:max(offset, line.End)])
	start, rest := source.Text[:offset]+cursorMark, source.Text[max(offset, line.End):]
	open := func(text string) *file { return w.With(path, []byte(text)).open(ctx, path) }
	if word, others, isQuoted := strings.Cut(source.Text[offset:], `"`); isQuoted && strings.EqualFold(filepath.Ext(path), ".json") {
		if withValue := start + word + `": null` + others; json.Valid([]byte(withValue)) { // in JSON, a key cannot stand alone
			return open(withValue)
		}
	}
	// Mostly the line is all that is wrong, and makes sense alone. The whole file is then read only once.
	if i := slices.IndexFunc(endings, func(ending string) bool { return syntax.IsYAML(start[line.Start:] + ending) }); i >= 0 {
		if f := open(start + endings[i] + rest); f != nil && !f.Syntax.Partial {
			return f
		}
	}
	for _, rest := range []string{rest, "\n"} {
		for _, ending := range endings {
			if syntax.IsYAML(start + ending + rest) {
				return open(start + ending + rest)
			}
		}
	}
	return open(start + endings[0] + rest)
}

// guessEndings takes the two halves of a line, and lists what may have to follow the first, the likeliest first.
func guessEndings(before, after string) []string {
	closers, isInKey := scanLinePrefix(before)
	if !isInKey {
		return []string{after, closers}
	}
	rest := strings.TrimLeftFunc(after, isWordCharacter)
	if strings.HasPrefix(strings.TrimLeft(rest, " "), ":") {
		return []string{after, ": " + closers}
	}
	return []string{strings.TrimSuffix(after, rest) + ": " + rest, ": " + closers, after}
}

// scanLinePrefix takes the text of a line up to the cursor. It returns the quotes and brackets needed to close that text, and reports
// whether the text ends inside a mapping key. For example, "params: {size: [1, 2" gives "]}" and false. The result is only a guess,
// which the caller checks with the YAML parser.
func scanLinePrefix(start string) (closers string, isInKey bool) {
	start = strings.TrimLeft(start, " -")
	isInKey, isNew := true, true // isNew is set where a scalar or a collection can begin
	for i := 0; i < len(start); i++ {
		switch c := start[i]; {
		case c == ' ':
		case isNew && (c == '"' || c == '\''):
			length := quotedLength(start[i:])
			if length < 0 {
				return string(c) + closers, false
			}
			i, isNew = i+length-1, false
		case isNew && c == '&':
			i += len(strings.Fields(start[i:])[0])
		case isNew && (c == '[' || c == '{'):
			closers, isInKey = string(c+2)+closers, c == '{' // ] and } come two after [ and {
		case closers != "" && c == closers[0]:
			closers, isInKey, isNew = closers[1:], false, false
		case closers != "" && c == ',':
			isInKey, isNew = closers[0] == '}', true
		case c == ':' && (i+1 == len(start) || start[i+1] == ' '):
			isInKey, isNew = false, true
		default:
			isNew, isInKey = false, isInKey && (c >= utf8.RuneSelf || isWordCharacter(rune(c)))
		}
	}
	return closers, isInKey
}

// quotedLength measures the quoted scalar that a text starts with, or returns -1 if that has no end.
func quotedLength(text string) int {
	for i := 1; i < len(text); i++ {
		switch {
		case text[0] == '"' && text[i] == '\\', text[0] == '\'' && strings.HasPrefix(text[i:], "''"):
			i++
		case text[i] == text[0]:
			return i + 1
		}
	}
	return -1
}
