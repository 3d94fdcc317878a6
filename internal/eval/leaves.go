package eval

import (
	"wfc/internal/lang/flow"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// leaves evaluates the leaves of a call. toolOK is false if the error is in the tool's name.
func (e *Evaluator) leaves(filled *flow.Filled, call *flow.Call) (allOK, toolOK bool) {
	step, size := filled.Step, filled.Step.SkeletonSize
	allOK, toolOK = true, true
	for i, leaf := range step.CallLeaves() {
		v, ok := e.node(leaf, filled.Scope, filled.Leaves)
		if !ok {
			allOK, toolOK = false, toolOK && leaf != step.Tool
		}
		call.Values[i] = v
		size.Insert(v)
	}
	if !size.Fits() { // it is only a bound, so that a call need not be built to be measured
		allOK = e.checkSize(step, call.Values) && allOK
	}
	call.Weight = size.Weight()
	return allOK, toolOK
}

// checkSize reports each list and map of a call that is past a limit.
func (e *Evaluator) checkSize(step *workflow.Step, values []value.Value) bool {
	var build func(n *workflow.Node) (value.Value, bool)
	build = func(n *workflow.Node) (value.Value, bool) {
		if n.Constant || n.Leaf > 0 {
			return n.Fill(values), true
		}
		return e.collection(n, build)
	}
	_, fits := build(step.Params)
	if fits && step.Fields != nil {
		_, fits = build(step.Fields)
	}
	return fits
}
