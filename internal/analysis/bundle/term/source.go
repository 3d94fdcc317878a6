package term

import (
	"cmp"

	"wfc/internal/lang/expr"
	"wfc/internal/limit"
	"wfc/internal/value"
)

// Source writes a term that IsRouterExpr in the router's language, with the braces in its text doubled. names has the terms
// that are written as another name than their own, and may be nil. It reports false if the expression is past its limit.
func Source(t *Term, names map[*Term]string) (source string, fits bool) {
	b := &treeBuilder{names: names}
	return expr.Print(b.node(t), nil), b.size <= limit.BundleText.Max()
}

// treeBuilder turns a term into a tree. A term can share its operands and a tree cannot, so it stops at a limit.
type treeBuilder struct {
	names map[*Term]string
	size  int
}

func (b *treeBuilder) node(t *Term) *expr.Node {
	b.size++
	for b.names[t] == "" && (t.WithoutCast() != t || t.Operator == asWhole) {
		t = t.Operands[0]
	}
	switch {
	case b.size > limit.BundleText.Max():
		return &expr.Node{Kind: expr.NodeName}
	case t.Kind == Name:
		return symbolNode(t.Symbol, cmp.Or(b.names[t], t.Symbol.Name))
	case b.names[t] != "":
		return &expr.Node{Kind: expr.NodeName, Name: b.names[t]}
	case t.Kind == Known && t.Value.IsNumeric():
		return &expr.Node{Kind: expr.NodeLiteral, Literal: value.Number(t.Value.Float())}
	case t.Kind == Known:
		return &expr.Node{Kind: expr.NodeLiteral, Literal: t.Value}
	}
	operands := make([]*expr.Node, len(t.Operands))
	for i, operand := range t.Operands {
		operands[i] = b.node(operand)
	}
	if t.Kind == Choice {
		return &expr.Node{Kind: expr.NodeConditional, Children: operands}
	}
	return expr.Operation(t.Operator, operands...)
}

func symbolNode(s *Symbol, name string) *expr.Node {
	n := &expr.Node{Kind: expr.NodeName, Name: name}
	switch {
	case !s.IsPlaceholder:
	case s.Type == String:
		n.Name = "'{" + name + "}'"
	case s.Range.Low < 0: // The router pastes the number in as text, so {i} ** 2 could become -1 ** 2. An empty sign gets it parentheses.
		n.Name = "{" + name + "}"
		return &expr.Node{Kind: expr.NodeSign, Children: []*expr.Node{n}}
	default:
		n.Name = "{" + name + "}"
	}
	return n
}
