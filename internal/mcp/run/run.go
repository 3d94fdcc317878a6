// Package run sends a workflow's calls to an MCP server.
package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// CallFailed is the rule of the message about a call that ended a run.
const CallFailed diag.Rule = "call-failed"

// Runner sends the calls of one workflow.
type Runner struct {
	Server       *Server
	ErrorPattern *regexp.Regexp // text that means failure; may be nil
	// Report sees each call as it ends. An error from it ends the run.
	Report func(*Outcome) error
}

// Run sends calls until one fails, the workflow has a fault, or ctx ends. Both
// of the first go to messages. It returns the results of the calls with an id,
// also after a failure. The error is about the server, or from Report.
func (r *Runner) Run(ctx context.Context, w *workflow.Workflow, inputs compile.Inputs, diagnostics *diag.List) (recorded value.Value, err error) {
	inputs.HasResults = true
	expansion := compile.Start(w, inputs, compile.Taps{}, diagnostics)
	results := &expansion.Top.World().Results
	results.Live = true
	number := 0
	for call := range expansion.Calls() {
		if diagnostics.Failed() {
			break
		}
		number++
		outcome := Outcome{Number: number, Call: &call}
		err = r.settle(ctx, &outcome)
		if outcome.Status != Interrupted {
			results.Record(call.Finished(), outcome.Result, outcome.Status != OK)
		}
		if outcome.Status == Failed || outcome.Status == Interrupted {
			call.Scope.ReportTo(diagnostics, diag.Errorf(CallFailed, call.Step.At, "call %d, %s: %s", number, outcome.Status, outcome.Error))
		}
		if err = errors.Join(err, r.Report(&outcome)); err != nil || diagnostics.Failed() {
			break
		}
	}
	return results.File(), err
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
	reply, err := r.Server.call(ctx, o.Call)
	switch refused, isAnswer := refusal(err); {
	case isAnswer:
		o.Error = refused
	case err != nil && ctx.Err() != nil:
		o.Error = fmt.Sprintf("no answer in %s; the server may still make the call", o.Call.Step.Timeout)
	case err != nil && r.Server.isAlive(ctx):
		o.Error = err.Error()
	case err != nil:
		return r.Server.explain("lost the server", err)
	default:
		r.judge(reply, o)
	}
	return nil
}

func (r *Runner) judge(reply *mcp.CallToolResult, o *Outcome) {
	var text string
	text, o.Attachments = readContent(reply)
	switch {
	case !reply.IsError && (r.ErrorPattern == nil || !r.ErrorPattern.MatchString(text)):
		o.Status, o.Result = OK, resultOf(reply, text)
	case text == "" && reply.StructuredContent != nil:
		o.Error = resultOf(reply, text).String()
	default:
		o.Error = cmp.Or(text, "the server gave no reason")
	}
}
