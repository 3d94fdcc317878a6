package frame

import (
	"slices"
	"strings"

	"wfc/internal/blender"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
)

// NeededModel says how much of the model a Placer needs for a workflow. Many need none, such as those of plain shapes, and the
// model would take more time and memory than all the rest of their expansion.
func NeededModel(top *workflow.Workflow) (detail blender.Detail, isNeeded bool) {
	if !top.HasFrames {
		return blender.Names, false
	}
	var visit func(steps []*workflow.Step, shapeCaller *workflow.Step)
	visit = func(steps []*workflow.Step, shapeCaller *workflow.Step) {
		for _, step := range steps {
			if shapeCaller == nil || mayBeTaken(step, shapeCaller) {
				own, needsOne := neededBy(step, shapeCaller != nil)
				detail, isNeeded = max(detail, own), isNeeded || needsOne
				visit(step.Steps, shapeCaller)
			}
			visit(step.Else, shapeCaller)
			if step.IsShape() && !step.Broken {
				visit(step.Child.Steps, step)
			}
		}
	}
	for _, file := range top.Files() {
		visit(file.Steps, nil)
	}
	return detail, isNeeded
}

func neededBy(step *workflow.Step, isInShape bool) (detail blender.Detail, isNeeded bool) {
	switch {
	case step.Kind != workflow.KindCall || step.Broken:
		return blender.Names, false
	case !step.Tool.Constant:
		return blender.Names, true
	}
	name, _ := step.Params.Entry("name")
	// Text with placeholders is surely not empty if it does not both start and end with one.
	isText := name.Formula != nil && !name.Formula.Facts().Computed && (!strings.HasPrefix(name.Source(), "{") || !strings.HasSuffix(name.Source(), "}"))
	return blender.FindTool(step.Tool.Value.AsString()).DetailForFrames(isInShape || isText || name.Value.AsString() != "")
}

// mayBeTaken reports false for a step of a shape whose condition reads only parameters that the caller leaves out.
// The shapes are written so that such a condition is false.
func mayBeTaken(step, caller *workflow.Step) bool {
	if step.Condition == nil || caller.Params.Formula != nil {
		return true
	}
	return slices.ContainsFunc(step.Condition.Formula.Facts().Reads, func(read expr.Read) bool {
		return read.Binding.Kind != expr.Parameter || caller.Params.Keys.Index(read.Name) >= 0
	})
}
