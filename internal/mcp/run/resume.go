package run

import (
	"context"
	"fmt"
	"slices"

	"wfc/internal/analysis/diff"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/workflow"
	"wfc/internal/mcp/journal"
)

// OriginOf names a workflow for a journal.
func OriginOf(w *workflow.Workflow) journal.Origin {
	origin := journal.Origin{Path: w.Source.Name}
	if w.IsNamed {
		origin.Name = w.Name
	}
	return origin
}

// Resume makes the plan go on from an earlier run. It first expands the workflow with that run's results, and adds an error to
// diagnostics unless the finished calls come again. resends allows a call to be sent that the server may have made already.
func (p *Plan) Resume(ctx context.Context, earlier *journal.Record, resends bool, diagnostics *diag.List) error {
	var rest []journal.Call
	p.finished, rest = earlier.Split()
	w := p.job.Workflow
	var replayed diag.List
	expansion := p.start(ctx, &replayed)
	next, mismatch := p.replay(expansion)
	if mismatch == nil && earlier.Name != "" && w.IsNamed && earlier.Name != w.Name {
		mismatch = diag.Errorf(diag.CannotResume, w.Source.Range(0, 0), "this is the workflow %q, and the journal is of %q", w.Name, earlier.Name)
	}
	unanswered := slices.IndexFunc(rest, func(call journal.Call) bool { return call.Status == journal.Unanswered })
	switch {
	case replayed.Failed(): // an error that only those results bring
		for _, diagnostic := range replayed.Sorted() {
			diagnostics.Add(diagnostic)
		}
	case mismatch != nil:
		diagnostics.Add(noteOrigin(mismatch, earlier, w).Notef("nothing is sent; give the inputs of that run, or remove the journal to start again"))
	case unanswered >= 0 && !resends:
		call := rest[unanswered]
		diagnostic := diag.Errorf(diag.CannotResume, next, "call %d was sent and never answered, so the server may have made it", len(p.finished)+unanswered+1).
			Notef("it is %s %s", call.Tool, call.Params.Brief())
		diagnostics.Add(noteOrigin(diagnostic, earlier, w).Advise(diag.Resend))
	}
	return expansion.Err()
}

func noteOrigin(diagnostic *diag.Diagnostic, earlier *journal.Record, w *workflow.Workflow) *diag.Diagnostic {
	if earlier.Path != w.Source.Name {
		diagnostic.Notef("the journal is from a run of %s", earlier.Path)
	}
	return diagnostic
}

// replay runs an expansion through the finished calls. It returns the place of the call after them, or the error for one that differs.
func (p *Plan) replay(expansion *compile.Expansion) (next diag.Range, mismatch *diag.Diagnostic) {
	sent := 0
	for call := range expansion.Calls() {
		outcome := Outcome{Call: &call}
		switch {
		case call.FailedDependency != "":
			outcome.block()
		case sent == len(p.finished):
			return call.Step.At, nil
		default:
			if mismatch = compare(p.finished[sent], &call, sent+1); mismatch != nil {
				return next, mismatch
			}
			outcome.recall(p.finished[sent])
			sent++
		}
		outcome.recordIn(expansion)
	}
	next = p.job.Workflow.Source.Range(0, 0)
	if sent < len(p.finished) {
		mismatch = diag.Errorf(diag.CannotResume, next, "the workflow now ends after %s, and the journal has %d that are finished", diag.Count(sent, "call"), len(p.finished))
	}
	return next, mismatch
}

func compare(was journal.Call, now *flow.Call, number int) *diag.Diagnostic {
	const mostLines = 10
	lines := diff.Differences(diff.Call{Tool: was.Tool, Params: was.Params}, diff.Call{Tool: now.Tool(), Params: now.Params()})
	mismatch := diag.Errorf(diag.CannotResume, now.Step.At, "call %d is finished, but the workflow now gives another", number)
	switch {
	case lines != nil:
	case was.Status != journal.Succeeded && !skipsFailure(now):
		mismatch.Text, lines = fmt.Sprintf("call %d failed and was skipped, which the workflow no longer allows", number), []string{was.Error}
	default:
		return nil
	}
	mismatch.Iteration, mismatch.Callers = now.Frame.Iteration(), now.Frame.Callers()
	mismatch.Notes = lines[:min(len(lines), mostLines)]
	return mismatch
}
