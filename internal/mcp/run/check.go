package run

import (
	"slices"

	"wfc/internal/analysis/toolset"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
)

// Check finds the faults that can be known before the first call, by expanding the
// workflow without results. tools may be nil. It returns the number of calls, or
// -1 if that depends on results.
func Check(w *workflow.Workflow, inputs compile.Inputs, tools *toolset.Set, diagnostics *diag.List) (calls int) {
	stored := inputs.Results
	inputs.Results, inputs.HasResults = nil, false
	var rehearsal diag.List
	expansion := compile.Start(w, inputs, compile.Taps{}, &rehearsal)
	for call := range expansion.Calls() {
		calls++
		if tools != nil {
			for _, diagnostic := range tools.CheckCall(call.Step, call.Tool, call.Params) {
				call.Scope.ReportTo(diagnostics, diagnostic)
			}
		}
	}
	for _, m := range rehearsal.Sorted() {
		if m.Rule == diag.NoResults {
			calls = -1
		} else {
			diagnostics.Add(m)
		}
	}
	if calls < 0 {
		checkText(expansion.Top, inputs, tools, diagnostics)
	}
	checkIDs(w, stored, diagnostics)
	return calls
}

// checkText stands in for the steps that results will steer: it reads every branch that adaptation keeps.
func checkText(top *scope.Scope, inputs compile.Inputs, tools *toolset.Set, diagnostics *diag.List) {
	kept, passed := map[*workflow.Step]bool{}, map[string]bool{}
	for step := range inputs.Kept(top.Workflow.Steps) {
		kept[step] = true
		if step.Child != nil {
			for _, name := range step.Params.Keys.Names() {
				passed[name] = true
			}
		}
		if tools != nil {
			for _, diagnostic := range tools.CheckStep(step) {
				diagnostics.Add(diagnostic)
			}
		}
	}
	for _, file := range top.Workflow.Files() {
		isKnown := func(name string) bool {
			variable, diagnostic := top.Member(expr.Scene, name, expr.AsGiven)
			if file == top.Workflow {
				variable, diagnostic = top.Lookup(name, expr.AsGiven)
			}
			return variable != nil || diagnostic != nil || file.Declares(name) || passed[name] || scope.IsBuiltIn(name) || expr.IsPrefix(name)
		}
		for site := range file.Sites() {
			for read := range site.FreeReads() {
				if kept[site.Step] && read.Certainty == expr.Named && !isKnown(read.Name) && !diagnostics.Has(diag.UnknownName, read.Range()) {
					diagnostics.Add(diag.Errorf(diag.UnknownName, read.Range(), "unknown name %q", read.Name).Suggest(read.Name, file.ParameterNames))
				}
			}
		}
	}
}

// checkIDs finds the results and dependencies of the top file that no step can give.
func checkIDs(w *workflow.Workflow, stored []workflow.Setting, diagnostics *diag.List) {
	var index workflow.IDIndex
	for _, read := range w.Reads() {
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
