package eval

import (
	"wfc/internal/lang/flow"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// invariantCache holds the values in a looped call that are the same in every iteration, such as an argument that reads only parameters.
// It is filled by the first successful call whose condition is true, so nothing is evaluated for a skipped step. It is valid for one
// scope only, so each call of a sub-workflow fills it again.
type invariantCache struct {
	scope  *scope.Scope
	values []value.Value // one for each leaf; null where that is not invariant
	size   value.Size    // of the step's skeleton with these values
}

// largestKept is roughly the bytes that are kept for one step.
const largestKept = 8 << 10

// leaves evaluates the leaves of a call. toolOK is false if the error is in the tool's name.
func (e *Evaluator) leaves(filled *flow.Filled, call *flow.Call) (allOK, toolOK bool) {
	step, values := filled.Step, call.Values
	pending, size := step.CallLeaves(), step.SkeletonSize
	isKept := step.Number < len(e.kept) && e.kept[step.Number].scope == filled.Scope
	if isKept {
		pending, size = step.Varying, e.kept[step.Number].size
		copy(values, e.kept[step.Number].values)
	}
	allOK, toolOK = true, true
	resultReads := e.state.Results.Reads()
	for _, leaf := range pending {
		v, ok := leaf.Value, true // an id may be a constant
		if leaf.Invariant && e.state.KeepInvariants {
			v, ok = e.formula(leaf, filled.Scope, nil)
		} else if !leaf.Constant {
			v, ok = e.formula(leaf, filled.Scope, filled.Leaves)
		}
		if !ok {
			allOK, toolOK = false, toolOK && leaf != step.Tool
		}
		values[leaf.Leaf-1] = v
		size.Insert(v)
	}
	if !size.Fits() { // it is only a bound, so that a call need not be built to be measured
		allOK = e.checkSize(step, values) && allOK
	}
	// A parameter that reads results changes, so a leaf that reads it is no invariant after all.
	if !isKept && allOK && e.state.KeepInvariants && len(step.Varying) < len(values) && resultReads == e.state.Results.Reads() {
		e.keep(step, filled.Scope, values)
	}
	call.Weight = size.Weight()
	return allOK, toolOK
}

func (e *Evaluator) keep(step *workflow.Step, s *scope.Scope, values []value.Value) {
	kept := invariantCache{scope: s, values: make([]value.Value, len(values)), size: step.SkeletonSize}
	for i, leaf := range step.CallLeaves() {
		if leaf.Invariant {
			kept.values[i] = values[i]
			kept.size.Insert(values[i])
		}
	}
	if kept.size.Weight()-step.SkeletonSize.Weight() > largestKept {
		return
	}
	if missing := step.Number + 1 - len(e.kept); missing > 0 {
		e.kept = append(e.kept, make([]invariantCache, missing)...)
	}
	e.kept[step.Number] = kept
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
