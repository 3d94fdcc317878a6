package expr

import (
	"strings"

	"wfc/internal/diag"
	"wfc/internal/value"
)

const (
	calculateWord = "CALCULATE"
	autoPrefix    = "AUTO_"
)

// form is the outer shape of a string that is evaluated.
type form uint8

const (
	plainForm     form = iota // an expression
	calculateForm             // $CALCULATE(expression)
	pathForm                  // $name, $name.key[0], $AUTO_NAME
	queryForm                 // $.json.path
)

// IsCalculation reports whether text is written as $CALCULATE(...).
func IsCalculation(text string) bool {
	rest, found := strings.CutPrefix(strings.TrimSpace(text), "$"+calculateWord)
	return found && strings.HasPrefix(strings.TrimSpace(rest), "(")
}

func (n Native) compileArgument(text *diag.Text) (Formula, *diag.Diagnostic) {
	trimmed := text.Trim()
	rest, isDollar := strings.CutPrefix(trimmed.Value, "$")
	switch {
	case !isDollar:
	case strings.HasPrefix(rest, "$"):
		dollar := strings.Index(text.Value, "$")
		body := text.Rewrite()
		body.Put(text.Value[:dollar], 0, dollar)
		body.Put(text.Value[dollar+1:], dollar+1, len(text.Value))
		formula, diagnostic := compileTemplate(text, body.Text(), RoleField)
		if diagnostic == nil {
			formula.Facts().extension(Span{trimmed, 0, 2}, "$$")
		}
		return formula, diagnostic
	case IsCalculation(trimmed.Value):
		return compileCalculation(text, trimmed, calculateForm, AsGiven)
	case startsName(rest) && !IsName(rest) && n.Declared(rest):
		return oddName(text, trimmed), nil
	case startsName(rest) || strings.HasPrefix(rest, "{") && startsName(rest[1:]):
		return compileCalculation(text, trimmed, pathForm, AsGiven)
	case isQuery(rest):
		return compileCalculation(text, trimmed, queryForm, AsGiven)
	}
	return compileTemplate(text, text, RoleArgument)
}

// oddName compiles $NAME for a declared name that no expression could spell.
func oddName(written, text *diag.Text) Formula {
	root := &node{kind: nodeName, text: text.Value[1:], start: 1, end: len(text.Value)}
	reads := []Read{{Span: Span{text, root.start, root.end}, Name: root.text, Use: Whole}}
	return &calculation{
		facts: Facts{Text: written, Computed: true, Reads: reads},
		ready: newProgram(text, root, AsGiven, false, reads),
	}
}

func (p *parser) form(f form) (*node, *diag.Diagnostic) {
	switch f {
	case calculateForm:
		p.advance()
		p.expect("(")
		root := p.expression()
		p.expect(")")
		return p.finishForm(root, "the whole string must be one $CALCULATE(...)")
	case pathForm:
		t := p.advance()
		root := &node{kind: nodeName, text: t.text, start: t.start + 1, end: t.end}
		if strings.HasPrefix(t.text, autoPrefix) {
			root.kind, root.start = nodeAuto, t.start
		} else if strings.Contains(t.text, placeholderMark) {
			root.kind = nodeBuilt
		}
		advice := "to calculate, write $CALCULATE(...); for text that starts with $, write $$"
		if p.at("(") {
			advice = "did you mean $CALCULATE(...)?"
		}
		return p.finishForm(p.selectors(root, root.start), advice)
	default:
		return p.finish(p.expression())
	}
}

func (p *parser) finishForm(root *node, advice string) (*node, *diag.Diagnostic) {
	if t := p.peek(); t.kind != tokenEnd {
		at := p.text.Locate(t.start, len(p.text.Value))
		return nil, diag.Errorf(diag.BadExpression, at, "unexpected text after a $ form").Notef("%s", advice)
	}
	return root, p.syntaxError
}

// fixedText is what a $ form becomes if its placeholders build no name: "${price}" as "$5".
type fixedText string

func (t fixedText) Evaluate(*Machine, Names, []*Variable) (value.Value, *diag.Diagnostic) {
	return value.String(string(t)), nil
}

func (t fixedText) Show([]*Variable) string { return string(t) }
