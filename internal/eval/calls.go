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

// Calls yields the call of each step whose condition holds.
func (e *Evaluator) Calls(steps iter.Seq[*flow.Filled]) iter.Seq[flow.Call] {
	return func(yield func(flow.Call) bool) {
		for step := range steps {
			holds, ok := e.decide(step.Step, step.Scope, step.Leaves)
			switch {
			case !ok && e.state.FailedDependency == "":
				e.state.MarkFailed(step.Step, step.Scope)
			case ok && !holds:
			case step.Step.Kind == workflow.KindSet:
				e.store(step)
			default:
				if call, isMade := e.call(step); isMade && !yield(call) {
					return
				}
			}
		}
	}
}

// store evaluates all of a set's values before it stores any.
func (e *Evaluator) store(step *flow.Filled) {
	values := step.Step.Params
	variables := make([]*expr.Variable, len(values.Items))
	for i, n := range values.Items {
		if variable, ok := e.define(n, step.Scope, step.Leaves, expr.FromSet); ok {
			variables[i] = &variable
		}
	}
	for i, name := range values.Keys.Names() {
		step.Scope.Store(name, variables[i])
	}
}

// call returns a step's call. One whose dependency has failed is made in spite of
// its errors, since it will not be sent and a run must still report it.
func (e *Evaluator) call(filled *flow.Filled) (call flow.Call, isMade bool) {
	step, s := filled.Step, filled.Scope
	leaves := step.CallLeaves()
	call = flow.Call{Step: step, Values: e.values.Slice(len(leaves)), Frame: filled.Frame}
	isSound, size := true, step.ShapeSize
	if step.Tool.Constant {
		isSound = e.checkTool(step, step.Tool.Value)
	}
	for i, leaf := range leaves {
		v, ok := e.node(leaf, s, filled.Leaves)
		call.Values[i], isSound = v, ok && (leaf != step.Tool || e.checkTool(step, v)) && isSound
		if v.IsCollection() {
			size = size.Around(v.Size())
		} else {
			size.Add(v)
		}
	}
	if !size.Fits() { // it is only a bound, so that the call need not be built to be measured
		isSound = e.checkSize(&call) && isSound
	}
	if s.IDPrefix != "" {
		qualify(step.ID, call.Values, s)
		qualify(step.DependsOn, call.Values, s)
	}
	if isSound || e.state.FailedDependency != "" {
		isMade = e.admit(&call)
	} else {
		e.state.MarkFailed(step, s)
	}
	e.state.Scene.Simulated.Apply(call.Tool(), call.Params, step.At, isMade)
	return call, isMade
}

func (e *Evaluator) checkTool(step *workflow.Step, name value.Value) bool {
	if name.AsString() == "" {
		e.state.Report(diag.Errorf(diag.BadValue, step.Tool.At, "the tool's name is empty"))
	}
	return name.AsString() != ""
}

// checkSize reports each list and map of a call that is past a limit.
func (e *Evaluator) checkSize(call *flow.Call) bool {
	var build func(n *workflow.Node) (value.Value, bool)
	build = func(n *workflow.Node) (value.Value, bool) {
		if n.Constant || n.Leaf > 0 {
			return n.Fill(call.Values), true
		}
		return e.collection(n, build)
	}
	_, fits := build(call.Step.Params)
	if fits && call.Step.Fields != nil {
		_, fits = build(call.Step.Fields)
	}
	return fits
}

// qualify puts a sub-workflow's prefix before the ids at the leaves of a node, which may be nil.
func qualify(n *workflow.Node, values []value.Value, s *scope.Scope) {
	switch {
	case n == nil:
	case n.Leaf == 0:
		for _, item := range n.Items {
			qualify(item, values, s)
		}
	case values[n.Leaf-1].Kind() == value.KindList: // one script gave all of depends_on
		values[n.Leaf-1] = value.Strings(s.Qualify(values[n.Leaf-1]))
	default:
		values[n.Leaf-1] = value.String(s.IDPrefix + values[n.Leaf-1].AsString())
	}
}

// admit marks a call whose dependency has failed. A replay leaves it out, since the run did not send it.
func (e *Evaluator) admit(call *flow.Call) bool {
	results := &e.state.Results
	if results.HasFailures() {
		call.FailedDependency = cmp.Or(e.state.FailedDependency, results.FirstFailed(call.DependsOn()))
	}
	if !results.IsReplay() {
		return true
	}
	results.Replay(call.Finished())
	return call.FailedDependency == ""
}
