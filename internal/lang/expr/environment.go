package expr

import (
	"math"
	"slices"

	"wfc/internal/diag"
	"wfc/internal/value"
)

// Environment holds the values of names at one place in an expansion.
// Its diagnostics may lack a place, which the formula then supplies.
type Environment interface {
	// Read returns nil and no diagnostic for a bare name that has no value here.
	// The variable is valid until the expansion moves on to another step.
	Read(name string, binding Binding, view View) (*Variable, *diag.Diagnostic)
	// Member is Read for prefix.name.
	Member(prefix, name string, view View) (*Variable, *diag.Diagnostic)
	// Visible lists the names under a prefix, or the bare ones under "".
	Visible(prefix string) []string
	// Unknown returns the error for a name that Read or Member did not find.
	Unknown(prefix, name string) *diag.Diagnostic
	// Auto returns an $AUTO_ value for an object of these dimensions, and false if they are not three numbers.
	Auto(name string, dimensions value.Value) (value.Value, bool)
}

// View chooses between the two versions of the scene.
type View bool

// The views.
const (
	AsGiven   View = false
	Simulated View = true // as the calls so far have left it
)

// Binding says which declaration a bare name refers to. The zero Binding is Unbound.
type Binding struct {
	Kind BindingKind
	// IsLet tells a Local that let binds from one that a loop does.
	IsLet bool
	// Loops counts the loops that are around a Local where it is declared, its own included.
	Loops uint8
	// Slot is the position among the file's parameters, among its state, or on the stack of locals.
	Slot int32
}

// BindingKind is a kind of declaration.
type BindingKind uint8

// The kinds of binding.
const (
	Unbound    BindingKind = iota // the name was not known when the file was resolved, and is looked up by its text
	Local                         // a loop's variable or a let
	Parameter                     // under parameters or defaults
	State                         // under state
	Undeclared                    // it may be given as an input, or be a scene name, a constant or a prefix
)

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

// Prefixes are the words that open a scope, unless a variable hides them.
var Prefixes = []string{Inputs, This, Global, Loop, Scene, Results, OldState, OldComputed}

// LoopMembers are the names under the prefix loop.
var LoopMembers = []string{"item", "index", "iteration"}

// IsPrefix reports whether name is one of Prefixes.
func IsPrefix(name string) bool { return slices.Contains(Prefixes, name) }

// IsParameterPrefix reports whether parameters can be read through the prefix.
func IsParameterPrefix(name string) bool {
	return name == Inputs || name == This || name == Global || name == OldComputed
}

// IsOpenPrefix reports whether the names under the prefix come from outside the file.
func IsOpenPrefix(name string) bool { return name == Scene || name == Results || name == Global }

// omitName is a constant, except in a script, where it is a function.
const omitName = "omit"

// ConstantNames lists the names that Constant knows.
func ConstantNames() []string { return []string{"pi", "tau", omitName} }

// Constant returns the value of pi, tau or omit.
func Constant(name string) (value.Value, bool) {
	switch name {
	case "pi":
		return value.Float(math.Pi), true
	case "tau":
		return value.Float(2 * math.Pi), true
	case omitName:
		return value.Omit(), true
	}
	return value.Value{}, false
}

// ListChoices adds to a diagnostic about a missing key what is there instead, and the closest of those.
func ListChoices(diagnostic *diag.Diagnostic, word string, choices func() []string) *diag.Diagnostic {
	return diagnostic.Hint(func() string {
		if all := choices(); len(all) > 0 {
			return "it has " + diag.Some(all)
		}
		return "it is empty"
	}).Suggest(word, choices)
}

// UnknownNames returns an error for each name of a formula that the environment does not have. It evaluates nothing.
func UnknownNames(formula Formula, env Environment, onlyPlaceholders bool) (diagnostics []*diag.Diagnostic) {
	for _, read := range formula.Facts().Reads {
		if onlyPlaceholders && !read.InPlaceholder() {
			continue
		}
		if diagnostic := checkRead(&read, env); diagnostic != nil {
			diagnostics = append(diagnostics, diagnostic)
		}
	}
	return diagnostics
}

// checkRead returns an error if read refers to a name that does not exist. It checks undeclared bare names and the members of inputs and
// this. Members of other prefixes, such as results.cut, are not checked, because they may exist by the time the formula is evaluated.
func checkRead(read *Read, env Environment) *diag.Diagnostic {
	if read.Certainty != Named || read.Binding.Kind != Undeclared {
		return nil
	}
	isMissing := func(variable *Variable, diagnostic *diag.Diagnostic) bool {
		return variable == nil && diagnostic == nil
	}
	switch {
	case !isMissing(env.Read(read.Name, read.Binding, AsGiven)):
	case !IsPrefix(read.Name):
		return env.Unknown("", read.Name).Place(read.Range())
	case (read.Name == Inputs || read.Name == This) && read.Member != "" && isMissing(env.Member(read.Name, read.Member, AsGiven)):
		return env.Unknown(read.Name, read.Member).Place(read.Range())
	}
	return nil
}
