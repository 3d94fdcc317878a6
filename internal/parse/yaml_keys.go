package parse

import (
	"strings"

	"wfc/internal/diag"
)

// checkKeys catches text that YAML took for a mapping, or cut at a comma.
// It leaves null in the place of such a mapping.
func (c *converter) checkKeys(n *node, isFlow bool) bool {
	for i, key := range n.keys {
		hasColon := strings.HasPrefix(strings.TrimLeft(c.source.Text[key.at.End:], " \t\r\n"), ":")
		switch isBare := isFlow && n.items[i].isNull() && n.items[i].text == "" && !hasColon; {
		case key.broken:
			c.errors++
		case key.kind != scalar:
			c.errorf(diag.Syntax, key.at, "a key must be a single value")
		case isBare && strings.Contains(key.text, ":"):
			c.errorf(diag.Syntax, key.at, "YAML reads this as a key without a value").
				Notef("put a space after the colon or, if this is a placeholder, quotes round its braces")
		case isBare && i == 0:
			c.errorf(diag.Syntax, n.at, "YAML reads these braces as a mapping").Notef("put quotes round a string that starts with {")
		case isBare:
			c.errorf(diag.Syntax, key.at, "YAML reads this as a key without a value").
				Notef("inside { }, a comma ends a value: put quotes round one that has a comma")
		default:
			continue
		}
		*n = node{at: n.at, broken: true}
		return false
	}
	return true
}

// merge puts the entries that << brings in its place. The mapping's own keys
// win, and then those of the first mapping merged.
func (c *converter) merge(n *node) {
	mergeKey, merged := n.entry("<<")
	if mergeKey == nil || mergeKey.quoting != plain {
		return
	}
	sources := []*node{merged}
	if merged.kind == sequence {
		sources = merged.items
	}
	keys, items, taken := n.keys, n.items, map[string]bool{}
	for _, key := range keys {
		taken[key.text] = true
	}
	n.keys, n.items = nil, nil
	for i, key := range keys {
		if key != mergeKey {
			n.keys, n.items = append(n.keys, key), append(n.items, items[i])
			continue
		}
		for _, source := range sources {
			n.broken = !c.expect(source, mapping, "what << merges") || n.broken || source.broken
			for j, key := range source.keys {
				if !taken[key.text] {
					taken[key.text] = true
					n.keys, n.items = append(n.keys, key), append(n.items, source.items[j])
				}
			}
		}
	}
}
