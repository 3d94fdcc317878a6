package run

import (
	"context"
	"fmt"
	"slices"

	"wfc/internal/analysis/toolset"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/files"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
	"wfc/internal/resolve"
)

// Plan is a job that has passed every check that needs no server.
type Plan struct {
	// Calls is the number of calls, or -1 if that depends on results.
	Calls int

	job compile.Job
}

// NewPlan finds the errors that can be known before a server is started. If diagnostics
// then hold any, the plan must not be run. The error is the context's.
func NewPlan(ctx context.Context, job compile.Job, diagnostics *diag.List) (*Plan, error) {
	p := &Plan{job: job}
	var err error
	p.Calls, err = p.rehearse(ctx, nil, diagnostics)
	if p.Calls < 0 {
		p.checkNames(diagnostics)
	}
	if !job.Workflow.IsCallList {
		checkIDs(job.Workflow, job.Inputs.Results, diagnostics)
	}
	return p, err
}

// rehearse expands the workflow without results, and counts its calls. tools may be nil.
func (p *Plan) rehearse(ctx context.Context, tools *toolset.Set, diagnostics *diag.List) (calls int, err error) {
	job := p.job
	job.Inputs.Results, job.Inputs.HasResults = nil, false
	var rehearsal diag.List
	expansion := job.Expand(ctx, compile.Taps{}, &rehearsal)
	for call := range expansion.Calls() {
		calls++
		if tools != nil {
			for _, diagnostic := range tools.CheckCall(call.Step, call.Tool(), call.Params()) {
				call.Frame.Report(diagnostics, diagnostic)
			}
		}
	}
	for _, diagnostic := range rehearsal.Sorted() {
		if diagnostic.Rule == diag.NoResults {
			calls = -1
		} else {
			diagnostics.Add(diagnostic)
		}
	}
	return calls, expansion.Err()
}

// checkNames stands in for the steps that results will steer: it reads every branch that adaptation keeps.
func (p *Plan) checkNames(diagnostics *diag.List) {
	kept := map[*workflow.Step]bool{}
	for step := range p.job.Inputs.Kept(p.job.Workflow.Steps) {
		kept[step] = true
	}
	names := p.job.Names(&p.job.Inputs.Prompt)
	for _, file := range p.job.Workflow.Files() {
		for _, reference := range file.References {
			if !kept[reference.Site.Step] || !resolve.NeedsInput(reference) {
				continue
			}
			if diagnostic := names.Check(file, reference); diagnostic != nil && !diagnostics.Has(diagnostic.Rule, diagnostic.At) {
				diagnostics.Add(diagnostic)
			}
		}
	}
}

// checkTools holds the calls to a server's tools/list. It returns a reason for each tool that it could not check.
func (p *Plan) checkTools(ctx context.Context, list []byte, diagnostics *diag.List) (unchecked []string, err error) {
	tools, err := toolset.Read(files.File{Name: "the server's tools", Data: list}, new(diag.List))
	if err != nil {
		return nil, fmt.Errorf("cannot use the server's list of tools: %w", err)
	}
	if _, err := p.rehearse(ctx, tools, diagnostics); err != nil {
		return nil, err
	}
	if p.Calls < 0 {
		for step := range p.job.Inputs.Kept(p.job.Workflow.Steps) {
			for _, diagnostic := range tools.CheckStep(step) {
				diagnostics.Add(diagnostic)
			}
		}
	}
	return tools.Unchecked(), nil
}

// checkIDs finds the results and dependencies of the top file that no step can give.
func checkIDs(w *workflow.Workflow, stored []workflow.Setting, diagnostics *diag.List) {
	var index workflow.IDIndex
	for _, read := range w.References {
		isStored := slices.ContainsFunc(stored, func(s workflow.Setting) bool { return s.Name == read.Member })
		if read.Name == expr.Results && read.Certainty == expr.Named && read.Member != "" && !w.Declares(read.Name) && !isStored && index.Find(w, read.Member) == nil {
			diagnostics.Add(diag.Errorf(diag.BadPath, read.Range(), "no step has the id %q", read.Member).Suggest(read.Member, index.Literals(w)))
		}
	}
	for step := range workflow.All(w.Steps) {
		if step.DependsOn == nil {
			continue
		}
		for _, n := range step.DependsOn.Items {
			if id := n.Value.AsString(); n.Constant && index.Find(w, id) == nil {
				diagnostics.Add(workflow.UnknownDependency(id, n.At, index.Literals(w)))
			}
		}
	}
}
