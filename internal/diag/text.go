package diag

import (
	"sort"
	"strings"
)

// Text is a decoded string that remembers where each of its bytes was written,
// through quotes, escapes and folded lines.
type Text struct {
	Value string
	// Locate returns the source of Value[start:end].
	Locate func(start, end int) Range
}

// Verbatim returns the text that stands at r, unchanged.
func Verbatim(r Range) *Text {
	return &Text{r.Text(), func(start, end int) Range {
		return r.Source.Range(r.Start+start, r.Start+end)
	}}
}

// Range returns the source of the whole text.
func (t *Text) Range() Range { return t.Locate(0, len(t.Value)) }

// Slice returns Value[start:end] with its places.
func (t *Text) Slice(start, end int) *Text {
	return &Text{t.Value[start:end], func(from, to int) Range {
		return t.Locate(start+from, start+to)
	}}
}

// Trim returns the text without the white space around it.
func (t *Text) Trim() *Text {
	trimmed := strings.TrimSpace(t.Value)
	if len(trimmed) == len(t.Value) {
		return t
	}
	start := strings.Index(t.Value, trimmed)
	return t.Slice(start, start+len(trimmed))
}

// Rewriter builds a new Text from an old one, piece by piece.
type Rewriter struct {
	old    *Text
	built  []byte
	pieces []piece
}

type piece struct {
	at         int // offset in the new text
	start, end int // what it stands for in the old text
	copied     bool
}

// Rewrite starts a text whose places lie in t.
func (t *Text) Rewrite() *Rewriter { return &Rewriter{old: t} }

// Put appends text, which stands for the old Value[start:end].
func (w *Rewriter) Put(text string, start, end int) {
	w.pieces = append(w.pieces, piece{len(w.built), start, end, text == w.old.Value[start:end]})
	w.built = append(w.built, text...)
}

// Text returns what was put.
func (w *Rewriter) Text() *Text {
	return &Text{string(w.built), func(start, end int) Range {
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
	}}
}

func (w *Rewriter) pieceAt(offset int) piece {
	return w.pieces[sort.Search(len(w.pieces), func(i int) bool { return w.pieces[i].at > offset })-1]
}
