// Package run sends a workflow's calls to an MCP server:
//
//	plan, err := run.NewPlan(ctx, job, &diagnostics)    // needs no server
//	notes, err := runner.Check(ctx, plan, &diagnostics)
//	results, err := runner.Send(ctx, plan, report, &diagnostics)
package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"time"

	"wfc/internal/analysis/toolset"
	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/workflow"
	"wfc/internal/mcp/client"
	"wfc/internal/mcp/journal"
	"wfc/internal/value"
)

// Options says how to send calls. The zero Options is fine.
type Options struct {
	ErrorPattern *regexp.Regexp // text that means failure; may be nil
	// SkipToolChecks sends calls even if the server's list of tools does not allow them.
	SkipToolChecks bool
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

// Send sends a plan's calls until one fails, the workflow has an error, or ctx ends. The first two go to diagnostics.
// report sees each call as it ends. Send returns the content of a results file, also after a failure.
// The error is about the server or the journal, or is from report.
func (r *Runner) Send(ctx context.Context, plan *Plan, report func(*Outcome) error, diagnostics *diag.List) (recorded value.Value, err error) {
	expansion := plan.start(ctx, diagnostics)
	number, sent := 0, 0
	for call := range expansion.Calls() {
		if diagnostics.Failed() {
			break
		}
		number++
		outcome := Outcome{Number: number, Call: &call}
		switch {
		case call.FailedDependency != "":
			outcome.block()
		case sent < len(plan.finished):
			outcome.recall(plan.finished[sent])
			sent++
		default:
			sent++
			err = r.settle(ctx, sent, &outcome)
		}
		if outcome.Status != Interrupted {
			outcome.recordIn(expansion)
		}
		if outcome.Status == Failed || outcome.Status == Interrupted {
			call.Frame.Report(diagnostics, diag.Errorf(diag.CallFailed, call.Step.At, "call %d, %s: %s", number, outcome.Status, outcome.Error))
		}
		if err = errors.Join(err, report(&outcome)); err != nil || diagnostics.Failed() {
			break
		}
	}
	if err == nil && !diagnostics.Failed() {
		err = r.Journal.Complete()
	}
	return expansion.Results().File(), err
}

// settle sends a call as often as its step allows, and fills in the outcome. sent is its number among those that are sent.
// The error says why no more calls can be sent.
func (r *Runner) settle(ctx context.Context, sent int, o *Outcome) (err error) {
	step, start := o.Call.Step, time.Now()
	for o.Status == "" {
		err = r.attempt(ctx, sent, o)
		switch {
		case o.Status == OK:
		case ctx.Err() != nil:
			o.Status, o.Error, err = Interrupted, "stopped at this call, which the server may have made or not", nil
		case err != nil:
			o.Status = Failed
		case o.Attempts <= step.Retries:
			select {
			case <-time.After(step.RetryDelay):
			case <-ctx.Done():
				o.Status, o.Error = Interrupted, "stopped before another attempt; the last one gave: "+o.Error
			}
		case skipsFailure(o.Call):
			o.Status = Skipped
		default:
			o.Status = Failed
		}
	}
	o.Duration = time.Since(start)
	return err
}

func skipsFailure(call *flow.Call) bool {
	return call.Step.OnFailure == workflow.Skip || call.Frame.SkipsFailures()
}

// attempt sends a call once. It sets the status OK, or else the outcome's error.
func (r *Runner) attempt(ctx context.Context, sent int, o *Outcome) error {
	if r.Server.ToolsHaveChanged() {
		_ = r.Server.ListTools(ctx) // a new tool may want its arguments in headers too; if this fails, the call shows why
	}
	if ctx.Err() != nil {
		return nil //nolint:nilerr // The caller sees the interruption itself.
	}
	tool, params := o.Call.Tool(), o.Call.Params()
	if err := r.Journal.Sending(sent, tool, params); err != nil {
		o.Error = "not sent, because the journal cannot be written"
		return err
	}
	o.Attempts++
	answer := r.call(ctx, tool, params, cmp.Or(o.Call.Step.Timeout, r.Timeout))
	o.Result, o.Attachments, o.Error = answer.Result, answer.Attachments, answer.Error
	if answer.Status == journal.Succeeded {
		o.Status = OK
	}
	err := r.Journal.Ended(sent, answer)
	if r.Server.IsLost() {
		o.Error = "the server is gone"
		return errors.Join(errors.New(answer.Error), err)
	}
	return err
}

// call makes one call, and says how it has ended.
func (r *Runner) call(ctx context.Context, tool string, params value.Value, timeout time.Duration) journal.Call {
	if timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, timeout, fmt.Errorf("no answer in %s; the server may still make the call", timeout))
		defer cancel()
	}
	reply, failure := r.Server.Call(ctx, tool, params)
	switch {
	case failure == nil:
		return r.judge(reply)
	case failure.Unanswered:
		return journal.Call{Status: journal.Unanswered, Error: failure.Message}
	}
	return journal.Call{Status: journal.Failed, Error: cmp.Or(failure.Message, noReason)}
}

const noReason = "the server gave no reason"

func (r *Runner) judge(reply *client.Reply) journal.Call {
	result := reply.Result()
	var verdict blender.Verdict
	if blender.IsServer(r.Server.Name) {
		if r.blenderJudge == nil {
			r.blenderJudge = blender.NewJudge()
		}
		verdict = r.blenderJudge.Read(result)
	}
	if verdict.HasRouterSteps && !r.hasSeenRouter && r.Warn != nil {
		r.hasSeenRouter = true
		r.Warn(blender.RouterWarning)
	}
	failed := journal.Call{Status: journal.Failed, Attachments: reply.Attachments}
	switch {
	case reply.IsError || r.ErrorPattern != nil && r.ErrorPattern.MatchString(reply.Text):
		failed.Error = cmp.Or(reply.Text, workflow.AsText(result), noReason)
	case verdict.Failure != "":
		failed.Error = verdict.Failure
	default:
		return journal.Call{Status: journal.Succeeded, Result: result, Attachments: reply.Attachments}
	}
	failed.Error = r.Server.Redact(failed.Error)
	return failed
}
