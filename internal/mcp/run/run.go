// Package run sends a workflow's calls to an MCP server.
package run

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"time"

	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/lang/workflow"
	"wfc/internal/mcp/client"
	"wfc/internal/value"
)

// Runner sends the calls of a workflow to a server.
type Runner struct {
	Server       *client.Server
	ErrorPattern *regexp.Regexp // text that means failure; may be nil
	// SkipToolChecks sends calls even if the server's list of tools does not allow them.
	SkipToolChecks bool
	// Begin is called once all checks have passed, with a reason for each tool that could not be checked.
	Begin func(unchecked []string)
	// Report sees each call as it ends. An error from it ends the run.
	Report func(*Outcome) error
}

// Run checks a plan against the server's tools, and then sends its calls until one fails,
// the workflow has an error, or ctx ends. The first two go to diagnostics. It returns the
// content of a results file, also after a failure, or null if no call could be sent.
// The error is about the server, or from Report.
func (r *Runner) Run(ctx context.Context, plan *Plan, diagnostics *diag.List) (recorded value.Value, err error) {
	var unchecked []string
	if !r.SkipToolChecks {
		if unchecked, err = plan.checkTools(ctx, r.Server.Tools, diagnostics); err != nil || diagnostics.Failed() {
			return recorded, err
		}
	}
	r.Begin(unchecked)
	job := plan.job
	job.Inputs.IsRun = true
	expansion := job.Expand(ctx, compile.Taps{}, diagnostics)
	number := 0
	for call := range expansion.Calls() {
		if diagnostics.Failed() {
			break
		}
		number++
		outcome := Outcome{Number: number, Call: &call}
		err = r.settle(ctx, &outcome)
		if outcome.Status != Interrupted {
			expansion.Results().Record(call.Finished(), outcome.Result, outcome.Status != OK)
		}
		if outcome.Status == Failed || outcome.Status == Interrupted {
			call.Frame.Report(diagnostics, diag.Errorf(diag.CallFailed, call.Step.At, "call %d, %s: %s", number, outcome.Status, outcome.Error))
		}
		if err = errors.Join(err, r.Report(&outcome)); err != nil || diagnostics.Failed() {
			break
		}
	}
	return expansion.Results().File(), err
}

// settle sends a call as often as its step allows, and fills in the outcome.
func (r *Runner) settle(ctx context.Context, o *Outcome) (lost error) {
	step, start := o.Call.Step, time.Now()
	if o.Call.FailedDependency != "" {
		o.Status, o.Error = Skipped, fmt.Sprintf("not sent, because %q failed", o.Call.FailedDependency)
	}
	for o.Status == "" {
		lost = r.attempt(ctx, o)
		switch {
		case o.Status == OK:
		case ctx.Err() != nil:
			o.Status, o.Error, lost = Interrupted, "stopped at this call, which the server may have made or not", nil
		case lost != nil:
			o.Status, o.Error = Failed, "the server is gone"
		case o.Attempts <= step.Retries:
			select {
			case <-time.After(step.RetryDelay):
			case <-ctx.Done():
			}
		case step.OnFailure == workflow.Skip:
			o.Status = Skipped
		default:
			o.Status = Failed
		}
	}
	o.Duration = time.Since(start)
	if o.Status != OK {
		o.Result = new(value.MapBuilder).Add("error", value.String(o.Error)).Map()
	}
	return lost
}

// attempt sends a call once. It sets the status OK, or else the error. It returns an error only if the connection is lost.
func (r *Runner) attempt(ctx context.Context, o *Outcome) error {
	if ctx.Err() != nil {
		return nil // the caller sees the interruption itself
	}
	if timeout := o.Call.Step.Timeout; timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, timeout)
		defer cancel()
	}
	o.Attempts++
	reply, err := r.Server.Call(ctx, o.Call.Tool(), o.Call.Params())
	switch _, isLost := errors.AsType[client.LostError](err); {
	case isLost:
		return err
	case errors.Is(err, client.ErrNoAnswer):
		o.Error = fmt.Sprintf("no answer in %s; the server may still make the call", o.Call.Step.Timeout)
	case err != nil:
		o.Error = err.Error()
	default:
		r.judge(reply, o)
	}
	return nil
}

func (r *Runner) judge(reply *client.Reply, o *Outcome) {
	o.Attachments = reply.Attachments
	switch {
	case !reply.IsError && (r.ErrorPattern == nil || !r.ErrorPattern.MatchString(reply.Text)):
		o.Status, o.Result = OK, reply.Result()
	case reply.IsEmpty():
		o.Error = "the server gave no reason"
	case reply.Text == "":
		o.Error = reply.Result().String()
	default:
		o.Error = reply.Text
	}
}
