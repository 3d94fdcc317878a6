package diag

import (
	"sort"
	"strings"
)

// Text is a decoded string that remembers where each of its bytes was written,
// through quotes, escapes and folded lines.
type Text struct {
	Value string

	offset  int // of Value within what the locator describes
	locator Locator
}

// Locator finds the source of a piece of some text. A Source is its own Locator.
type Locator interface {
	Range(start, end int) Range
}

// NewText returns a string whose places the locator knows.
func NewText(value string, locator Locator) Text { return Text{Value: value, locator: locator} }

// Verbatim returns the text that stands at r, unchanged.
func Verbatim(r Range) Text { return Text{r.Text(), r.Start, r.Source} }

// Locate returns the source of Value[start:end].
func (t Text) Locate(start, end int) Range { return t.locator.Range(t.offset+start, t.offset+end) }

// Range returns the source of the whole text.
func (t Text) Range() Range { return t.Locate(0, len(t.Value)) }

// Slice returns Value[start:end] with its places.
func (t Text) Slice(start, end int) Text {
	return Text{t.Value[start:end], t.offset + start, t.locator}
}

// Trim returns the text without the white space around it.
func (t Text) Trim() Text {
	trimmed := strings.TrimSpace(t.Value)
	if len(trimmed) == len(t.Value) {
		return t
	}
	start := strings.Index(t.Value, trimmed)
	return t.Slice(start, start+len(trimmed))
}

// Rewriter builds a new Text from an old one, piece by piece.
type Rewriter struct {
	old    Text
	built  strings.Builder
	pieces []piece
}

type piece struct {
	at         int // offset in the new text
	start, end int // what it stands for in the old text
	copied     bool
}

// Rewrite starts a text whose places lie in t.
func (t Text) Rewrite() *Rewriter {
	w := &Rewriter{old: t, pieces: make([]piece, 0, 3)}
	w.built.Grow(len(t.Value))
	return w
}

// Put appends text, which stands for the old Value[start:end].
func (w *Rewriter) Put(text string, start, end int) {
	w.pieces = append(w.pieces, piece{w.built.Len(), start, end, text == w.old.Value[start:end]})
	w.built.WriteString(text)
}

// Text returns what was put.
func (w *Rewriter) Text() Text { return NewText(w.built.String(), w) }

// Range implements Locator for the new text.
func (w *Rewriter) Range(start, end int) Range {
	if len(w.pieces) == 0 {
		return w.old.Range()
	}
	first, last := w.pieceAt(start), w.pieceAt(max(start, end-1))
	from, to := first.start, last.end
	if first.copied {
		from += start - first.at
	}
	if last.copied {
		to = last.start + end - last.at
	}
	return w.old.Locate(from, to)
}

func (w *Rewriter) pieceAt(offset int) piece {
	return w.pieces[sort.Search(len(w.pieces), func(i int) bool { return w.pieces[i].at > offset })-1]
}
