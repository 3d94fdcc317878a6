package bundle

import (
	"slices"

	"wfc/internal/analysis/bundle/term"
	"wfc/internal/diag"
	"wfc/internal/lang/flow"
	"wfc/internal/limit"
)

// problem is a diagnostic that counts only if the attempt that found it is kept.
type problem struct {
	*diag.Diagnostic
	frame *flow.Frame
}

func (f *flattener) report(diagnostic *diag.Diagnostic) {
	f.Spend(16)
	f.problems = append(f.problems, problem{diagnostic, f.frame})
}

func (f *flattener) errorSince(mark int) *diag.Diagnostic {
	if i := slices.IndexFunc(f.problems[mark:], func(p problem) bool { return p.Severity == diag.Error }); i >= 0 {
		return f.problems[mark+i].Diagnostic
	}
	return nil
}

func (f *flattener) hasFailedSince(mark int) bool { return f.errorSince(mark) != nil }

// isOver reports whether a limit has been passed.
func (f *flattener) isOver() bool {
	return f.Exhausted() != nil || len(f.steps) > limit.RouterSteps.Max()
}

// failsInSource reports whether a term is an error that an expansion of the source has too, if its inputs lead there.
// An unknown name does not count, since a context could have given it.
func failsInSource(t *term.Term) bool {
	return t.Kind == term.Failure && t.Problem.Rule != diag.CannotBundle && t.Problem.Rule != diag.UnknownName && !t.Problem.IsPastLimit()
}

// fail reports the failure in a term that is needed here.
func (f *flattener) fail(t *term.Term) {
	if failure := failureIn(t); failsInSource(failure) && f.guard != nil {
		f.warnOfSourceFailure(failure)
	} else {
		f.report(failure.Problem)
	}
}

// warnOfSourceFailure reports as a warning an error that the source workflow has only on some branch, since the bundle cannot raise that
// error and will continue instead. The branch may be unreachable, because the bounds calculated for terms can be wider than their real
// values.
func (f *flattener) warnOfSourceFailure(failure *term.Term) {
	warning := failure.Problem.Clone()
	warning.Severity = diag.Warning
	f.report(warning.Notef("if any inputs lead here, the source fails, but the bundle goes on"))
}

// failureIn returns the first failure in a term, or nil.
func failureIn(t *term.Term) *term.Term {
	seen := map[*term.Term]bool{}
	for stack := []*term.Term{t}; len(stack) > 0; {
		t, stack = stack[len(stack)-1], stack[:len(stack)-1]
		if t.Kind == term.Failure {
			return t
		}
		if !t.IsRouterExpr && !seen[t] {
			seen[t], stack = true, append(stack, t.Parts()...)
		}
	}
	return nil
}

// withoutErrors drops the branches of a choice in which the source fails.
func (f *flattener) withoutErrors(t *term.Term) *term.Term {
	if t.Kind != term.Choice || t.IsRouterExpr || !f.Spend(1) {
		return t
	}
	then, otherwise := f.withoutErrors(t.Operands[1]), f.withoutErrors(t.Operands[2])
	switch {
	case failsInSource(then):
		f.warnOfSourceFailure(then)
		return otherwise
	case failsInSource(otherwise):
		f.warnOfSourceFailure(otherwise)
		return then
	}
	return f.Choose(t.Operands[0], then, otherwise)
}

// need returns a term that decides the control flow, if it is of the wanted sort. If not, it reports
// why and returns nil. what completes "the router cannot".
func (f *flattener) need(t *term.Term, isWanted func(*term.Term) bool, what string) *term.Term {
	t = f.withoutErrors(t)
	switch {
	case isWanted(t):
		return t
	case failureIn(t) == nil:
		t = f.RefuseUnknown(what, t)
	}
	f.fail(t)
	return nil
}

// toCondition converts a value to a condition that the router can evaluate, simplified with the current facts. For example, the number n
// becomes n != 0. If that is not possible, it reports the problem and returns nil.
func (f *flattener) toCondition(t *term.Term) *term.Term {
	return f.need(f.Simplify(f.Truth(t)), (*term.Term).IsNumeric, "test this")
}
