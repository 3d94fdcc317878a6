package run

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"time"

	"wfc/internal/blender"
	"wfc/internal/lang/workflow"
	"wfc/internal/mcp/client"
	"wfc/internal/mcp/journal"
	"wfc/internal/value"
)

// answer is how one attempt at a call has ended.
type answer struct {
	journal.Call
	images []client.Image
}

const noReason = "the server gave no reason"

// call makes one call. A reply whose text matches errorPattern, which may be nil, is a failure.
func (r *Runner) call(ctx context.Context, tool string, params value.Value, timeout time.Duration, errorPattern *regexp.Regexp) answer {
	if timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, timeout, fmt.Errorf("no answer in %s; the server may still make the call", timeout))
		defer cancel()
	}
	reply, failure := r.Server.Call(ctx, tool, params)
	switch {
	case failure == nil:
		return answer{r.judge(reply, errorPattern), reply.Images}
	case failure.Unanswered:
		return answer{Call: journal.Call{Status: journal.Unanswered, Error: failure.Message}}
	}
	return answer{Call: r.failed(cmp.Or(failure.Message, noReason))}
}

func (r *Runner) judge(reply *client.Reply, errorPattern *regexp.Regexp) journal.Call {
	result := reply.Result()
	var verdict blender.Verdict
	if r.isBlender() {
		verdict = r.judgeOfBlender().Read(result)
	}
	if verdict.HasRouterSteps && !r.hasSeenRouter && !r.AllowRouter && r.Warn != nil {
		r.Warn(blender.RouterWarning + "; " + blender.RouterAdvice)
	}
	r.hasSeenRouter = r.hasSeenRouter || verdict.HasRouterSteps
	call := journal.Call{Status: journal.Succeeded, Result: result}
	switch {
	case reply.IsError || errorPattern != nil && errorPattern.MatchString(reply.Text):
		call = r.failed(cmp.Or(reply.Text, workflow.AsText(result), noReason))
	case verdict.Failure != "":
		call = r.failed(verdict.Failure)
	}
	call.Attachments = reply.Attachments
	return call
}

// failed takes the server's words for a failure. If they say that it has stopped waiting for Blender, the call has no answer.
func (r *Runner) failed(reason string) journal.Call {
	reason = r.Server.Redact(reason)
	if r.isBlender() && r.judgeOfBlender().IsTimeout(reason) {
		return journal.Call{Status: journal.Unanswered, Error: reason + "; Blender may still make the call"}
	}
	return journal.Call{Status: journal.Failed, Error: reason}
}

func (r *Runner) isBlender() bool { return blender.IsServer(r.Server.Name) }

func (r *Runner) judgeOfBlender() *blender.Judge {
	if r.blenderJudge == nil {
		r.blenderJudge = blender.NewJudge()
	}
	return r.blenderJudge
}
