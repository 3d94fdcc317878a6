package compile

import (
	"slices"
	"strings"

	"wfc/internal/adapt"
	"wfc/internal/lang/workflow"
)

// Inputs is everything beside the workflow that its calls depend on.
type Inputs struct {
	adapt.Request
	Params  []workflow.Setting // the entries of the params files, in order
	Sets    []Assignment
	Context []workflow.Setting
	// Results holds a results file's entries. HasResults is set even if it has none.
	Results    []workflow.Setting
	HasResults bool
	MaxSteps   int
}

// Assignment is a flag such as --set, with its NAME=VALUE.
type Assignment struct {
	Flag, Text string
}

// Gives reports whether a context file, a params file or a flag has the name.
func (in Inputs) Gives(name string) bool {
	return hasSetting(in.Context, name) || in.GivesParameter(name)
}

// GivesParameter reports whether a params file or a flag has the name.
func (in Inputs) GivesParameter(name string) bool {
	return hasSetting(in.Params, name) || slices.ContainsFunc(in.Sets, func(a Assignment) bool { return a.Name() == name })
}

func hasSetting(settings []workflow.Setting, name string) bool {
	return slices.ContainsFunc(settings, func(s workflow.Setting) bool { return s.Name == name })
}

// For returns the inputs without the parameters that w does not take.
// It serves where several workflows share one set of flags.
func (in Inputs) For(w *workflow.Workflow) Inputs {
	return in.Without(func(name string) bool { return !w.Takes(name) })
}

// Without returns a copy of the inputs that lacks the parameters which drop picks.
func (in Inputs) Without(drop func(name string) bool) Inputs {
	in.Sets = slices.DeleteFunc(slices.Clone(in.Sets), func(a Assignment) bool { return drop(a.Name()) })
	in.Params = slices.DeleteFunc(slices.Clone(in.Params), func(s workflow.Setting) bool { return drop(s.Name) })
	return in
}

// Name returns what stands before the first "=".
func (a Assignment) Name() string {
	name, _, _ := strings.Cut(a.Text, "=")
	return strings.TrimSpace(name)
}
