package syntax

import (
	"sort"
	"strconv"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"

	"wfc/internal/diag"
)

// A parser gives a scalar's start and its decoded content, but a diagnostic has to
// point inside it, through quotes, escapes, indentation and folded lines.
//
// All of those change only white space, or spell one character with several. So
// the k-th visible character of the content is the k-th visible character, or
// escape, of the source. Walking both in step needs no rule of folding at all.

// Style is how a scalar is written.
type Style uint8

// The styles.
const (
	Plain Style = iota
	SingleQuoted
	DoubleQuoted
	Block       // after | or >
	JSONLiteral // a number, true, false or null in a JSON file
)

// glyph is a visible character of the content, and the source bytes that spell it.
type glyph struct {
	offset     int
	start, end int
}

func isBlank(r rune) bool { return r == ' ' || r == '\t' || isLineBreak(r) }

func isLineBreak(r rune) bool {
	return r == '\n' || r == '\r' || r == 0x85 || r == 0x2028 || r == 0x2029
}

// align calls visit for each glyph of content, whose scalar starts at start, and
// returns where the scalar ends.
func align(source string, start int, q Style, content string, visit func(glyph)) int {
	at := contentStart(source, start, q)
	end := at
	if q == Block {
		end = start + 1
	}
	for offset, r := range content {
		if isBlank(r) {
			continue
		}
		for blank := true; blank && at < len(source); at = end {
			var size int
			size, blank = nextSourceChar(source[at:], q)
			end = at + size
			if !blank {
				visit(glyph{offset, at, end})
			}
		}
	}
	if q != SingleQuoted && q != DoubleQuoted {
		return end
	}
	for at < len(source) && source[at] != source[start] {
		size, _ := nextSourceChar(source[at:], q)
		at += size
	}
	return min(at+1, len(source))
}

func contentStart(source string, start int, q Style) int {
	switch q {
	case SingleQuoted, DoubleQuoted:
		return min(start+1, len(source))
	case Block:
		return start + max(strings.IndexFunc(source[start:], isLineBreak), 0)
	}
	return start
}

// nextSourceChar returns the number of source bytes that encode the next character of a scalar in style q, and whether that character is
// white space. For example, \n inside double quotes takes 2 bytes and is white space.
func nextSourceChar(source string, q Style) (size int, blank bool) {
	r, size := utf8.DecodeRuneInString(source)
	switch {
	case q == SingleQuoted && strings.HasPrefix(source, "''"):
		return 2, false
	case q != DoubleQuoted || r != '\\' || len(source) < 2:
		return size, isBlank(r)
	}
	r, size = utf8.DecodeRuneInString(source[1:])
	if digits := 2 << (strings.IndexRune("xuU", r) & 3); digits <= 8 && len(source) >= 2+digits {
		code, _ := strconv.ParseUint(source[2:2+digits], 16, 32)
		if utf16.IsSurrogate(rune(code)) && code < 0xdc00 && strings.HasPrefix(strings.ToLower(source[6:min(9, len(source))]), `\ud`) {
			return min(12, len(source)), false
		}
		return 2 + digits, isBlank(rune(code))
	}
	return 1 + size, isBlank(r) || strings.ContainsRune("tnrNLP", r)
}

// scalarEnd returns where a scalar that starts at start ends.
func scalarEnd(source string, start int, q Style, content string) int {
	if q == Plain && strings.HasPrefix(source[start:], content) {
		return start + len(content)
	}
	// Most quoted strings have no escape, and so stand in the source as they are.
	if end := start + 1 + len(content); (q == SingleQuoted || q == DoubleQuoted) && end < len(source) &&
		source[start+1:end] == content && source[end] == source[start] && !strings.ContainsAny(content, `\'`) {
		return end + 1
	}
	return align(source, start, q, content, func(glyph) {})
}

// LocatedText returns a scalar's content with the places of its characters.
func (n *Node) LocatedText() diag.Text {
	source := n.At.Source
	if start := contentStart(source.Text, n.At.Start, n.Style); start+len(n.Text) <= n.At.End && n.At.End-start-len(n.Text) <= 1 &&
		strings.HasPrefix(source.Text[start:], n.Text) {
		return diag.Verbatim(source.Range(start, start+len(n.Text)))
	}
	return diag.NewText(n.Text, &alignment{scalar: n})
}

// alignment locates the characters of a scalar that has escapes or folded lines.
// Most scalars are never pointed into, so it does its work when it is first asked.
type alignment struct {
	scalar *Node
	once   sync.Once
	glyphs []glyph
}

// Range implements diag.Locator.
func (a *alignment) Range(start, end int) diag.Range {
	at := a.scalar.At
	a.once.Do(func() {
		align(at.Source.Text, at.Start, a.scalar.Style, a.scalar.Text, func(g glyph) { a.glyphs = append(a.glyphs, g) })
	})
	first := sort.Search(len(a.glyphs), func(i int) bool { return a.glyphs[i].offset >= start })
	last := sort.Search(len(a.glyphs), func(i int) bool { return a.glyphs[i].offset >= end }) - 1
	switch {
	case first <= last:
		return at.Source.Range(a.glyphs[first].start, a.glyphs[last].end)
	case last >= 0:
		return at.Source.Range(a.glyphs[last].end, a.glyphs[last].end)
	}
	return at.Source.Range(at.Start, at.Start)
}
