package serve

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"wfc/internal/analysis/preview"
	"wfc/internal/blender"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/workflow"
	"wfc/internal/mcp/run"
	"wfc/internal/value"
)

// agentWording is for a caller that can change nothing but the arguments.
func agentWording() diag.Wording {
	return diag.Wording{
		diag.GiveParameter:      "give the argument %[1]s",
		diag.GiveMeasure:        "this workflow works on the active object, and no scene with one is known",
		diag.GiveDimensions:     "this workflow works on the active object, and no scene with one is known",
		diag.GiveResults:        "this workflow can only be run, and there is no server to run it on",
		diag.RaiseMaxSteps:      "ask for less",
		diag.AllowUnlistedTools: "no other arguments will help",
	}
}

// answer is the result of a call, while it is put together.
type answer struct {
	diagnostics diag.List
	// problem is set if the call has failed for a reason that has no place in a file.
	problem string
	data    value.MapBuilder
	picture []byte
	// usesBlender is set once a call to one of Blender's tools has been seen.
	usesBlender bool
	succeeded   int            // the calls that the upstream server has made
	skipped     *workflow.Step // the first whose call to one of Blender's tools was skipped
}

// call answers one request. The error is the context's.
func (s *Server) call(ctx context.Context, e *entry, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	a := new(answer)
	if e.isBroken() {
		a.problem = "The file of this workflow has an error, so no arguments will help.\n" + explain(e.problems)
		return a.result(), nil
	}
	job, problem := withArguments(e.job, request.Params.Arguments)
	switch {
	case problem != "":
		a.problem = problem
	case s.Upstream == nil:
		a.listCalls(ctx, job)
	default:
		job = s.Upstream.run(ctx, job, a, progressOf(ctx, request))
	}
	switch {
	case ctx.Err() != nil && a.succeeded > 0:
		s.Warn(fmt.Sprintf("%s was stopped after %s, since the client cancelled it or left", e.name, diag.Count(a.succeeded, "call")))
	case a.hasFailed() || !a.usesBlender:
	case a.skipped != nil:
		a.diagnostics.Add(diag.Warningf(diag.CallFailed, a.skipped.At, "a call failed and was skipped, so what has been built cannot be shown"))
	default:
		a.addModel(ctx, job, !s.NoPicture)
	}
	return a.result(), context.Cause(ctx)
}

// withArguments gives a job the arguments of a request, or says what is wrong with their names. The expansion checks their values.
func withArguments(job compile.Job, raw json.RawMessage) (_ compile.Job, problem string) {
	var given value.Value
	if len(raw) > 0 {
		var err error
		if given, err = value.FromJSON(string(raw)); err != nil {
			return job, "The arguments cannot be used: " + err.Error()
		}
	}
	if !given.IsNull() && given.Kind() != value.KindMap {
		return job, "The arguments must be an object, not " + given.Brief()
	}
	var names, problems []string
	for _, p := range offered(job.Workflow) {
		names = append(names, p.Name)
	}
	var arguments []compile.Argument
	for name, v := range given.Entries() {
		switch {
		case !slices.Contains(names, name):
			problems = append(problems, unknownArgument(name, names))
		case !v.IsNull(): // agents write null for what they leave out
			arguments = append(arguments, compile.Value(name, v))
		}
	}
	job.Inputs = job.Inputs.With(arguments...)
	return job, strings.Join(problems, "\n")
}

func unknownArgument(name string, names []string) string {
	problem := fmt.Sprintf("There is no argument %s; ", value.String(name).Brief())
	if names == nil {
		return problem + "this tool takes none"
	}
	if suggestion := diag.DidYouMean(name, names); suggestion != "" {
		return problem + suggestion
	}
	return problem + "the arguments are " + strings.Join(names, ", ")
}

// progressOf returns the function that tells the client of each call, if it has asked for that. total is -1 if it is not known.
func progressOf(ctx context.Context, request *mcp.CallToolRequest) func(o *run.Outcome, total int) {
	token := request.Params.GetProgressToken()
	return func(o *run.Outcome, total int) {
		if token != nil {
			progress := &mcp.ProgressNotificationParams{ProgressToken: token, Progress: float64(o.Number), Total: float64(max(total, 0)), Message: o.Call.Tool()}
			_ = request.Session.NotifyProgress(ctx, progress) // if the client is gone, the context ends too
		}
	}
}

func (a *answer) hasFailed() bool { return a.problem != "" || a.diagnostics.Failed() }

func (a *answer) listCalls(ctx context.Context, job compile.Job) {
	var calls []value.Value
	var live flow.LiveValues
	for call := range job.Expand(ctx, compile.Taps{}, &a.diagnostics).Calls() {
		if !live.KeepCall(&call, &a.diagnostics) {
			break
		}
		calls, a.usesBlender = append(calls, call.Value()), a.usesBlender || blender.IsTool(call.Tool())
	}
	if !a.hasFailed() {
		a.data.Add("calls", value.List(calls...))
	}
}

// addModel shows what the calls build. What the model cannot follow is no reason to fail the call.
func (a *answer) addModel(ctx context.Context, job compile.Job, withPicture bool) {
	const mostObjects, width, height = 200, 640, 480
	var diagnostics diag.List
	scene, _ := preview.Build(ctx, job, &diagnostics)
	for _, d := range diagnostics.Sorted() {
		if !d.LacksInput && !a.diagnostics.Has(d.Rule, d.At) && (scene == nil || len(scene.Shapes) > 0) {
			d.Severity = diag.Warning
			a.diagnostics.Add(d)
		}
	}
	if scene == nil || len(scene.Shapes) == 0 {
		return
	}
	objects, more := scene.Sizes(mostObjects)
	a.data.Add("objects", objects)
	if more > 0 {
		a.data.Add("more_objects", value.Int(int64(more)))
	}
	if withPicture {
		if picture, err := scene.PNG(preview.Views("iso"), width, height); err == nil {
			a.picture = picture
		}
	}
}

func (a *answer) result() *mcp.CallToolResult {
	result := &mcp.CallToolResult{IsError: a.hasFailed()}
	var errors, warnings []*diag.Diagnostic
	for _, d := range a.diagnostics.Sorted() {
		if d.Severity == diag.Error {
			errors = append(errors, d)
		} else {
			warnings = append(warnings, d)
		}
	}
	if result.IsError {
		result.Content = append(result.Content, &mcp.TextContent{Text: strings.TrimSpace(explain(errors) + a.problem)})
	} else if warnings != nil {
		a.data.Add("warnings", value.Strings(strings.Split(strings.TrimSpace(explain(warnings)), "\n")))
	}
	if data := a.data.Map(); data.Len() > 0 {
		text := value.AppendJSON(nil, data)
		result.StructuredContent = json.RawMessage(text)
		result.Content = append(result.Content, &mcp.TextContent{Text: string(text)}) // for the clients that show only text
	}
	if a.picture != nil {
		result.Content = append(result.Content, &mcp.ImageContent{MIMEType: "image/png", Data: a.picture})
	}
	return result
}

// explain gives a line for each diagnostic. The agent cannot see the file, so the words come first and the place last.
func explain(diagnostics []*diag.Diagnostic) string {
	var out strings.Builder
	for _, d := range agentWording().Apply(cloneAll(diagnostics)) {
		fmt.Fprintf(&out, "%s (%s)\n", strings.Join(append([]string{d.Text}, d.Details()...), "; "), d.At.FileLine())
	}
	return out.String()
}
