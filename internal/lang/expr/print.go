package expr

import (
	"fmt"
	"strings"
	"unicode"

	"wfc/internal/value"
)

// strength says how tightly an operator binds, as in Python.
type strength uint8

const (
	bindsConditional strength = iota
	bindsOr
	bindsAnd
	bindsNot
	bindsComparison
	bindsSum
	bindsProduct
	bindsSign
	bindsPower
	bindsAtom
)

// Print writes a node as it stands in a formula, with only the parentheses that it needs: (a + b) * {i}.
// placeholders has the source of each placeholder by its number, with its braces. Other braces are doubled.
func Print(n *Node, placeholders []string) string {
	p := &printer{placeholders: placeholders}
	p.node(n, bindsConditional)
	return p.String()
}

type printer struct {
	strings.Builder
	placeholders []string
}

func strengthOf(n *Node) strength {
	switch {
	case n.Kind == NodeConditional:
		return bindsConditional
	case n.Kind == NodeLogic && n.Name == "||":
		return bindsOr
	case n.Kind == NodeLogic:
		return bindsAnd
	case n.Kind == NodeNot:
		return bindsNot
	case n.Kind == NodeComparison:
		return bindsComparison
	case n.Kind == NodeSign || n.Kind == NodeLiteral && n.Literal.Float() < 0:
		return bindsSign
	case n.Kind != NodeArithmetic:
		return bindsAtom
	case n.Name == "+" || n.Name == "-":
		return bindsSum
	case n.Name == "**":
		return bindsPower
	}
	return bindsProduct
}

// node puts parentheses around a node that binds less tightly than its parent needs.
func (p *printer) node(n *Node, needed strength) {
	own, x := strengthOf(n), n.Children
	if own < needed {
		p.WriteByte('(')
		defer p.WriteByte(')')
	}
	switch n.Kind {
	case NodeList:
		p.list("[", x, "]")
	case NodeCall:
		p.list(n.Name+"(", x, ")")
	case NodeComprehension:
		p.after("[", x[0], bindsConditional)
		for _, clause := range x[1:] {
			p.node(clause, bindsAtom)
		}
		p.WriteByte(']')
	case NodeFor:
		p.after(" for "+n.Name+" in ", x[0], bindsOr)
	case NodeIf:
		p.after(" if ", x[0], bindsOr)
	case NodeMember:
		p.node(x[0], bindsAtom)
		p.WriteString("." + n.Name)
	case NodeIndex:
		p.node(x[0], bindsAtom)
		p.list("[", x[1:], "]")
	case NodeSign:
		p.after(n.Name, x[0], bindsPower)
	case NodeNot:
		p.after("not ", x[0], bindsSum) // not (a < b) is easier to read than not a < b
	case NodeArithmetic, NodeLogic:
		p.infix(n, own)
	case NodeComparison:
		p.node(x[0], bindsSum)
		for i, operator := range n.Operators {
			p.after(" "+operator+" ", x[i+1], bindsSum)
		}
	case NodeConditional:
		p.node(x[1], bindsOr)
		p.after(" if ", x[0], bindsOr)
		p.after(" else ", x[2], bindsConditional)
	default:
		p.leaf(n)
	}
}

func (p *printer) after(text string, n *Node, needed strength) {
	p.WriteString(text)
	p.node(n, needed)
}

func (p *printer) list(opening string, items []*Node, closing string) {
	p.WriteString(opening)
	for i, item := range items {
		if i > 0 {
			p.WriteString(", ")
		}
		p.node(item, bindsConditional)
	}
	p.WriteString(closing)
}

func (p *printer) infix(n *Node, own strength) {
	operator, left, right := n.Name, own, own+1
	switch own {
	case bindsPower:
		left, right = bindsAtom, bindsSign
	case bindsAnd:
		operator, right = "and", own
	case bindsOr:
		operator, right = "or", own
	}
	p.node(n.Children[0], left)
	p.after(" "+operator+" ", n.Children[1], right)
}

func (p *printer) leaf(n *Node) {
	switch {
	case n.Kind == NodeAuto:
		p.WriteByte('$')
		p.pieces(n.Pieces(), n.Number)
	case n.Kind == NodeQuoted:
		p.quoted(n.Pieces(), n.Number)
	case n.Kind != NodeLiteral:
		p.pieces(n.Pieces(), n.Number)
	case n.Literal.Kind() == value.KindString:
		p.quoted([]string{n.Literal.AsString()}, 0)
	default:
		p.WriteString(n.Literal.PythonString())
	}
}

// pieces writes the texts with one placeholder between each pair. first is the index in p.placeholders of the first placeholder to
// write. For example, the texts "Leg_" and "_top" with the placeholder {i} give Leg_{i}_top.
func (p *printer) pieces(texts []string, first int) {
	for i, text := range texts {
		if i > 0 {
			p.WriteString(p.placeholders[first+i-1])
		}
		p.WriteString(text)
	}
}

func (p *printer) quoted(texts []string, firstPlaceholder int) {
	for i, text := range texts {
		texts[i] = escape(text)
	}
	p.WriteByte('\'')
	p.pieces(texts, firstPlaceholder)
	p.WriteByte('\'')
}

func escape(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '\'' || r == '\\':
			out.WriteString(`\` + string(r))
		case r == '{' || r == '}':
			out.WriteString(string(r) + string(r))
		case !unicode.IsPrint(r):
			fmt.Fprintf(&out, `\U%08x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
