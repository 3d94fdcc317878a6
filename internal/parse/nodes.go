package parse

import (
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// compilation identifies a string in a role, so that an alias is compiled once.
type compilation struct {
	scalar *node
	role   expr.Role
}

type compiled struct {
	formula expr.Formula
	failed  bool
}

// node compiles a value in which every string has the same role.
func (p *parser) node(n *node, role expr.Role) *workflow.Node {
	switch {
	case n.isString():
		p.checkScalar(n)
		return p.stringNode(n, role)
	case n.kind == scalar:
		return workflow.Literal(n.at, p.data(n))
	}
	items := make([]*workflow.Node, len(n.items))
	for i, item := range n.items {
		items[i] = p.node(item, role)
	}
	var keys *value.Keys
	if n.kind == mapping {
		keys = n.keySet()
	}
	keyAt := make([]diag.Range, len(n.keys))
	for i, key := range n.keys {
		keyAt[i] = key.at
	}
	collection := workflow.Collection(n.at, keys, keyAt, items)
	collection.Value = p.checkSize(collection.Value, n.at)
	return collection
}

// stringNode compiles a scalar's text, whatever type YAML would give it.
func (p *parser) stringNode(n *node, role expr.Role) *workflow.Node {
	result, known := p.compiled[compilation{n, role}]
	if !known {
		var diagnostic *diag.Diagnostic
		if result.formula, diagnostic = p.syntax.Compile(n.locatedText(), role); diagnostic != nil {
			result.failed = true
			p.report(diagnostic)
			if n.inFlow && n.quoting == plain && strings.Contains(n.text, "(") {
				diagnostic.Notef("inside [ ] and { }, YAML cuts a value at each comma: put quotes round the whole of it")
			}
		}
		if result.formula != nil || result.failed || len(n.text) > 100 {
			p.compiled[compilation{n, role}] = result
		}
	} else if result.failed {
		p.errors++
	}
	if result.failed {
		return workflow.Literal(n.at, value.Value{})
	}
	if result.formula == nil {
		return workflow.Literal(n.at, value.String(n.text))
	}
	return &workflow.Node{At: n.at, Formula: result.formula}
}

// textNode compiles a field that is text.
func (p *parser) textNode(n *node, what string) *workflow.Node {
	p.expect(n, scalar, what)
	return p.stringNode(n, expr.RoleText)
}

// textListNode compiles a list of strings, for which one string may stand.
func (p *parser) textListNode(n *node, what string) *workflow.Node {
	if p.workflow.Scripted && n.kind == scalar && strings.Contains(n.text, "{{") {
		return p.stringNode(n, expr.RoleTexts)
	}
	var items []*workflow.Node
	for _, entry := range p.textNodes(n, what) {
		items = append(items, p.stringNode(entry, expr.RoleText))
	}
	return workflow.Collection(n.at, nil, nil, items)
}

// expression compiles an expression, for which a YAML number or boolean may stand.
func (p *parser) expression(n *node, what string, role expr.Role) *workflow.Node {
	if !p.expect(n, scalar, what) {
		return workflow.Literal(n.at, value.Value{})
	}
	return p.node(n, role)
}

// piece compiles an expression that is a part of a string.
func (p *parser) piece(text *diag.Text) *workflow.Node {
	formula, diagnostic := p.syntax.Compile(text, expr.RoleExpression)
	if diagnostic != nil {
		p.report(diagnostic)
		return workflow.Literal(text.Range(), value.Value{})
	}
	return &workflow.Node{At: text.Trim().Range(), Formula: formula}
}

func hasPlaceholder(n *workflow.Node) bool {
	for leaf := range n.Formulas() {
		if slices.ContainsFunc(leaf.Formula.Facts().Reads, expr.Read.InPlaceholder) {
			return true
		}
	}
	return false
}
