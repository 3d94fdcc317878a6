package flow

import (
	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// State is all that changes in one expansion. Its stages share it, on one goroutine.
type State struct {
	scope.Shared
	Machine     expr.Machine
	Diagnostics *diag.List
	Live        LiveValues
	// Stack is where the expansion is now.
	Stack *Stack
	// Frame is the one that it is in.
	Frame *Frame
	// FailedDependency is set while a step is worked on whose dependency of this id has failed.
	FailedDependency string
	// Watch, if set, is told what happens to each step.
	Watch func(Event)

	// KeepInvariants lets the stages work out what reads only parameters just once. It is
	// off while something looks at what each step fills in and reads.
	KeepInvariants bool

	// UnmetRequirement is the error of the requirement that has ended the expansion, or nil.
	UnmetRequirement *diag.Diagnostic
	// IsUnmetAtTop says that it is the top file's own, and not that of a part.
	IsUnmetAtTop bool

	halted bool
}

// Report adds a diagnostic about the place that the expansion is at. One about a limit halts it.
func (s *State) Report(d *diag.Diagnostic) { s.ReportAt(s.Stack, d) }

// ReportAt is Report for another place.
func (s *State) ReportAt(stack *Stack, d *diag.Diagnostic) {
	stack.Report(s.Diagnostics, d)
	s.halted = s.halted || d.IsPastLimit()
}

// ReportLocated is Report for a diagnostic that has its iteration and callers. It is added once, however often it comes up.
func (s *State) ReportLocated(d *diag.Diagnostic) {
	if !s.Diagnostics.Has(d.Rule, d.At) {
		s.Diagnostics.Add(d)
	}
	s.halted = s.halted || d.IsPastLimit()
}

// ReportOtherNames reports the remaining unknown names in a formula, since evaluation stops at the first one. For example, after the
// error for a in "{a}_{b}", it reports b if that is unknown too. It does nothing unless first is an unknown-name error. If
// onlyPlaceholders is set, it checks only the names in placeholders.
func (s *State) ReportOtherNames(leaf *workflow.Node, in *scope.Scope, first *diag.Diagnostic, onlyPlaceholders bool) {
	if first.Rule != diag.UnknownName {
		return
	}
	for _, other := range expr.UnknownNames(leaf.Formula, in, onlyPlaceholders) {
		if !first.At.Contains(other.At) && !other.At.Contains(first.At) {
			s.Report(other)
		}
	}
}

// Halt ends the expansion.
func (s *State) Halt() { s.halted = true }

// Halted reports whether nothing more is to be tried: a limit was passed, a requirement is not met, the scene is unusable,
// the context has ended, or no more calls are wanted.
func (s *State) Halted() bool { return s.halted }

// Notify passes an event to whoever watches the expansion.
func (s *State) Notify(e Event) {
	if s.Watch != nil {
		e.Stack, e.Frame = s.Stack, s.Frame
		s.Watch(e)
	}
}

// MarkFailed gives up on a step. The state that it might have set is left
// without a value, so that reading it raises no second, misleading error.
func (s *State) MarkFailed(failed *workflow.Step, in *scope.Scope) {
	in.IsGivenUp = in.Workflow.IsShape()
	if failed.Kind != workflow.KindSet && !failed.Kind.IsCheck() || in.IsGivenUp {
		s.Scene.MissCalls()
	}
	if len(in.Workflow.State) == 0 && s.Watch == nil {
		return
	}
	for step := range workflow.All([]*workflow.Step{failed}) {
		event := Event{Kind: Failed, Step: step}
		if step == failed {
			event.Scope = in
		}
		s.Notify(event)
		for _, output := range step.Outputs {
			in.Store(output.State, nil)
		}
		if step.Kind == workflow.KindSet && step.Params != nil {
			for _, name := range step.Params.Keys.Names() {
				in.Store(name, nil)
			}
		}
	}
}

// Event is one thing that happened in an expansion.
type Event struct {
	Kind   EventKind
	Step   *workflow.Step // nil for Evaluated and LeftFile
	Stack  *Stack
	Frame  *Frame
	Loop   *workflow.Loop // for EmptyLoop: the one that ran, which is the first of a group
	Node   *workflow.Node // for Evaluated
	Inputs []expr.Input   // for Evaluated
	Value  *value.Value   // for Evaluated; nil if the formula has failed
	Scope  *scope.Scope   // for LeftFile, and for the outermost of some steps that have Failed together
}

// EventKind tells events apart.
type EventKind uint8

// The kinds of event.
const (
	Taken     EventKind = iota // a step's condition held, or it has none
	Skipped                    // its condition did not hold
	Failed                     // it had an error, or lacked data
	EmptyLoop                  // its loop had no iterations
	Evaluated                  // a formula was evaluated, while the machine traces
	LeftFile                   // the top file, or one use of a sub-workflow, has ended
)
