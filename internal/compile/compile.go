// Package compile joins the stages. Every command gets its calls from here.
package compile

import (
	"iter"
	"slices"
	"strings"

	"wfc/internal/adapt"
	"wfc/internal/diag"
	"wfc/internal/eval"
	"wfc/internal/expand"
	"wfc/internal/expr"
	"wfc/internal/flow"
	"wfc/internal/parse"
	"wfc/internal/scope"
	"wfc/internal/workflow"
)

// The limits that apply unless a flag raises them.
const (
	DefaultMaxSteps = 2000
	DefaultMaxDepth = 3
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

// Taps look into an expansion without changing its calls. Each may be left out.
type Taps struct {
	Unrolled func(*flow.Unrolled)
	Filled   func(*flow.Filled)
	Watch    func(scope.Event)
	// Trace makes each variable keep what it was worked out from, and tells Watch what each formula reads.
	Trace bool
}

// Expansion is one run of a workflow through the stages.
type Expansion struct {
	// Top is the scope of the top file, with its parameters bound.
	Top *scope.Scope

	inputs Inputs
	taps   Taps
}

// Start binds a workflow's parameters. Faults, then and later, go to messages.
func Start(w *workflow.Workflow, inputs Inputs, taps Taps, messages *diag.List) *Expansion {
	world := scope.NewWorld(inputs.Prompt, inputs.Context, messages)
	world.Watch, world.Machine.Tracing = taps.Watch, taps.Trace
	world.Plain = taps.Trace || taps.Filled != nil
	if inputs.HasResults {
		world.Results.Open(inputs.Results)
	}
	var given []scope.Given
	for _, setting := range inputs.Params {
		given = append(given, scope.Given{Setting: setting, Source: expr.FromParams})
	}
	for _, set := range inputs.Sets {
		setting, fault := parse.Assignment(set.Flag, set.Text, w)
		if fault != nil {
			messages.Add(fault)
		}
		given = append(given, scope.Given{Setting: setting, Source: expr.FromFlag, Broken: fault != nil})
	}
	return &Expansion{Top: world.Start(w, given), inputs: inputs, taps: taps}
}

// Calls runs the pipeline, once. It goes on after a fault, to find the others:
// the calls are whole only if the messages hold no error at the end.
func (e *Expansion) Calls() iter.Seq[flow.Call] {
	unrolled := expand.Unroll(e.Top, e.inputs.Filter, e.inputs.MaxSteps)
	filled := expand.Interpolate(tap(unrolled, e.taps.Unrolled))
	return eval.Calls(tap(filled, e.taps.Filled))
}

// Finish runs the pipeline for its messages and its taps alone.
func (e *Expansion) Finish() {
	e.Calls()(func(flow.Call) bool { return true })
}

func tap[T any](items iter.Seq[T], look func(T)) iter.Seq[T] {
	if look == nil {
		return items
	}
	return func(yield func(T) bool) {
		for item := range items {
			if look(item); !yield(item) {
				return
			}
		}
	}
}

// WarnOfOldPrefixes reports each state. and computed. in w and its sub-workflows,
// whether or not these inputs reach it.
func WarnOfOldPrefixes(w *workflow.Workflow, inputs Inputs, messages *diag.List) {
	for _, file := range w.Files() {
		for _, read := range file.Reads() {
			if read.Name != expr.OldState && read.Name != expr.OldComputed || file.Declares(read.Name) ||
				read.Certainty != expr.Named && !file.Declares(read.Member) || inputs.Gives(read.Name) {
				continue
			}
			messages.Add(diag.Warningf(diag.DeprecatedScope, read.Range(), "the prefix %s. is deprecated", read.Name).
				Notef("write this.%s", read.Member))
		}
	}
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
	in.Sets = slices.DeleteFunc(slices.Clone(in.Sets), func(a Assignment) bool { return !w.Takes(a.Name()) })
	in.Params = slices.DeleteFunc(slices.Clone(in.Params), func(s workflow.Setting) bool { return !w.Takes(s.Name) })
	return in
}

// Name returns what stands before the first "=".
func (a Assignment) Name() string {
	name, _, _ := strings.Cut(a.Text, "=")
	return strings.TrimSpace(name)
}
