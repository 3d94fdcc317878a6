package syntax

import (
	"math"

	"wfc/internal/diag"
	"wfc/internal/limit"
	"wfc/internal/value"
)

// Kind says what a Node is.
type Kind uint8

// The kinds of node.
const (
	Scalar Kind = iota
	Sequence
	Mapping
)

// Node is a piece of a YAML or JSON document, with merges and aliases resolved.
// An alias is the same Node again; Document.Aliases says where it stands.
type Node struct {
	At diag.Range

	Text  string      // a scalar's content
	Value value.Value // what a scalar means as data

	Keys, Items []*Node // a mapping has a key for each item

	Kind     Kind
	Style    Style
	TooLarge bool // it is a number that Value cannot hold
	IsTagged bool // it has the tag !!str, and so is text whatever it looks like
	InFlow   bool // it stands directly inside [ ] or { }
	Broken   bool // it, or a node in it, has had an error

	count, depth int32 // of the nodes in it
}

// IsNull reports whether n is absent, empty or null.
func (n *Node) IsNull() bool { return n == nil || n.Kind == Scalar && n.Value.IsNull() }

// IsString reports whether n is a scalar that means text.
func (n *Node) IsString() bool { return n.Kind == Scalar && n.Value.Kind() == value.KindString }

// IsUnquoted reports whether n is text that nothing marks as such, so that it may stand for something else, as 18mm does.
func (n *Node) IsUnquoted() bool { return n.IsString() && n.Style == Plain && !n.IsTagged }

// Get returns a mapping's entry, or nil if that is absent or null.
func (n *Node) Get(key string) *Node {
	if _, item := n.Entry(key); !item.IsNull() {
		return item
	}
	return nil
}

// Entry returns a mapping's key and item, or nil twice.
func (n *Node) Entry(name string) (key, item *Node) {
	for i, key := range n.Keys {
		if key.Text == name {
			return key, n.Items[i]
		}
	}
	return nil, nil
}

// KeySet returns a mapping's keys, for the value that it stands for.
func (n *Node) KeySet() *value.Keys {
	names := make([]string, len(n.Keys))
	for i, key := range n.Keys {
		names[i] = key.Text
	}
	return value.NewKeys(names...)
}

// Describe says what n is, to complete "must be a list, not ...".
func (n *Node) Describe() string {
	switch {
	case n.Kind == Sequence:
		return "a list"
	case n.Kind == Mapping:
		return "a mapping"
	case n.IsNull():
		return "nothing"
	}
	return n.Value.Brief()
}

// Expect returns the error for a node that is not of the kind that its place needs, or nil.
// what names the place.
func (n *Node) Expect(wanted Kind, what string) *diag.Diagnostic {
	switch {
	case n.Kind == wanted:
		return nil
	case n.Broken:
		return diag.AlreadyReported()
	}
	shape := [...]string{"a single value", "a list", "a mapping"}[wanted]
	return diag.Errorf(diag.BadStructure, n.At, "%s must be %s, not %s", what, shape, n.Describe())
}

// finishCollection computes the node count and nesting depth of a list or mapping from its children, and marks it Broken if any item is.
// It returns an error if the count or the depth exceeds its limit.
func (n *Node) finishCollection() *diag.Diagnostic {
	count := len(n.Keys)
	for _, item := range n.Items {
		count += 1 + int(item.count)
		n.depth = max(n.depth, item.depth)
		n.Broken = n.Broken || item.Broken
	}
	n.count, n.depth = int32(min(count, math.MaxInt32)), n.depth+1
	switch {
	case count > limit.FileNodes.Max():
		return tooManyNodes(n.At)
	case int(n.depth) > limit.Nesting.Max():
		return tooDeep(n.At)
	}
	return nil
}

func tooManyNodes(at diag.Range) *diag.Diagnostic {
	return diag.Errorf(diag.Limit, at, "the file holds more than %s nodes, once aliases are resolved", limit.FileNodes)
}

func tooDeep(at diag.Range) *diag.Diagnostic {
	return diag.Errorf(diag.Limit, at, "this is nested more than %s deep", limit.Nesting)
}
