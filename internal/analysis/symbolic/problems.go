package symbolic

import (
	"slices"

	"wfc/internal/analysis/symbolic/term"
	"wfc/internal/diag"
	"wfc/internal/lang/flow"
)

// Problem is a diagnostic that counts only if the attempt that found it is kept.
type Problem struct {
	*diag.Diagnostic
	Stack *flow.Stack
}

// Report adds a problem at the present position.
func (ev *Evaluator) Report(diagnostic *diag.Diagnostic) {
	ev.Spend(16)
	ev.Problems = append(ev.Problems, Problem{diagnostic, ev.Stack})
}

// ErrorSince returns the first error among the Problems from some position on, or nil.
func (ev *Evaluator) ErrorSince(mark int) *diag.Diagnostic {
	if i := slices.IndexFunc(ev.Problems[mark:], func(p Problem) bool { return p.Severity == diag.Error }); i >= 0 {
		return ev.Problems[mark+i].Diagnostic
	}
	return nil
}

// IsOver reports whether a limit has been passed.
func (ev *Evaluator) IsOver() bool { return ev.Exhausted() != nil || ev.backend.IsFull() }

// failsInSource reports whether a term is an error that an expansion of the source has too, if its inputs lead there.
// An unknown name does not count, since a context could have given it.
func failsInSource(t *term.Term) bool {
	return t.Kind == term.Failure && t.Problem.Rule != diag.CannotBundle && t.Problem.Rule != diag.UnknownName && !t.Problem.IsPastLimit()
}

// ReportFailure reports the failure in a term that is needed here.
func (ev *Evaluator) ReportFailure(t *term.Term) {
	if failure := t.AnyFailure(); failsInSource(failure) && ev.Path != nil {
		ev.warnOfSourceFailure(failure)
	} else {
		ev.Report(failure.Problem)
	}
}

// warnOfSourceFailure reports as a warning an error that the source workflow has only on some branch, since the bundle cannot raise that
// error and will continue instead. The branch may be unreachable, because the bounds calculated for terms can be wider than their real
// values.
func (ev *Evaluator) warnOfSourceFailure(failure *term.Term) {
	warning := failure.Problem.Clone()
	warning.Severity = diag.Warning
	ev.Report(warning.Notef("if any inputs lead here, the source fails, but the bundle goes on"))
}

// WithoutErrors drops the branches of a choice in which the source fails.
func (ev *Evaluator) WithoutErrors(t *term.Term) *term.Term {
	if t.Kind != term.Choice || t.IsExpression || !ev.Spend(1) {
		return t
	}
	then, otherwise := ev.WithoutErrors(t.Operands[1]), ev.WithoutErrors(t.Operands[2])
	switch {
	case failsInSource(then):
		ev.warnOfSourceFailure(then)
		return otherwise
	case failsInSource(otherwise):
		ev.warnOfSourceFailure(otherwise)
		return then
	}
	return ev.Choose(t.Operands[0], then, otherwise)
}

// need returns a term that decides the control flow, if it is of the wanted sort. If not, it reports
// why and returns nil. what completes "the target cannot".
func (ev *Evaluator) need(t *term.Term, isWanted func(*term.Term) bool, what string) *term.Term {
	t = ev.WithoutErrors(t)
	switch {
	case isWanted(t):
		return t
	case t.AnyFailure() == nil:
		t = ev.RefuseUnknown(what, t)
	}
	ev.ReportFailure(t)
	return nil
}

// toCondition converts a value to a condition that the target can evaluate, simplified with the current facts. For example, the number n
// becomes n != 0. If that is not possible, it reports the problem and returns nil.
func (ev *Evaluator) toCondition(t *term.Term) *term.Term {
	return ev.need(ev.Simplify(ev.Truth(t)), (*term.Term).IsNumeric, "test this")
}
