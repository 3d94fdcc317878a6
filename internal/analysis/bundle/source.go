package bundle

import (
	"cmp"

	"wfc/internal/analysis/symbolic/term"
	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/limit"
	"wfc/internal/value"
)

// expression writes a term in the router's language, with the braces in its text doubled. It writes the shared terms by their names.
func (s *sharing) expression(t *term.Term) string {
	b := &treeBuilder{sharing: s}
	source := expr.Print(b.node(t), nil)
	if b.size > limit.BundleText.Max() {
		tooLong := s.Refuse([]*term.Term{t}, "be given a formula of more than %s names, numbers and operators", limit.BundleText).Problem
		tooLong.Rule = diag.Limit
		s.Report(tooLong)
	}
	return source
}

// treeBuilder turns a term into a tree. A term can share its operands and a tree cannot, so it stops at a limit.
type treeBuilder struct {
	*sharing
	size int
}

func (b *treeBuilder) node(t *term.Term) *expr.Node {
	b.size++
	for b.names[t] == "" && t.IsCast() {
		t = t.Operands[0]
	}
	switch {
	case b.size > limit.BundleText.Max():
		return &expr.Node{Kind: expr.NodeName}
	case t.Kind == term.Name:
		return b.symbol(t.Symbol, cmp.Or(b.names[t], t.Symbol.Name))
	case b.names[t] != "":
		return &expr.Node{Kind: expr.NodeName, Name: b.names[t]}
	case t.Kind == term.Known && t.Value.IsNumeric():
		return &expr.Node{Kind: expr.NodeLiteral, Literal: value.Number(t.Value.Float())}
	case t.Kind == term.Known:
		return &expr.Node{Kind: expr.NodeLiteral, Literal: t.Value}
	}
	operands := make([]*expr.Node, len(t.Operands))
	for i, operand := range t.Operands {
		operands[i] = b.node(operand)
	}
	if t.Kind == term.Choice {
		return &expr.Node{Kind: expr.NodeConditional, Children: operands}
	}
	return expr.Operation(t.Operator, operands...)
}

func (b *treeBuilder) symbol(s *term.Symbol, name string) *expr.Node {
	n := &expr.Node{Kind: expr.NodeName, Name: name}
	switch {
	case !b.inBraces[s]:
	case s.Type == term.String:
		n.Name = "'{" + name + "}'"
	case s.Range.Low < 0: // The router pastes the number in as text, so {i} ** 2 could become -1 ** 2. An empty sign gets it parentheses.
		n.Name = "{" + name + "}"
		return &expr.Node{Kind: expr.NodeSign, Children: []*expr.Node{n}}
	default:
		n.Name = "{" + name + "}"
	}
	return n
}
