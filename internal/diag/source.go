// Package diag holds places in source files and the diagnostics that point at them.
package diag

import (
	"fmt"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"
)

// runesPerMark bounds the bytes scanned to turn an offset into a column or
// back, so that a file on one long line costs no more than any other.
const runesPerMark = 64

// Source is the decoded text of one file. It is safe for concurrent use.
type Source struct {
	Name string
	Text string
	// Inline is set if this is no file, but text in which a caller gave a value, such as a flag.
	Inline bool
	// IsBuiltIn is set for the source of the shapes, which users cannot open. No message may point into it.
	IsBuiltIn bool

	ignores []Ignore // by rule, then by what they cover

	once  sync.Once
	lines []int // offset of each line's first byte
	marks []int // offset of every runesPerMark-th rune; nil for ASCII text
}

// NewSource wraps text, which must be valid UTF-8 for columns to be exact.
func NewSource(name, text string) *Source {
	return &Source{Name: name, Text: text}
}

func (s *Source) index() {
	s.once.Do(func() {
		s.lines = make([]int, 1, strings.Count(s.Text, "\n")+1)
		isASCII := true
		for i := range len(s.Text) {
			c := s.Text[i]
			if c == '\n' || c == '\r' && !strings.HasPrefix(s.Text[i+1:], "\n") {
				s.lines = append(s.lines, i+1)
			}
			isASCII = isASCII && c < utf8.RuneSelf
		}
		if isASCII {
			return
		}
		count := 0
		for offset := range s.Text {
			if count%runesPerMark == 0 {
				s.marks = append(s.marks, offset)
			}
			count++
		}
	})
}

func (s *Source) runesBefore(offset int) int {
	if s.marks == nil {
		return offset
	}
	mark := sort.SearchInts(s.marks, offset+1) - 1
	return mark*runesPerMark + utf8.RuneCountInString(s.Text[s.marks[mark]:offset])
}

// Advance returns the offset that lies the given number of runes after offset,
// or the end of the text.
func (s *Source) Advance(offset, runes int) int {
	s.index()
	if s.marks == nil {
		return min(offset+runes, len(s.Text))
	}
	target := s.runesBefore(offset) + runes
	mark := min(target/runesPerMark, len(s.marks)-1)
	offset = s.marks[mark]
	for left := target - mark*runesPerMark; left > 0 && offset < len(s.Text); left-- {
		_, size := utf8.DecodeRuneInString(s.Text[offset:])
		offset += size
	}
	return offset
}

// Position is a line and a column in runes, both counted from 1.
type Position struct {
	Line, Column int
}

// Position locates a byte offset.
func (s *Source) Position(offset int) Position {
	s.index()
	line := sort.SearchInts(s.lines, offset+1)
	return Position{line, s.runesBefore(offset) - s.runesBefore(s.lines[line-1]) + 1}
}

// LineCount returns the number of lines, an empty last one included.
func (s *Source) LineCount() int {
	s.index()
	return len(s.lines)
}

// Line returns the range of a line, counted from 1, without its ending.
func (s *Source) Line(number int) Range {
	s.index()
	start, end := s.lines[number-1], len(s.Text)
	if number < len(s.lines) {
		end = s.lines[number]
	}
	return s.Range(start, start+len(strings.TrimRight(s.Text[start:end], "\r\n")))
}

// Range returns the bytes from start up to, but without, end.
func (s *Source) Range(start, end int) Range {
	return Range{s, start, end}
}

// Range is a piece of a source. End is exclusive. The zero Range is nowhere.
type Range struct {
	Source     *Source
	Start, End int
}

// IsZero reports whether r is nowhere.
func (r Range) IsZero() bool { return r.Source == nil }

// IsBuiltIn reports whether r lies in the source of the shapes.
func (r Range) IsBuiltIn() bool { return r.Source != nil && r.Source.IsBuiltIn }

// Text returns the source text that r covers.
func (r Range) Text() string { return r.Source.Text[r.Start:r.End] }

// From returns the position of r's first character.
func (r Range) From() Position { return r.Source.Position(r.Start) }

// To returns the position just after r's last character.
func (r Range) To() Position { return r.Source.Position(r.End) }

// Contains reports whether inner starts within r.
func (r Range) Contains(inner Range) bool {
	return r.Source == inner.Source && r.Start <= inner.Start && inner.Start < max(r.End, r.Start+1)
}

// FileLine returns "FILE:LINE".
func (r Range) FileLine() string {
	return fmt.Sprintf("%s:%d", r.Source.Name, r.From().Line)
}

// String returns "FILE:LINE:COLUMN".
func (r Range) String() string {
	return fmt.Sprintf("%s:%d", r.FileLine(), r.From().Column)
}
