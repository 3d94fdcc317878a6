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

// readsOwnLocals reports whether a step's dependencies read a name that its own loop or let has yet to bind.
func readsOwnLocals(step *workflow.Step, s *scope.Scope) bool {
	for leaf := range step.DependsOn.Formulas() {
		if slices.ContainsFunc(leaf.Formula.Facts().Reads, func(read expr.Read) bool {
			return read.Binding.Kind == expr.Local && int(read.Binding.Slot) >= s.Depth()
		}) {
			return true
		}
	}
	return false
}

// withFailedDependency runs the work of a step. If a dependency of the step has
// failed, its calls will not be sent, and they are likely to read a result that is
// not there. So their errors are dropped, except those about limits.
func (u *unroller) withFailedDependency(step *workflow.Step, s *scope.Scope, work func()) {
	if readsOwnLocals(step, s) {
		work()
		return
	}
	state := u.state
	reported, dropped := state.Diagnostics, new(diag.List)
	state.Diagnostics = dropped
	ids, ok := u.Evaluator.Value(step.DependsOn, s)
	failed := state.Results.FirstFailed(s.Qualify(ids))
	state.Diagnostics = reported
	if !ok || failed == "" {
		work()
		return
	}
	outer := state.FailedDependency
	state.Diagnostics, state.FailedDependency = dropped, failed
	work()
	state.Diagnostics, state.FailedDependency = reported, outer
	for _, diagnostic := range dropped.Sorted() {
		if diagnostic.IsPastLimit() {
			reported.Add(diagnostic)
		}
	}
	if dropped.Failed() && step.ID != nil && step.ID.Constant {
		state.Results.Fail(s.IDPrefix + step.ID.Value.AsString())
	}
}
