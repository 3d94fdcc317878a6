// Package eval is the evaluation stage: it decides each step's condition, works
// out its arguments, and applies its effect on the scene and the state.
package eval

import (
	"cmp"
	"iter"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// Calls yields the call of each step whose condition holds. A step with a fault
// is reported and passed over, so that one run finds all independent faults.
func Calls(steps iter.Seq[*flow.Filled]) iter.Seq[flow.Call] {
	return func(yield func(flow.Call) bool) {
		for step := range steps {
			holds, ok := step.Scope.Decide(step.Step, step.Leaves)
			switch {
			case !ok && step.Scope.World().FailedDependency() == "":
				step.Scope.MarkFailed(step.Step)
			case ok && !holds:
			case step.Step.Kind == workflow.KindSet:
				store(step)
			default:
				if call, ok := makeCall(step); ok && admit(&call) && !yield(call) {
					return
				}
			}
		}
	}
}

// store evaluates all of a set's values before it stores any.
func store(step *flow.Filled) {
	values := step.Step.Params
	variables := make([]*expr.Variable, len(values.Items))
	for i, n := range values.Items {
		if variable, ok := step.Scope.Define(n, step.Leaves, expr.FromSet); ok {
			variables[i] = &variable
		}
	}
	for i, name := range values.Keys.Names() {
		step.Scope.Store(name, variables[i])
	}
}

func makeCall(step *flow.Filled) (flow.Call, bool) {
	s, call := step.Scope, flow.Call{Unrolled: step.Unrolled}
	tool, toolOK := s.Eval(step.Step.Tool, step.Leaves)
	call.Tool = tool.AsString()
	if toolOK && call.Tool == "" {
		s.Report(diag.Errorf(diag.BadValue, step.Step.Tool.At, "the tool's name is empty"))
	}
	params, paramsOK := s.Eval(step.Step.Params, step.Leaves)
	call.Params = params
	fieldsOK := true
	if step.Step.Fields != nil {
		call.Fields, fieldsOK = s.Eval(step.Step.Fields, step.Leaves)
	}
	s.World().Apply(call.Tool, call.Params) // even for a failed call, so that later conditions raise no false errors
	if (call.Tool == "" || !paramsOK || !fieldsOK) && s.World().FailedDependency() == "" {
		s.MarkFailed(step.Step)
		return call, false
	}
	if s.IsQualified() && (step.Step.ID != nil || step.Step.DependsOn != nil) {
		call.Fields = qualifyIDs(call.Fields, s)
	}
	return call, true
}

// admit marks a call whose dependency has failed. A replay leaves it out, since the run did not send it.
func admit(call *flow.Call) bool {
	results := &call.Scope.World().Results
	if results.HasFailures() {
		call.FailedDependency = cmp.Or(call.Scope.World().FailedDependency(), results.FirstFailed(call.DependsOn()))
	}
	if !results.IsReplay() {
		return true
	}
	results.Replay(call.Finished())
	return call.FailedDependency == ""
}

func qualifyIDs(fields value.Value, s *scope.Scope) value.Value {
	var qualified value.MapBuilder
	for key, field := range fields.Entries() {
		switch key {
		case "id":
			field = value.String(s.Qualify(field.AsString()))
		case "depends_on":
			field = value.Strings(s.QualifyAll(field))
		}
		qualified.Add(key, field)
	}
	return qualified.Map()
}
