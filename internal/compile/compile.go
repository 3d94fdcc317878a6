// Package compile joins the stages. Every command gets its calls from here.
package compile

import (
	"iter"

	"wfc/internal/diag"
	"wfc/internal/eval"
	"wfc/internal/expand"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
	"wfc/internal/parse"
)

// The limits that apply unless a flag raises them.
const (
	DefaultMaxSteps = 2000
	DefaultMaxDepth = 3
)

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
func Start(w *workflow.Workflow, inputs Inputs, taps Taps, diagnostics *diag.List) *Expansion {
	world := scope.NewWorld(inputs.Prompt, inputs.Context, diagnostics)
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
		setting, diagnostic := parse.Assignment(set.Flag, set.Text, w)
		if diagnostic != nil {
			diagnostics.Add(diagnostic)
		}
		given = append(given, scope.Given{Setting: setting, Source: expr.FromFlag, Broken: diagnostic != nil})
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
			look(item)
			if !yield(item) {
				return
			}
		}
	}
}
