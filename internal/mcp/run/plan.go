package run

import (
	"context"
	"slices"

	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
	"wfc/internal/mcp/journal"
	"wfc/internal/resolve"
)

// Plan is a job that has passed every check that needs no server.
type Plan struct {
	// Calls is the number of calls, or -1 if that depends on results.
	Calls int

	job compile.Job
	// finished are the first calls, which an earlier run has made.
	finished []journal.Call
}

// NewPlan finds the errors that can be known before a server is started. If diagnostics
// then hold any, the plan must not be run. The error is the context's.
func NewPlan(ctx context.Context, job compile.Job, diagnostics *diag.List) (*Plan, error) {
	p := &Plan{job: job}
	expansion, rehearsal := p.rehearse(ctx)
	for range expansion.Calls() {
		p.Calls++
	}
	for _, diagnostic := range rehearsal.Sorted() {
		if diagnostic.Rule == diag.NoResults {
			p.Calls = -1
		} else {
			diagnostics.Add(diagnostic)
		}
	}
	if p.Calls < 0 {
		p.checkNames(diagnostics)
	}
	if !job.Workflow.IsCallList {
		checkIDs(job.Workflow, job.Inputs.Results, diagnostics)
	}
	return p, expansion.Err()
}

// rehearse returns an expansion without results, and the list for its diagnostics.
func (p *Plan) rehearse(ctx context.Context) (*compile.Expansion, *diag.List) {
	job, diagnostics := p.job, new(diag.List)
	job.Inputs.Results, job.Inputs.HasResults = nil, false
	return job.Expand(ctx, compile.Taps{}, diagnostics), diagnostics
}

// start returns an expansion in whose results the caller records each call.
func (p *Plan) start(ctx context.Context, diagnostics *diag.List) *compile.Expansion {
	job := p.job
	job.Inputs.IsRun = true
	return job.Expand(ctx, compile.Taps{}, diagnostics)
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
