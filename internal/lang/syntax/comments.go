package syntax

import (
	"iter"
	"slices"
	"strings"

	"wfc/internal/diag"
)

// Comments returns the place of each comment, from its # to the end of its line.
// yaml.v3 gives comments no place, and may attach one to a distant node, so they
// are found in the source: a comment starts at any # that is outside a scalar.
func (d *Document) Comments() []diag.Range {
	text := d.Source.Text
	var comments []diag.Range
	at := 0
	scanUpTo := func(end int) {
		for at < end {
			hash := strings.IndexByte(text[at:end], '#')
			if hash < 0 {
				return
			}
			start := at + hash
			at = d.Source.Line(d.Source.Position(start).Line).End
			comments = append(comments, d.Source.Range(start, at))
		}
	}
	for _, scalar := range d.scalars() {
		if scalar.Style == Block { // its first line can hold a comment
			scanUpTo(contentStart(text, scalar.At.Start, Block))
		} else {
			scanUpTo(scalar.At.Start)
		}
		at = max(at, scalar.At.End)
	}
	scanUpTo(len(text))
	return comments
}

// scalars lists the keys and scalar values in the order of the file.
func (d *Document) scalars() []*Node {
	var scalars []*Node
	for n := range d.Nodes() {
		scalars = append(scalars, n.Keys...)
		if n.Kind == Scalar {
			scalars = append(scalars, n)
		}
	}
	slices.SortFunc(scalars, func(a, b *Node) int { return a.At.Start - b.At.Start })
	return scalars
}

// Nodes yields the root and every item below it once, however many aliases repeat it.
func (d *Document) Nodes() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		seen := map[*Node]bool{nil: true}
		var visit func(n *Node) bool
		visit = func(n *Node) bool {
			if seen[n] {
				return true
			}
			seen[n] = true
			return yield(n) && !slices.ContainsFunc(n.Items, func(item *Node) bool { return !visit(item) })
		}
		visit(d.Root)
	}
}
