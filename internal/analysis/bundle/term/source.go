package term

import (
	"fmt"
	"strings"
	"unicode"

	"wfc/internal/lang/expr"
	"wfc/internal/limit"
	"wfc/internal/value"
)

// precedence is one of Python's.
type precedence uint8

const (
	conditional precedence = iota
	disjunction
	conjunction
	negation
	comparison
	sum
	product
	signed
	power
	atom
)

// Source writes a plain term as an expression of the router, with the braces in its text doubled. names has the terms
// that are written as another name than their own, and may be nil. It reports false if the expression is past its limit.
func Source(t *Term, names map[*Term]string) (source string, fits bool) {
	w := &sourceWriter{names: names}
	w.write(t, conditional)
	return w.String(), w.size <= limit.BundleText.Max()
}

type sourceWriter struct {
	strings.Builder
	names map[*Term]string
	size  int
}

// write puts parentheses round a term that binds less tightly than its place needs.
func (w *sourceWriter) write(t *Term, needed precedence) {
	if w.size++; w.size > limit.BundleText.Max() {
		return
	}
	for w.names[t] == "" && (t.Bare() != t || t.Operator == asWhole) {
		t = t.Operands[0]
	}
	own := w.precedenceOf(t)
	if own < needed {
		w.WriteByte('(')
		defer w.WriteByte(')')
	}
	switch x := t.Operands; {
	case t.Kind == Name || w.names[t] != "":
		w.name(t)
	case t.Kind == Known:
		w.literal(t.Value)
	case t.Kind == Choice:
		w.write(x[1], disjunction)
		w.WriteString(" if ")
		w.write(x[0], disjunction)
		w.WriteString(" else ")
		w.write(x[2], conditional)
	case own == atom:
		w.call(t)
	case len(x) == 1:
		w.WriteString(strings.Replace(t.Operator, "not", "not ", 1))
		w.write(x[0], max(own+1, sum))
	default:
		w.infix(t, own)
	}
}

func (w *sourceWriter) precedenceOf(t *Term) precedence {
	switch {
	case t.Kind == Name && t.Symbol.IsPlaceholder && t.Symbol.Range.Low < 0, t.Kind == Known && t.Value.Float() < 0:
		return signed
	case t.Kind == Name || t.Kind == Known || w.names[t] != "" || expr.FindFunction(t.Operator) != nil:
		return atom
	case t.Kind == Choice:
		return conditional
	case t.Operator == "not":
		return negation
	case len(t.Operands) == 1:
		return signed
	}
	switch t.Operator {
	case "or":
		return disjunction
	case "and":
		return conjunction
	case "+", "-":
		return sum
	case "*", "/", "//", "%":
		return product
	case "**":
		return power
	}
	return comparison
}

func (w *sourceWriter) infix(t *Term, own precedence) {
	left, right := own, own+1
	switch own {
	case power:
		left, right = atom, signed
	case comparison: // a < b < c would be a chain
		left = right
	case conjunction, disjunction:
		right = own
	}
	w.write(t.Operands[0], left)
	w.WriteString(" " + t.Operator + " ")
	w.write(t.Operands[1], right)
}

func (w *sourceWriter) call(t *Term) {
	w.WriteString(t.Operator + "(")
	for i, operand := range t.Operands {
		if i > 0 {
			w.WriteString(", ")
		}
		w.write(operand, conditional)
	}
	w.WriteByte(')')
}

func (w *sourceWriter) name(t *Term) {
	name := w.names[t]
	if name == "" {
		name = t.Symbol.Name
	}
	switch {
	case t.Kind != Name || !t.Symbol.IsPlaceholder:
		w.WriteString(name)
	case t.Type == String:
		w.WriteString("'{" + name + "}'")
	default:
		w.WriteString("{" + name + "}")
	}
}

func (w *sourceWriter) literal(v value.Value) {
	if v.IsNumeric() {
		w.WriteString(value.Number(v.Float()).PythonString())
		return
	}
	w.WriteByte('\'')
	for _, r := range v.AsString() {
		switch {
		case r == '\'' || r == '\\':
			w.WriteString(`\` + string(r))
		case r == '{' || r == '}':
			w.WriteString(string(r) + string(r))
		case !unicode.IsPrint(r):
			fmt.Fprintf(w, `\U%08x`, r)
		default:
			w.WriteRune(r)
		}
	}
	w.WriteByte('\'')
}
