// Package run sends a workflow's calls to an MCP server.
package run

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/value"
	"wfc/internal/workflow"
)

// CallFailed is the rule of the message about a call that ended a run.
const CallFailed diag.Rule = "call-failed"

// Runner sends the calls of one workflow.
type Runner struct {
	Server       *Server
	ErrorPattern *regexp.Regexp // text that means failure; may be nil
	// Report sees each call as it ends. An error from it ends the run.
	Report func(*Outcome) error

	failed map[string]bool // the ids under which a call has failed
}

// Run sends calls until one fails, the workflow has a fault, or ctx ends. Both
// of the first go to messages. It returns the results of the calls with an id,
// also after a failure. The error is about the server, or from Report.
func (r *Runner) Run(ctx context.Context, w *workflow.Workflow, inputs compile.Inputs, messages *diag.List) (recorded value.Value, err error) {
	r.failed, inputs.HasResults = map[string]bool{}, true
	expansion := compile.Start(w, inputs, compile.Taps{}, messages)
	results := &expansion.Top.World().Results
	results.Live = true
	number := 0
	for call := range expansion.Calls() {
		if messages.Failed() {
			break
		}
		number++
		outcome := Outcome{Number: number, Call: &call}
		err = r.settle(ctx, &outcome)
		if id := call.ID(); id != "" && outcome.Status != Interrupted {
			results.Record(id, call.Gathers(), outcome.Result)
		}
		if outcome.Status == Failed || outcome.Status == Interrupted {
			call.Scope.Report(diag.Errorf(CallFailed, call.Step.At, "call %d, %s: %s", number, outcome.Status, outcome.Error))
		}
		if err = errors.Join(err, r.Report(&outcome)); err != nil || messages.Failed() {
			break
		}
	}
	return results.Recorded(), err
}

// settle sends a call as often as its step allows, and fills in the outcome.
func (r *Runner) settle(ctx context.Context, o *Outcome) (lost error) {
	step, start := o.Call.Step, time.Now()
	needs := o.Call.DependsOn()
	if i := slices.IndexFunc(needs, func(id string) bool { return r.failed[id] }); i >= 0 {
		o.Status, o.Error = Skipped, fmt.Sprintf("not sent, because %q failed", needs[i])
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
	if o.Duration = time.Since(start); o.Status != OK {
		o.Result = new(value.MapBuilder).Add("error", value.String(o.Error)).Map()
		for _, id := range o.Call.IDs() {
			r.failed[id] = true
		}
	}
	return lost
}

// attempt sends a call once. It sets the status OK, or else the error. It returns an error only if the connection is lost.
func (r *Runner) attempt(ctx context.Context, o *Outcome) error {
	if ctx.Err() != nil {
		return nil //nolint:nilerr // The caller sees the interruption itself.
	}
	if timeout := o.Call.Step.Timeout; timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, timeout)
		defer cancel()
	}
	o.Attempts++
	reply, err := r.Server.call(ctx, o.Call)
	switch refused, isAnswer := refusal(err); {
	case isAnswer:
		o.Error = refused
	case err != nil && ctx.Err() != nil:
		o.Error = fmt.Sprintf("no answer in %s; the server may still make the call", o.Call.Step.Timeout)
	case err != nil:
		return r.Server.explain("lost the server", err)
	default:
		o.Error, o.Attachments = readContent(reply)
		if text := o.Error; !reply.IsError && (r.ErrorPattern == nil || !r.ErrorPattern.MatchString(text)) {
			o.Status, o.Error, o.Result = OK, "", resultOf(reply, text)
		}
	}
	return nil
}
