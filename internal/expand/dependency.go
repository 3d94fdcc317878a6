package expand

import (
	"slices"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
)

func (u *unroller) mayHaveFailedDependency(step *workflow.Step) bool {
	return step.DependsOn != nil && u.state.Results.HasFailures()
}

// dependsOnIteration reports whether a looped step's dependencies may differ from one iteration
// to the next, because they read loop., or a name that the step's own loop or let binds.
func dependsOnIteration(step *workflow.Step, s *scope.Scope) bool {
	isBoundInside := func(read expr.Read) bool {
		if read.Binding.Kind != expr.Local || int(read.Binding.Slot) < s.Depth() {
			return read.Name == expr.Loop
		}
		// In a script the name may be the script's own, as k is in k => "a" + k. Evaluating it ahead
		// of the loop is then right, and otherwise just fails, unless an outer name is spelt the same.
		return read.Certainty == expr.Named || slices.Contains(s.Visible(""), read.Name)
	}
	for leaf := range step.DependsOn.Formulas() {
		if slices.ContainsFunc(leaf.Formula.Facts().Reads, isBoundInside) {
			return true
		}
	}
	return false
}

// afterDependencies runs the work of a step. If a dependency of the step has
// failed, its calls will not be sent, and they are likely to read a result that is
// not there. So their errors are dropped, except those about limits.
// lets are the names that the dependencies may read, but that only the work binds.
func (u *unroller) afterDependencies(step *workflow.Step, s *scope.Scope, lets []workflow.Let, work func()) {
	state, depth, live := u.state, s.Depth(), u.state.Live.Mark()
	reported, dropped := state.Diagnostics, new(diag.List)
	state.Diagnostics = dropped
	defer func() {
		for _, diagnostic := range dropped.Sorted() {
			if diagnostic.IsPastLimit() {
				reported.Add(diagnostic)
			}
		}
	}()
	if !step.DependsOn.Constant {
		u.push(lets, s)
	}
	ids, ok := u.Evaluator.Value(step.DependsOn, s)
	failed := state.Results.FirstFailed(s.Qualify(ids))
	s.PopTo(depth)
	state.Live.Release(live)
	state.Diagnostics = reported
	if !ok || failed == "" {
		work()
		return
	}
	outer := state.FailedDependency
	state.Diagnostics, state.FailedDependency = dropped, failed
	work()
	state.Diagnostics, state.FailedDependency = reported, outer
	if dropped.Failed() && step.ID != nil && step.ID.Constant {
		state.Results.Fail(s.IDPrefix + step.ID.Value.AsString())
	}
}

// giveUp passes over the steps that follow a failure in a block with on_failure: skip. What depends on one of them is not sent.
func (u *unroller) giveUp(steps []*workflow.Step, prefix string) {
	for step := range workflow.All(steps) {
		inner := prefix
		if step.ID != nil && step.ID.Constant {
			u.state.Results.Fail(prefix + step.ID.Value.AsString())
			inner += step.ID.Value.AsString() + "/"
		}
		if step.Child != nil {
			u.giveUp(step.Child.Steps, inner)
		}
	}
}
