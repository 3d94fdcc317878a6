package workflow

import (
	"iter"
	"slices"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/value"
)

// Node is a value as it was written: a constant, a formula, or a list or map of nodes.
type Node struct {
	At diag.Range

	Constant bool        // no formula is in it
	Value    value.Value // if Constant
	Formula  expr.Formula

	Items []*Node
	Keys  *value.Keys // nil unless it is a map
	KeyAt []diag.Range

	// Leaf, counted from 1, is the node's position in its step's Leaves. It is 0 for any other node.
	Leaf int
	// Invariant, counted from 1 in each file, is set for a node that reads only parameters and may be evaluated more than once.
	// Its value stays the same for as long as those do.
	Invariant int
	// Parameters are those that an invariant reads.
	Parameters ParameterSet
}

// Collection returns a list, or a map if it has keys.
func Collection(at diag.Range, keys *value.Keys, keyAt []diag.Range, items []*Node) *Node {
	n := &Node{At: at, Items: items, Keys: keys, KeyAt: keyAt}
	if !slices.ContainsFunc(items, func(item *Node) bool { return !item.Constant }) {
		n.Constant, n.Value = true, n.Fill(nil)
	}
	return n
}

// Fill returns n's value in one call, given the values of its step's Leaves.
func (n *Node) Fill(leaves []value.Value) value.Value {
	switch {
	case n.Leaf > 0:
		return leaves[n.Leaf-1]
	case n.Constant:
		return n.Value
	}
	draft := value.NewDraft(n.Keys, len(n.Items))
	for i, item := range n.Items {
		draft.Set(i, item.Fill(leaves))
	}
	return draft.Finish()
}

// Map returns n's value, with the given one in the place of each formula.
func (n *Node) Map(leaf func(*Node) value.Value) value.Value {
	switch {
	case n.Constant:
		return n.Value
	case n.Formula != nil:
		return leaf(n)
	}
	draft := value.NewDraft(n.Keys, len(n.Items))
	for i, item := range n.Items {
		draft.Set(i, item.Map(leaf))
	}
	return draft.Finish()
}

// Written returns n with each formula as its source text.
func (n *Node) Written() value.Value {
	return n.Map(func(leaf *Node) value.Value { return value.String(leaf.Formula.Facts().Text.Value) })
}

// Formulas yields the nodes in n that are formulas. n may be nil.
func (n *Node) Formulas() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.formulas(yield) }
}

func (n *Node) formulas(yield func(*Node) bool) bool {
	if n == nil || n.Constant {
		return true
	}
	if n.Formula != nil {
		return yield(n)
	}
	for _, item := range n.Items {
		if !item.formulas(yield) {
			return false
		}
	}
	return true
}

// Entry returns a map's node for a key, and the key's place. If the map is not
// written out, or lacks the key, it returns n and n's place.
func (n *Node) Entry(key string) (*Node, diag.Range) {
	if n.Keys != nil {
		if i := n.Keys.Index(key); i >= 0 {
			return n.Items[i], n.KeyAt[i]
		}
	}
	return n, n.At
}

// Item returns a list's node at a position, or n if the list is not written out.
func (n *Node) Item(i int) *Node {
	if n.Keys == nil && i < len(n.Items) {
		return n.Items[i]
	}
	return n
}

// ParameterSet is some of a file's parameters, by their positions. All from the 64th on count as one, so it may hold too many.
type ParameterSet uint64

// With returns the set with one more parameter.
func (s ParameterSet) With(slot int) ParameterSet { return s | 1<<min(slot, 63) }
