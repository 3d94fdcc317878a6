package syntax

import (
	"strings"

	"wfc/internal/diag"
)

// checkKeys reports invalid mapping keys, which usually come from missing quotes: YAML reads {width} as a mapping, and reads the b in
// {name: a, b} as a key. After such an error, it replaces the mapping with a null node marked Broken and returns false.
func (c *converter) checkKeys(n *Node, isFlow bool) bool {
	for i, key := range n.Keys {
		isBare := isFlow && n.Items[i].IsNull() && n.Items[i].Text == "" &&
			!strings.HasPrefix(strings.TrimLeft(c.text[key.At.End:], " \t\r\n"), ":")
		switch {
		case key.Broken:
		case key.Kind != Scalar:
			c.errorf(diag.Syntax, key.At, "a key must be a single value")
		case isBare && strings.Contains(key.Text, ":"):
			c.errorf(diag.Syntax, key.At, "YAML reads this as a key without a value").
				Notef("put a space after the colon or, if this is a placeholder, quotes around its braces")
		case isBare && i == 0:
			c.errorf(diag.Syntax, n.At, "YAML reads these braces as a mapping").Notef("put quotes around a string that starts with {")
		case isBare:
			c.errorf(diag.Syntax, key.At, "YAML reads this as a key without a value").
				Notef("inside { }, a comma ends a value: put quotes around one that has a comma")
		default:
			continue
		}
		*n = Node{At: n.At, Broken: true}
		return false
	}
	return true
}

// merge puts the entries that << brings in its place. The mapping's own keys
// win, and then those of the first mapping merged.
func (c *converter) merge(n *Node) {
	mergeKey, merged := n.Entry("<<")
	if mergeKey == nil || mergeKey.Style != Plain {
		return
	}
	sources := []*Node{merged}
	if merged.Kind == Sequence {
		sources = merged.Items
	}
	keys, items, taken := n.Keys, n.Items, map[string]bool{}
	for _, key := range keys {
		taken[key.Text] = true
	}
	n.Keys, n.Items = nil, nil
	for i, key := range keys {
		if key != mergeKey {
			n.Keys, n.Items = append(n.Keys, key), append(n.Items, items[i])
			continue
		}
		for _, source := range sources {
			n.Broken = n.Broken || source.Broken
			if diagnostic := source.Expect(Mapping, "what << merges"); diagnostic != nil {
				n.Broken = true
				c.report(diagnostic)
			}
			for j, key := range source.Keys {
				if !taken[key.Text] {
					taken[key.Text] = true
					n.Keys, n.Items = append(n.Keys, key), append(n.Items, source.Items[j])
				}
			}
		}
	}
}
