package scope

import (
	"wfc/internal/diag"
	"wfc/internal/lang/workflow"
)

// WithFailedDependency runs the work of a step. If a dependency of the step has failed, its
// calls will not be sent, and they are likely to read a result that is not there:
// so their faults are kept out of the messages.
func (s *Scope) WithFailedDependency(step *workflow.Step, work func()) {
	w := s.world
	heard, unheard := w.Diagnostics, new(diag.List)
	w.Diagnostics = unheard
	ids, ok := s.Eval(step.DependsOn, nil) // in front of its loop, a dependency with a placeholder is not known yet
	failed := w.Results.FirstFailed(s.QualifyAll(ids))
	w.Diagnostics = heard
	if !ok || failed == "" {
		work()
		return
	}
	outer := w.doomedBy
	w.Diagnostics, w.doomedBy = unheard, failed
	work()
	w.Diagnostics, w.doomedBy = heard, outer
	for _, m := range unheard.Sorted() {
		if isPastLimit(m) {
			heard.Add(m)
		}
	}
	if unheard.Failed() && step.ID != nil && step.ID.Constant {
		w.Results.Fail(s.Qualify(step.ID.Value.AsString()))
	}
}

// FailedDependency returns the failed dependency for which a Shield is up, or "".
func (w *World) FailedDependency() string { return w.doomedBy }
