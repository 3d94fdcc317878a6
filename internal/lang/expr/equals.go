package expr

import "strings"

// IsEquals reports whether text is an expression in edition 2: it starts with =, and not with ==, which is one = of text.
func IsEquals(text string) bool {
	return strings.HasPrefix(text, "=") && !strings.HasPrefix(text, "==")
}

func (d *Dialect) isEquals(text string) bool { return d.HasEquals && IsEquals(text) }

func (d *Dialect) isEscapedEquals(text string) bool {
	return d.HasEquals && strings.HasPrefix(text, "==")
}

// withBooleans returns the tree of an expression after =. A test gives true or false there, and not 1 or 0,
// so it is put in bool(...). That holds for the branches of a conditional too.
func withBooleans(n *Node) *Node {
	switch {
	case n.yields == truthType:
		call := Operation("bool", n)
		call.Start, call.End = n.Start, n.End
		return call
	case n.Kind == NodeConditional:
		changed := *n
		changed.Children = []*Node{n.Children[0], withBooleans(n.Children[1]), withBooleans(n.Children[2])}
		changed.yields = changed.inferType()
		return &changed
	}
	return n
}
