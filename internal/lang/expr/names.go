package expr

import (
	"slices"

	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/value"
)

// View chooses between the two versions of the scene.
type View bool

// The views.
const (
	AsGiven   View = false
	Simulated View = true // as the calls so far have left it
)

// Names says what the names in a formula mean at one place in a workflow.
// Its messages may lack a place, which the reader then supplies.
type Names interface {
	// Lookup returns nil and no message for a name that it does not know.
	Lookup(name string, view View) (*Variable, *diag.Diagnostic)
	// Member is Lookup for prefix.name.
	Member(prefix, name string, view View) (*Variable, *diag.Diagnostic)
	// Visible lists the names under a prefix, or the bare ones under "".
	Visible(prefix string) []string
}

// The prefixes.
const (
	Inputs      = "inputs"
	This        = "this"
	Global      = "global"
	Loop        = "loop"
	Scene       = "scene"
	Results     = "results"
	OldState    = "state"
	OldComputed = "computed"
)

// Prefixes lists the words that open a scope, unless a variable hides them.
func Prefixes() []string {
	return []string{Inputs, This, Global, Loop, Scene, Results, OldState, OldComputed}
}

// IsPrefix reports whether name is one of Prefixes.
func IsPrefix(name string) bool { return slices.Contains(Prefixes(), name) }

// IsParameterPrefix reports whether parameters can be read through the prefix.
func IsParameterPrefix(name string) bool {
	return name == Inputs || name == This || name == Global || name == OldComputed
}

// IsOpenPrefix reports whether the names under the prefix come from outside the file.
func IsOpenPrefix(name string) bool { return name == Scene || name == Results || name == Global }

// Variable is the value of a name. It belongs to one expansion.
type Variable struct {
	Value  value.Value
	Origin *Origin // may be nil unless the machine traces
	// Typed marks a loop value that was written as a $ form: a string that is
	// only its placeholder takes the value itself, not its text.
	Typed bool

	boxed any // Value as govaluate takes it, kept to save an allocation on each read
}

// Source is a kind of place that a value comes from.
type Source string

// The sources, in the words that explain uses.
const (
	FromDefault  Source = "default"
	FromDefaults Source = "defaults"
	FromComputed Source = "computed"
	FromModifier Source = "modifier"
	FromParams   Source = "params file"
	FromFlag     Source = "--set"
	FromCaller   Source = "caller"
	FromState    Source = "state"
	FromSet      Source = "set"
	FromOutput   Source = "output"
	FromLoop     Source = "loop"
	FromLet      Source = "let"
	FromContext  Source = "context"
	FromScene    Source = "scene"
	FromEffect   Source = "simulated scene"
	FromResult   Source = "result"
	FromConstant Source = "constant"
)

// Origin says where a variable's value came from.
type Origin struct {
	Source   Source
	At       diag.Range // zero if no file or flag holds it
	Detail   string     // the formula, or the phrase of a modifier
	Inputs   []Input    // what it was worked out from, if the machine traces
	Overrode *Variable  // the value that it took the place of
}

// Input is a variable under the name by which a formula read it.
type Input struct {
	Name     string
	Variable *Variable
}

// Gather returns all that can be read under a prefix as one map.
func (m *Machine) Gather(names Names, prefix string, view View) (value.Value, *diag.Diagnostic) {
	if prefix == Loop || prefix == Results {
		if _, diagnostic := names.Member(prefix, "", view); diagnostic != nil {
			return value.Value{}, diagnostic
		}
	}
	var members value.MapBuilder
	for _, name := range names.Visible(prefix) {
		variable, diagnostic := m.Find(names, prefix, name, view)
		if diagnostic != nil && diagnostic.IsAlreadyReported() {
			return value.Value{}, diagnostic
		}
		if variable != nil {
			members.Add(name, variable.Value)
		}
	}
	return members.Map(), nil
}

// Unknown returns the error for a name that Find did not find.
func Unknown(names Names, prefix, name string) *diag.Diagnostic {
	if prefix != "" {
		diagnostic := diag.Errorf(diag.UnknownName, diag.Range{}, "%s. has no %q", prefix, name)
		if IsOpenPrefix(prefix) {
			diagnostic.Rule, diagnostic.Absent = diag.BadPath, true
		}
		return listChoices(diagnostic, name, func() []string { return names.Visible(prefix) })
	}
	diagnostic := diag.Errorf(diag.UnknownName, diag.Range{}, "unknown name %q", name)
	if diagnostic.Absent = blender.IsMeasured(name); diagnostic.Absent {
		diagnostic.Notef("the scene has no such measure; give one with --context FILE, or declare the name under defaults")
	}
	return diagnostic.Suggest(name, func() []string { return append(names.Visible(""), Prefixes()...) })
}

func listChoices(diagnostic *diag.Diagnostic, word string, choices func() []string) *diag.Diagnostic {
	return diagnostic.Hint(func() string {
		if all := choices(); len(all) > 0 {
			return "it has " + diag.Some(all)
		}
		return "it is empty"
	}).Suggest(word, choices)
}
