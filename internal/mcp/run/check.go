package run

import (
	"context"
	"fmt"
	"slices"

	"wfc/internal/analysis/toolset"
	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// Check holds a plan to what is known of the server. If diagnostics then hold an error, the plan must not be sent.
// The notes say what could not be checked. The error is about the server.
func (r *Runner) Check(ctx context.Context, plan *Plan, diagnostics *diag.List) (notes []string, err error) {
	if blender.IsServer(r.Server.Name) {
		plan.warnOfFailingCalls(ctx, diagnostics)
	}
	if r.SkipToolChecks {
		return nil, context.Cause(ctx)
	}
	c, err := r.checkTools(ctx, plan, r.Server.ToolsHaveChanged())
	// Over HTTP, the news of a change may have gone to a stream that nobody has opened.
	if err == nil && c.found.Failed() && r.Server.MayChangeTools {
		c, err = r.checkTools(ctx, plan, true)
	}
	if err != nil {
		return nil, err
	}
	for _, diagnostic := range c.found.All() {
		diagnostics.Add(diagnostic)
	}
	return append(c.notes, c.Unchecked()...), context.Cause(ctx)
}

// warnOfFailingCalls gives only warnings, since the real scene may hold what the model lacks.
func (p *Plan) warnOfFailingCalls(ctx context.Context, diagnostics *diag.List) {
	expansion, _ := p.rehearse(ctx)
	model := expansion.Model(blender.Names)
	for call := range expansion.Calls() {
		for _, notice := range model.Notices {
			if notice.Kind == blender.Refused || notice.Kind == blender.GoneObject {
				call.Frame.Report(diagnostics, notice.Diagnostic)
			}
		}
	}
}

// toolCheck is one comparison of a plan with a list of tools.
type toolCheck struct {
	*toolset.Set
	runner *Runner
	found  diag.List
	notes  []string
	// dependent holds the steps that wait for another, which may be what makes the server add their tool.
	dependent map[*workflow.Step]bool
}

func (r *Runner) checkTools(ctx context.Context, plan *Plan, listsAgain bool) (*toolCheck, error) {
	tools, err := r.toolset(ctx, listsAgain)
	if err != nil {
		return nil, fmt.Errorf("cannot use the server's list of tools: %w", err)
	}
	c, job := &toolCheck{Set: tools, runner: r, dependent: map[*workflow.Step]bool{}}, plan.job
	kept := slices.Collect(job.Inputs.Kept(job.Workflow.Steps))
	for _, step := range kept {
		if step.DependsOn != nil && !c.dependent[step] {
			for inner := range job.Inputs.Kept([]*workflow.Step{step}) {
				c.dependent[inner] = true
			}
		}
	}
	expansion, _ := plan.rehearse(ctx)
	for call := range expansion.Calls() {
		for _, diagnostic := range c.sift(call.Step, call.Tool(), c.CheckCall(call.Step, call.Tool(), call.Params())) {
			call.Frame.Report(&c.found, diagnostic)
		}
	}
	if plan.Calls < 0 {
		c.checkBranches(job.Workflow, kept)
	}
	return c, nil
}

// checkBranches stands in for the calls that results will steer.
func (c *toolCheck) checkBranches(top *workflow.Workflow, kept []*workflow.Step) {
	isKept := map[*workflow.Step]bool{nil: true} // a computed parameter is in no step
	for _, step := range kept {
		isKept[step] = true
		if step.Tool == nil {
			continue
		}
		for _, diagnostic := range c.sift(step, step.Tool.Value.AsString(), c.CheckStep(step)) {
			c.found.Add(diagnostic)
		}
	}
	for _, file := range top.Files() {
		sites := slices.DeleteFunc(slices.Collect(file.Sites()), func(site *workflow.Site) bool { return !isKept[site.Step] })
		for _, diagnostic := range c.CheckResults(file, slices.Values(sites)) {
			c.found.Add(diagnostic)
		}
	}
}

// sift adds advice to the error for a tool that is not listed, or makes it a note if the tool may be there in time.
func (c *toolCheck) sift(step *workflow.Step, tool string, found []*diag.Diagnostic) []*diag.Diagnostic {
	server := c.runner.Server
	switch {
	case len(found) == 0 || found[0].Rule != diag.UnknownTool:
	case blender.IsServer(server.Name) && !c.Has(blender.ModellingTool):
		found[0].Notef(blender.HiddenToolsAdvice)
	case c.HasOneLike(tool): // a slip of the pen, which the error names
	case server.MayChangeTools && c.dependent[step]:
		if note := "the server has no tool " + value.String(tool).Brief() + " yet, so its calls are not checked"; !slices.Contains(c.notes, note) {
			c.notes = append(c.notes, note)
		}
		return nil
	case server.MayChangeTools:
		found[0].Advise(diag.AllowUnlistedTools)
	}
	return found
}

// toolset keeps its answer for as long as the server's list stays, since building a tool's validators takes time.
func (r *Runner) toolset(ctx context.Context, listsAgain bool) (_ *toolset.Set, err error) {
	if listsAgain {
		err = r.Server.ListTools(ctx)
	}
	if err == nil && (r.tools == nil || !value.Identical(r.listed, r.Server.Tools)) {
		r.listed = r.Server.Tools
		r.tools, err = toolset.New(r.listed, blender.IsServer(r.Server.Name))
	}
	return r.tools, err
}
