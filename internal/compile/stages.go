package compile

import (
	"context"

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
func (j Job) Dump(ctx context.Context, stage Stage, diagnostics *diag.List) (value.Value, error) {
	var items []value.Value
	var taps Taps
	switch stage {
	case StageParse:
		return j.Workflow.Describe(), nil
	case StageExpand:
		taps.Unrolled = func(step *flow.Unrolled) {
			items = append(items, dumpStep(step, (*workflow.Node).Written))
		}
	case StageInterpolate:
		taps.Filled = func(step *flow.Filled) {
			items = append(items, dumpStep(step.Unrolled, func(n *workflow.Node) value.Value { return dumpFilled(step, n) }))
		}
	}
	expansion := j.Expand(ctx, taps, diagnostics)
	var live flow.LiveValues
	for call := range expansion.Calls() {
		if stage != StageExpand && !live.KeepCall(&call, diagnostics) {
			break
		}
		if stage == StageEval {
			items = append(items, dumpPlace(call.Step, call.Stack).Add("call", call.Value()).Map())
		}
	}
	return value.List(items...), expansion.Err()
}

func dumpPlace(step *workflow.Step, stack *flow.Stack) *value.MapBuilder {
	entry := new(value.MapBuilder).Add("at", value.String(stack.Locate(step.At).FileLine()))
	if iteration := stack.Iteration(); iteration != "" {
		entry.Add("iteration", value.String(iteration))
	}
	return entry
}

func dumpStep(step *flow.Unrolled, show func(*workflow.Node) value.Value) value.Value {
	var body value.MapBuilder
	step.Step.DescribeBody(&body, show)
	entry := dumpPlace(step.Step, step.Stack)
	if step.Step.At.IsBuiltIn() {
		entry.Add("shape", value.String(step.Scope.Workflow.Name))
	}
	if step.Frame != nil {
		entry.Add("frame", step.Frame.Describe())
	}
	return entry.Add("step", body.Map()).Map()
}

func dumpFilled(step *flow.Filled, n *workflow.Node) value.Value {
	return n.Map(func(leaf *workflow.Node) value.Value {
		if filled := &step.Leaves[leaf.Leaf-1]; filled.Error == nil && (n != step.Step.Condition || step.Decision == flow.Undecided) {
			return filled.Show()
		}
		return leaf.Written()
	})
}
