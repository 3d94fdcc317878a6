// Package expr compiles the strings of a workflow, and evaluates them.
//
// A string becomes a Formula once, when its file is parsed. Using a formula has
// two halves, which are two stages of the pipeline: Fill works out its
// {placeholders}, and Filled.Eval the expression or $ form around them.
package expr

import (
	"wfc/internal/diag"
	"wfc/internal/value"
)

// Role is what a string is for, which decides how it is read.
type Role uint8

// The roles.
const (
	RoleText       Role = iota // tool, id, description, tags: the result is text
	RoleTexts                  // a script that stands for a list of text
	RoleField                  // the value of an author's own key
	RoleArgument               // params, let, set and loop values: $ forms apply
	RoleExpression             // computed parameters and the ends of a range
	RoleCondition              // condition and while: sees the simulated scene
)

// View returns the scene that a string of this role sees.
func (r Role) View() View {
	if r == RoleCondition {
		return Simulated
	}
	return AsGiven
}

// Syntax is a language for the strings of one file.
type Syntax interface {
	// Compile returns no formula and no message for text that stands for itself.
	Compile(text *diag.Text, role Role) (Formula, *diag.Diagnostic)
}

// Formula is a compiled string. It is safe for concurrent use.
type Formula interface {
	// Fill overwrites into with the result of filling the placeholders.
	Fill(m *Machine, names Names, into *Filled)
	// Facts says what can be known without evaluating.
	Facts() *Facts
}

// Evaluator is the half of a formula that waits for its step's condition.
type Evaluator interface {
	Evaluate(m *Machine, names Names, operands []*Variable) (value.Value, *diag.Diagnostic)
	// Show returns the source text, with the operands written in.
	Show(operands []*Variable) string
}

// Filled is a formula whose placeholders are filled. Of Fault, Rest and Value,
// the first that is set holds the outcome.
type Filled struct {
	Error *diag.Diagnostic
	Rest  Evaluator
	Value value.Value
	// Inputs are what the placeholders read, if the machine traces.
	Inputs []Input

	operands []*Variable
}

// Reset empties f, and keeps its memory for the next Fill.
func (f *Filled) Reset() { *f = Filled{operands: f.operands[:0]} }

// Eval finishes the formula.
func (f *Filled) Eval(m *Machine, names Names) (value.Value, *diag.Diagnostic) {
	if f.Error != nil || f.Rest == nil {
		return f.Value, f.Error
	}
	return f.Rest.Evaluate(m, names, f.operands)
}

// Show returns what is left to evaluate, as source text, or else the value.
func (f *Filled) Show() value.Value {
	if f.Rest != nil {
		return value.String(f.Rest.Show(f.operands))
	}
	return f.Value
}

// Native is the workflow language's own syntax: placeholders, $ forms, and
// expressions in the manner of Python.
type Native struct {
	// Declared reports whether the file declares a name. It lets $leg-height
	// read a parameter whose name is no identifier.
	Declared func(name string) bool
}

// Compile implements Syntax.
func (n Native) Compile(text *diag.Text, role Role) (Formula, *diag.Diagnostic) {
	switch role {
	case RoleExpression, RoleCondition:
		return compileCalculation(text, text.Trim(), plainForm, role.View())
	case RoleArgument:
		return n.compileArgument(text)
	default:
		return compileTemplate(text, text, role)
	}
}
