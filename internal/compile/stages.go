package compile

import (
	"wfc/internal/diag"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// Stage is a stage whose output can be shown.
type Stage string

// The stages before emission.
const (
	StageParse       Stage = "parse"
	StageExpand      Stage = "expand"
	StageInterpolate Stage = "interpolate"
	StageEval        Stage = "eval"
)

// Stages lists the stages' names in order.
func Stages() []string {
	return []string{string(StageParse), string(StageExpand), string(StageInterpolate), string(StageEval)}
}

// Dump returns what leaves a stage. The later stages run too, because a loop
// can depend on the state and the scene that they change.
func Dump(stage Stage, w *workflow.Workflow, inputs Inputs, diagnostics *diag.List) value.Value {
	var items []value.Value
	var taps Taps
	switch stage {
	case StageParse:
		return w.Describe()
	case StageExpand:
		taps.Unrolled = func(step *flow.Unrolled) {
			items = append(items, dumpStep(step, (*workflow.Node).Written))
		}
	case StageInterpolate:
		taps.Filled = func(step *flow.Filled) {
			items = append(items, dumpStep(&step.Unrolled, func(n *workflow.Node) value.Value { return dumpFilled(step, n) }))
		}
	}
	for call := range Start(w, inputs, taps, diagnostics).Calls() {
		if stage == StageEval {
			items = append(items, dumpPlace(&call.Unrolled).Add("call", call.Value()).Map())
		}
	}
	return value.List(items...)
}

func dumpPlace(step *flow.Unrolled) *value.MapBuilder {
	entry := new(value.MapBuilder).Add("at", value.String(step.Step.At.FileLine()))
	if iteration := step.Scope.Iteration(); iteration != "" {
		entry.Add("iteration", value.String(iteration))
	}
	return entry
}

func dumpStep(step *flow.Unrolled, show func(*workflow.Node) value.Value) value.Value {
	var body value.MapBuilder
	step.Step.DescribeBody(&body, show)
	return dumpPlace(step).Add("step", body.Map()).Map()
}

func dumpFilled(step *flow.Filled, n *workflow.Node) value.Value {
	return n.Map(func(leaf *workflow.Node) value.Value {
		if filled := &step.Leaves[leaf.Leaf]; filled.Error == nil {
			return filled.Show()
		}
		return leaf.Written()
	})
}
