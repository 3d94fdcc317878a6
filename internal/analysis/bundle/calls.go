package bundle

import (
	"slices"

	"wfc/internal/analysis/symbolic/term"
	"wfc/internal/diag"
	"wfc/internal/emit"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/workflow"
	"wfc/internal/limit"
	"wfc/internal/value"
)

// step is one step of the bundle. All of its terms can be written.
type step struct {
	source *workflow.Step
	stack  *flow.Stack
	loop   *loop
	// condition is the builder's True if the step has none.
	condition *term.Term
	// call is the map of tool, params and the other keys.
	call *term.Term
}

// Call implements symbolic.Backend.
func (f *flattener) Call(source *workflow.Step, call *term.Term) {
	emit.WarnOfLostOptions(source, f.Stack, f.diagnostics)
	// A call may be split into several steps, of which at most one runs. So their changes to the scene are recorded only after all of
	// them have been added. The exception is a call whose values read the simulated scene: one step could then change the next step's
	// condition, so split also records the changes after each step.
	first := len(f.steps)
	f.split(source, call, call.Reads&term.Simulated != 0)
	for _, added := range f.steps[first:] {
		f.scene.recordCall(f.Field(added.call, "tool").Value.AsString())
	}
}

// split adds the steps for a call: one if it can be written as it is, and otherwise one for each case.
func (f *flattener) split(source *workflow.Step, call *term.Term, readsScene bool) {
	f.At = source.At
	if f.IsOver() {
		return
	}
	d := &draft{flattener: f, source: source}
	drafted := d.call(f.Simplify(call))
	f.At = source.At
	switch {
	case d.failure != nil:
		f.ReportFailure(d.failure)
	case d.cases == nil:
		f.add(source, drafted)
		if readsScene {
			f.scene.recordCall(d.tool)
		}
	case slices.Contains(d.cases, f.True) || f.Simplify(d.cases[0]) == f.True:
		f.ReportFailure(f.RefuseUnknown("make this call", d.cases[0]))
	default:
		for _, test := range d.cases {
			if f.Simplify(test) != f.False {
				f.Under(test, func() { f.split(source, drafted, readsScene) })
			}
		}
	}
}

func (f *flattener) add(source *workflow.Step, call *term.Term) {
	condition := f.True
	for _, test := range f.Path {
		condition = f.And(condition, test)
	}
	if failure := f.checkScene(condition, true); failure != nil {
		failure.Problem.At = f.sceneCondition(source)
		f.ReportFailure(failure)
		return
	}
	f.steps = append(f.steps, &step{source: source, stack: f.Stack, condition: condition, call: call})
	if f.IsOver() {
		tooMany := f.Refuse(f.Path, "hold more than %s steps", limit.RouterSteps).Problem
		tooMany.Rule = diag.Limit
		f.Report(tooMany.Notef("a loop that cannot stay one is written out for the most that the ranges allow, so narrow those"))
	}
}

// warnOfLostDependencies warns about two things that are lost when blocks and sub-workflows are flattened into calls: on_failure: skip
// on a block, and a depends_on that names the id of a block or sub-workflow step.
func (f *flattener) warnOfLostDependencies() {
	blockIDs := map[string]bool{}
	for _, s := range f.steps {
		for block := range s.stack.Blocks() {
			if id := block.Step.ID; id != nil && id.Constant {
				blockIDs[id.Value.AsString()] = true
			}
			if block.Step.OnFailure == workflow.Skip {
				block.Where.Report(f.diagnostics, diag.Warningf(diag.FlatLoss, block.Step.Syntax.Get("on_failure").At,
					"in a bundle a call that fails here is skipped alone, and the rest of these steps go on"))
			}
		}
		if ids := f.Field(s.call, "depends_on"); ids != nil {
			if i := slices.IndexFunc(ids.Value.Items(), func(id value.Value) bool { return blockIDs[id.AsString()] }); i >= 0 {
				s.stack.Report(f.diagnostics, diag.Warningf(diag.UnknownDependency, s.source.At,
					"in a bundle, no step has the id %s that this one depends on", ids.Value.Items()[i]).
					Notef("write the dependency between the calls themselves"))
			}
		}
	}
}
