package serve

import (
	"context"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"wfc/internal/diag"
	"wfc/internal/mcp/run"
)

// call answers one request. The error is the context's.
func (s *Server) call(ctx context.Context, e *entry, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	a := new(answer)
	if e.isBroken() {
		a.problem = "The file of this workflow has an error, so no arguments will help.\n" + explain(e.problems)
		return s.result(a, e, request), nil
	}
	asked, problem := readArguments(e.job, s.Upstream != nil, request.Params.Arguments)
	job := asked.job
	switch {
	case problem != "":
		a.problem = problem
	case s.Upstream == nil:
		a.listCalls(ctx, job, &a.diagnostics)
	default:
		job = s.Upstream.run(ctx, asked, a, progressOf(ctx, request))
	}
	switch {
	case ctx.Err() != nil && a.succeeded > 0:
		s.Warn(fmt.Sprintf("%s was stopped after %s, since the client cancelled it or left", e.name, diag.Count(a.succeeded, "call")))
	case a.hasFailed() || !a.usesBlender || a.whyNoModel != "":
	case a.hasRouterOn:
		a.whyNoModel = "the server's router is on and may have changed the calls, so what has been built cannot be shown"
	default:
		a.addModel(ctx, job, !s.NoPicture)
	}
	return s.result(a, e, request), context.Cause(ctx)
}

// progressOf returns the function that tells the client of each call, if it has asked for that. total is -1 if it is not known.
func progressOf(ctx context.Context, request *mcp.CallToolRequest) func(o *run.Outcome, total int) {
	token := request.Params.GetProgressToken()
	return func(o *run.Outcome, total int) {
		if token != nil {
			progress := &mcp.ProgressNotificationParams{
				ProgressToken: token, Progress: float64(o.Number), Total: float64(max(total, 0)), Message: o.Call.Tool(),
			}
			_ = request.Session.NotifyProgress(ctx, progress) // if the client is gone, the context ends too
		}
	}
}
