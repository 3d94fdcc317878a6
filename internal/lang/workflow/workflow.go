// Package workflow is the model of a parsed file. Nothing changes it after the
// parse, so one Workflow serves many expansions, on several goroutines.
package workflow

import (
	"slices"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/value"
)

// Workflow is one file.
type Workflow struct {
	Source *diag.Source
	Name   string
	// About is a map of the top-level keys that only describe: description, version, the author's own.
	About      value.Value
	Parameters []*Parameter
	Modifiers  []Modifier
	State      []Setting
	Steps      []*Step

	// Broken is set if the file has faults. What could be read is there, so that
	// an expansion can find the other faults in the same run.
	Broken   bool
	Scripted bool // it has syntax: js
	Ignores  []Ignore
	// Extensions are the uses, outside formulas, of what the router lacks.
	Extensions []Extension

	index
}

// Extension is a use of something that the router lacks, or reads differently.
type Extension struct {
	At   diag.Range
	What string
}

// Ignore is one rule named in a "# wfc:ignore" comment.
type Ignore struct {
	Rule       diag.Rule
	At, Covers diag.Range
}

// Modifier is a set of values that a phrase in the prompt switches on.
type Modifier struct {
	Phrase   string
	Settings []Setting
}

// Setting is a value given to a name, in a file or by a flag.
type Setting struct {
	Name       string
	NameAt, At diag.Range
	Value      value.Value
	// Typed is a scalar's text as it was written: "0071", where Value is 57.
	Typed string
}

// index is what Finish works out.
type index struct {
	parameters, state      map[string]int
	reads                  []expr.Read // of names that no loop or let binds
	patterns               []expr.Read // those whose name is built
	readNames, globalNames map[string]bool
	readsAnyName           bool // it has a name that is wholly built, as in ${x}
	gathered               map[string]bool
	children               []*Workflow
	// Slots is the number of nodes whose value one expansion can remember.
	Slots int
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

// ParameterIndex returns a parameter's position in Parameters.
func (w *Workflow) ParameterIndex(name string) (int, bool) {
	i, found := w.parameters[name]
	return i, found
}

// StateIndex returns a name's position in State.
func (w *Workflow) StateIndex(name string) (int, bool) {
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

// Files lists w and, once each, the sub-workflows below it.
func (w *Workflow) Files() []*Workflow {
	files := []*Workflow{w}
	seen := map[*Workflow]bool{w: true}
	for i := 0; i < len(files); i++ {
		for _, child := range files[i].children {
			if !seen[child] {
				seen[child], files = true, append(files, child)
			}
		}
	}
	return files
}

// Reads lists the mentions of names that no loop or let binds.
func (w *Workflow) Reads() []expr.Read { return w.reads }

// Mentions reports whether a formula of w may read the name, or one of a
// sub-workflow may read it through global.
func (w *Workflow) Mentions(name string) bool {
	return w.readNames[name] || slices.ContainsFunc(w.patterns, func(r expr.Read) bool { return r.MayRead(name) })
}

// Gathers reports whether id is written, without placeholders, on a call in a loop.
func (w *Workflow) Gathers(id string) bool { return w.gathered[id] }

// Declares reports whether name is a parameter or state.
func (w *Workflow) Declares(name string) bool { return w.Parameter(name) != nil || w.IsState(name) }

// Takes reports whether a value given to the name may matter to w.
func (w *Workflow) Takes(name string) bool {
	return w.Parameter(name) != nil || (w.readsAnyName || w.Mentions(name)) && !w.IsState(name)
}
