package run

import (
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/expr"
	"wfc/internal/toolset"
	"wfc/internal/workflow"
)

// Check finds the faults that can be known before the first call, by expanding the
// workflow without results. tools may be nil. It returns the number of calls, or
// -1 if that depends on results.
func Check(w *workflow.Workflow, inputs compile.Inputs, tools *toolset.Set, messages *diag.List) (calls int) {
	inputs.Results, inputs.HasResults = nil, false
	var rehearsal diag.List
	expansion := compile.Start(w, inputs, compile.Taps{}, &rehearsal)
	for call := range expansion.Calls() {
		if calls++; tools != nil {
			for _, fault := range tools.CheckCall(call.Step, call.Tool, call.Params) {
				call.Scope.ReportTo(messages, fault)
			}
		}
	}
	for _, m := range rehearsal.Sorted() {
		if m.Rule == diag.NoResults {
			calls = -1
		} else {
			messages.Add(m)
		}
	}
	if calls < 0 {
		checkText(expansion, inputs, tools, messages)
	}
	return calls
}

// checkText stands in for the steps that results will steer: it reads every branch that adaptation keeps.
func checkText(expansion *compile.Expansion, inputs compile.Inputs, tools *toolset.Set, messages *diag.List) {
	top, kept := expansion.Top, map[*workflow.Step]bool{}
	for step := range inputs.Kept(top.Workflow.Steps) {
		if kept[step] = true; tools != nil {
			for _, fault := range tools.CheckStep(step) {
				messages.Add(fault)
			}
		}
	}
	for site := range top.Workflow.Sites() {
		for read := range site.FreeReads() {
			if !kept[site.Step] || read.Certainty != expr.Named || expr.IsPrefix(read.Name) || messages.Has(diag.UnknownName, read.Range()) {
				continue
			}
			if variable, fault := top.Lookup(read.Name, expr.AsGiven); variable == nil && fault == nil {
				messages.Add(expr.Unknown(top, "", read.Name).Place(read.Range()))
			}
		}
	}
}
