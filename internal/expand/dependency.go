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

// withDependencyCheck evaluates a step's depends_on and then calls work. If a dependency has failed, the step's calls will not be sent
// and probably read a missing result, so errors from work are discarded unless they report an exceeded limit. The lets argument lists
// the step's let entries. They are bound temporarily so that depends_on can read them, and work must bind them again.
func (u *unroller) withDependencyCheck(step *workflow.Step, s *scope.Scope, lets []workflow.Let, work func()) {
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

// markAbandoned handles the steps that are skipped after a call fails in a block with on_failure: skip. It records their constant ids as
// failed, including those in nested blocks and sub-workflows, so that calls that depend on them are not sent. The prefix is the id
// prefix of the steps' file, such as "leg/".
func (u *unroller) markAbandoned(steps []*workflow.Step, prefix string) {
	for step := range workflow.All(steps) {
		inner := prefix
		if step.ID != nil && step.ID.Constant {
			u.state.Results.Fail(prefix + step.ID.Value.AsString())
			inner += step.ID.Value.AsString() + "/"
		}
		if step.Child != nil {
			u.markAbandoned(step.Child.Steps, inner)
		}
	}
}
