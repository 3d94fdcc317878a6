package syntax

import (
	"slices"

	"wfc/internal/diag"
)

// Link is one step down a tree: to an item of a list or mapping, or to that item's key.
type Link struct {
	Parent *Node
	Index  int
	IsKey  bool
}

// Node returns what the link leads to.
func (l Link) Node() *Node {
	if l.IsKey {
		return l.Parent.Keys[l.Index]
	}
	return l.Parent.Items[l.Index]
}

// Key returns the text of the item's key, or "" in a list.
func (l Link) Key() string {
	if l.Parent.Kind != Mapping {
		return ""
	}
	return l.Parent.Keys[l.Index].Text
}

// Trail returns the way from the root to the innermost node that an offset lies in or at the end of.
func (d *Document) Trail(offset int) (trail []Link) {
	holds := func(n *Node) bool { return Touches(n.At, offset) && n.At.End > n.At.Start }
	for n := d.Root; n != nil; n = trail[len(trail)-1].Node() {
		if i := slices.IndexFunc(n.Keys, holds); i >= 0 {
			return append(trail, Link{n, i, true})
		}
		i := slices.IndexFunc(n.Items, holds)
		if i < 0 {
			break
		}
		trail = append(trail, Link{Parent: n, Index: i})
	}
	return trail
}

// ScalarAt returns the key or the scalar that an offset lies in or at the end of, or nil.
func (d *Document) ScalarAt(offset int) *Node {
	if trail := d.Trail(offset); trail != nil && trail[len(trail)-1].Node().Kind == Scalar {
		return trail[len(trail)-1].Node()
	}
	return nil
}

// Touches reports whether a cursor at an offset is in a range, or at its end.
func Touches(r diag.Range, offset int) bool { return r.Start <= offset && offset <= r.End }

// IsYAML reports whether a text has no syntax error. Unlike Read, it spends no time on finding the place of one.
func IsYAML(text string) bool {
	if nodeLimitOffset(text) >= 0 {
		return false
	}
	_, err := decodeYAML(text)
	return err == nil
}
