// Package run sends a workflow's calls to an MCP server:
//
//	plan, err := run.NewPlan(ctx, request, &diagnostics) // needs no server
//	err = runner.Prepare(ctx, plan, &diagnostics)        // changes nothing on the server
//	deleted, err := runner.DeleteReplaced(ctx, plan)
//	results, err := runner.Send(ctx, plan, report, &diagnostics)
//
// Each step may follow only if the one before it has left no error.
package run

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"time"

	"wfc/internal/analysis/toolset"
	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/mcp/client"
	"wfc/internal/mcp/journal"
	"wfc/internal/value"
)

// Options says how to send calls. The zero Options is fine.
type Options struct {
	ErrorPattern *regexp.Regexp // text that means failure; may be nil
	// SkipToolChecks sends calls even if the server's list of tools does not allow them.
	SkipToolChecks bool
	// AllowRouter sends calls even if the router of blender-ai-mcp is on.
	AllowRouter bool
	// Timeout is for one attempt at a call whose step gives none. If it is 0, there is no limit.
	Timeout time.Duration
	// Warn, if set, is told of what the server does behind the user's back.
	Warn func(text string)
}

// Runner sends the calls of workflows to one server, one workflow at a time.
type Runner struct {
	Options
	Server  *client.Server
	Journal *journal.Journal // may be nil

	tools         *toolset.Set
	listed        value.Value // what tools was built from
	hasSeenRouter bool
	blenderJudge  *blender.Judge // nil until it is needed
}

// Prepare makes the checks that need the server. If diagnostics then hold an error, the plan must not be sent.
// The error is about the server. Of the workflow's calls it sends only those that a resumed run is to redo.
func (r *Runner) Prepare(ctx context.Context, plan *Plan, diagnostics *diag.List) error {
	if err := r.readBlender(ctx, plan); err != nil {
		return err
	}
	if plan.request.ReadsScene {
		if err := r.planInLiveScene(ctx, plan, diagnostics); err != nil || diagnostics.Failed() {
			return err
		}
	}
	err := r.checkAgainstTools(ctx, plan, diagnostics)
	if err == nil && !diagnostics.Failed() {
		err = r.redo(ctx, plan, diagnostics)
	}
	if err == nil && r.isBlender() {
		err = r.checkAgainstScene(ctx, plan, diagnostics)
	}
	return cmp.Or(err, context.Cause(ctx))
}

// Send sends a plan's calls until one fails, the workflow has an error, or ctx ends. The first two go to diagnostics.
// report sees each call as it ends. Send returns the content of a results file, also after a failure.
// The error is about the server or the journal, or is from report.
func (r *Runner) Send(ctx context.Context, plan *Plan, report func(*Outcome) error, diagnostics *diag.List) (recorded value.Value, err error) {
	s := &sender{Runner: r, journal: r.Journal, scene: r.followScene(plan)}
	expansion := plan.start(ctx, diagnostics)
	number := 0
	for call := range expansion.Calls() {
		if diagnostics.Failed() {
			break
		}
		number++
		outcome := Outcome{Number: number, Call: &call}
		err = s.take(ctx, plan, &outcome, diagnostics)
		if outcome.Status == "" { // it was kept from being sent
			break
		}
		if outcome.Status != Interrupted {
			outcome.recordIn(expansion)
		}
		if outcome.Status == Failed || outcome.Status == Interrupted {
			call.Stack.Report(diagnostics, outcome.failure())
		}
		err = errors.Join(err, report(&outcome))
		if err != nil || diagnostics.Failed() {
			break
		}
	}
	if !r.Server.IsLost() {
		err = errors.Join(err, s.scene.finish(ctx))
	}
	if err == nil && !diagnostics.Failed() {
		err = r.Journal.Complete()
	}
	return expansion.Results().File(), err
}
