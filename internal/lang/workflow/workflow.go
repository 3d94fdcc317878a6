// Package workflow holds the types of a parsed file. The parser builds a Workflow, and the resolver
// completes it. Nothing changes it after that, so one Workflow serves many expansions, on several goroutines.
package workflow

import (
	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/syntax"
	"wfc/internal/value"
)

// Workflow is one file.
type Workflow struct {
	Source *diag.Source
	// Syntax is the file as it was written, for tools that point into it or edit it.
	Syntax *syntax.Document
	// Callers are the steps that first led to this file, innermost first.
	Callers []diag.Range

	Name string
	// IsNamed is set if the file gives Name, which is otherwise that of the file.
	IsNamed bool
	// About is a map of the top-level keys that only describe: description, version, the author's own.
	About      value.Value
	Parameters []*Parameter
	Modifiers  []Modifier
	State      []Setting
	Steps      []*Step

	// Broken is set if the file has errors. What could be read is there, so that
	// an expansion can find the other errors in the same run.
	Broken bool
	// LostNames is set if a section such as defaults or parameters could not be parsed, so some declarations may be missing.
	// Unknown-name errors are then suppressed, because they probably follow from that parse error.
	LostNames bool
	Scripted  bool // it has syntax: js
	// IsCallList is set for what an expansion wrote. Its steps are constant. Several may have
	// one id, as the calls of a loop do, and may depend on a step or block that left no call.
	IsCallList  bool
	StrayBraces []expr.StrayBrace
	// Extensions are the uses, outside formulas, of what the router lacks.
	Extensions []Extension

	Resolution

	parameters, state map[string]int // positions in Parameters and State
	phrases           phraseIndex
}

// Extension is a use of something that the router lacks, or reads differently.
type Extension struct {
	At   diag.Range
	What string
}

// Setting is a value given to a name, in a file or by a flag.
type Setting struct {
	Name       string
	NameAt, At diag.Range
	Value      value.Value
	// Typed is a scalar's text as it was written: "0071", where Value is 57.
	Typed string
}

// Declare returns the parameter of this name, which it adds if there is none.
func (w *Workflow) Declare(name string, at diag.Range) *Parameter {
	if known := w.Parameter(name); known != nil {
		return known
	}
	if w.parameters == nil {
		w.parameters = map[string]int{}
	}
	w.parameters[name] = len(w.Parameters)
	w.Parameters = append(w.Parameters, &Parameter{Name: name, At: at})
	return w.Parameters[len(w.Parameters)-1]
}

// DeclareState adds a name that set may change.
func (w *Workflow) DeclareState(initial Setting) {
	if w.state == nil {
		w.state = map[string]int{}
	}
	w.state[initial.Name] = len(w.State)
	w.State = append(w.State, initial)
}

// Bind returns what a bare name means where no loop or let binds it. A parameter hides state.
func (w *Workflow) Bind(name string) expr.Binding {
	if i, found := w.parameters[name]; found {
		return expr.Binding{Kind: expr.Parameter, Slot: int32(i)}
	}
	if i, found := w.state[name]; found {
		return expr.Binding{Kind: expr.State, Slot: int32(i)}
	}
	return expr.Binding{Kind: expr.Undeclared}
}

// StateSlot returns a name's position in State, even if a parameter hides it.
func (w *Workflow) StateSlot(name string) (int, bool) {
	i, found := w.state[name]
	return i, found
}

// IsState reports whether name is declared under state.
func (w *Workflow) IsState(name string) bool {
	_, found := w.state[name]
	return found
}

// Parameter returns the parameter of this name, or nil.
func (w *Workflow) Parameter(name string) *Parameter {
	if i, found := w.parameters[name]; found {
		return w.Parameters[i]
	}
	return nil
}

// ParameterNames lists the declared parameters in order.
func (w *Workflow) ParameterNames() []string {
	names := make([]string, len(w.Parameters))
	for i, p := range w.Parameters {
		names[i] = p.Name
	}
	return names
}

// StateNames lists the state in order.
func (w *Workflow) StateNames() []string {
	names := make([]string, len(w.State))
	for i, s := range w.State {
		names[i] = s.Name
	}
	return names
}

// Declares reports whether name is a parameter or state.
func (w *Workflow) Declares(name string) bool { return w.Parameter(name) != nil || w.IsState(name) }
