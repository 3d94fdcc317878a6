package parse

import (
	"sort"
	"strconv"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"

	"wfc/internal/diag"
)

// A parser gives a scalar's start and its decoded content, but a message has to
// point inside it, through quotes, escapes, indentation and folded lines.
//
// All of those change only white space, or spell one character with several. So
// the k-th visible character of the content is the k-th visible character, or
// escape, of the source. Walking both in step needs no rule of folding at all.

// quoting is how a scalar is written.
type quoting uint8

const (
	plain quoting = iota
	singleQuoted
	doubleQuoted
	block // after | or >
	jsonLiteral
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
func align(source string, start int, q quoting, content string, visit func(glyph)) int {
	at := contentStart(source, start, q)
	end := at
	if q == block {
		end = start + 1
	}
	for offset, r := range content {
		if isBlank(r) {
			continue
		}
		for blank := true; blank && at < len(source); at = end {
			var size int
			size, blank = spelling(source[at:], q)
			end = at + size
			if !blank {
				visit(glyph{offset, at, end})
			}
		}
	}
	if q != singleQuoted && q != doubleQuoted {
		return end
	}
	for at < len(source) && source[at] != source[start] {
		size, _ := spelling(source[at:], q)
		at += size
	}
	return min(at+1, len(source))
}

func contentStart(source string, start int, q quoting) int {
	switch q {
	case singleQuoted, doubleQuoted:
		return min(start+1, len(source))
	case block:
		return start + max(strings.IndexFunc(source[start:], isLineBreak), 0)
	}
	return start
}

// spelling measures the source of the next character, and says if that is white space.
func spelling(source string, q quoting) (size int, blank bool) {
	r, size := utf8.DecodeRuneInString(source)
	switch {
	case q == singleQuoted && strings.HasPrefix(source, "''"):
		return 2, false
	case q != doubleQuoted || r != '\\' || len(source) < 2:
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
func scalarEnd(source string, start int, q quoting, content string) int {
	if q == plain && strings.HasPrefix(source[start:], content) {
		return start + len(content)
	}
	return align(source, start, q, content, func(glyph) {})
}

// locatedText returns a scalar's content with the places of its characters.
func (n *node) locatedText() *diag.Text {
	source, at, q, content := n.at.Source, n.at, n.quoting, n.text
	if start := contentStart(source.Text, at.Start, q); start+len(content) <= at.End && at.End-start-len(content) <= 1 &&
		strings.HasPrefix(source.Text[start:], content) {
		return diag.Verbatim(source.Range(start, start+len(content)))
	}
	glyphs := sync.OnceValue(func() (all []glyph) {
		align(source.Text, at.Start, q, content, func(g glyph) { all = append(all, g) })
		return all
	})
	return &diag.Text{Value: content, Locate: func(start, end int) diag.Range {
		all := glyphs()
		first := sort.Search(len(all), func(i int) bool { return all[i].offset >= start })
		last := sort.Search(len(all), func(i int) bool { return all[i].offset >= end }) - 1
		switch {
		case first <= last:
			return source.Range(all[first].start, all[last].end)
		case last >= 0:
			return source.Range(all[last].end, all[last].end)
		}
		return source.Range(at.Start, at.Start)
	}}
}
