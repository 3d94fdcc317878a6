package syntax

import (
	"strings"
	"unicode/utf8"
)

// cursor turns yaml.v3's lines and columns, which count runes, into byte offsets.
// Nodes come nearly in order, so it moves from the last place that it found, and a
// file on one long line costs no more than any other.
type cursor struct {
	text  string
	lines []int // the offset of each line, as YAML counts them
	// The last place found.
	line, column, offset int
}

// newCursor counts lines as YAML does, which also ends one at U+0085, U+2028 and U+2029.
func newCursor(text string) cursor {
	lines := make([]int, 1, strings.Count(text, "\n")+1)
	for i := range len(text) {
		if text[i]-' ' < utf8.RuneSelf-' ' {
			continue // printable ASCII
		}
		if r, size := utf8.DecodeRuneInString(text[i:]); isLineBreak(r) && !strings.HasPrefix(text[i:], "\r\n") {
			lines = append(lines, i+size)
		}
	}
	return cursor{text: text, lines: lines}
}

// seek returns the offset of a line and column, both counted from 1.
func (c *cursor) seek(line, column int) int {
	line, column = max(line, 1), max(column, 1)
	if line > len(c.lines) {
		return len(c.text)
	}
	if line != c.line {
		c.line, c.column, c.offset = line, 1, c.lines[line-1]
	}
	for ; c.column < column && c.offset < len(c.text); c.column++ {
		_, size := utf8.DecodeRuneInString(c.text[c.offset:])
		c.offset += size
	}
	for ; c.column > column; c.column-- {
		_, size := utf8.DecodeLastRuneInString(c.text[:c.offset])
		c.offset -= size
	}
	return c.offset
}
