package resolve

import (
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// prepareLeaves numbers a call, set or check step and collects its leaves, which are the values that can differ each time the step runs.
func (f *file) prepareLeaves(step *workflow.Step) {
	step.Number = f.stepCount
	f.stepCount++
	findLeaves(step, f.isSubWorkflow())
	for _, leaf := range step.CallLeaves() {
		if leaf.Invariant == 0 {
			step.Varying = append(step.Varying, leaf)
		}
	}
}

func (f *file) isSubWorkflow() bool { return f.Callers != nil || f.IsInline() }

// findLeaves splits a call, a set or a check into its leaves and the skeleton around them.
func findLeaves(step *workflow.Step, inSubWorkflow bool) {
	var visit func(n *workflow.Node, isID bool) (varies bool)
	visit = func(n *workflow.Node, isID bool) (varies bool) {
		isID = isID || inSubWorkflow && step.Kind == workflow.KindCall && (n == step.ID || n == step.DependsOn)
		if n.Formula != nil || isID && !n.Value.IsCollection() && n.Items == nil {
			step.Leaves = append(step.Leaves, n)
			n.Leaf = len(step.Leaves)
			return true
		}
		if n.Constant && !isID && n != step.Fields {
			return false
		}
		for _, item := range n.Items {
			varies = visit(item, isID) || varies
		}
		n.Constant = n.Constant && !varies
		return varies
	}
	for _, node := range []*workflow.Node{step.Tool, step.Params, step.Fields, step.Check, step.Message, step.Condition} {
		if node != nil {
			visit(node, false)
			step.SkeletonSize = step.SkeletonSize.Around(skeletonSize(node))
		}
	}
}

// skeletonSize returns an upper bound on the size of a node's fixed content: its keys, constants and nesting. The values of its leaves are
// not counted, because evaluation adds them for each call.
func skeletonSize(n *workflow.Node) (size value.Size) {
	if n.Constant {
		return n.Value.Size()
	}
	for i, item := range n.Items {
		key := ""
		if n.Keys != nil {
			key = n.Keys.Names()[i]
		}
		size.Add(value.String(key))
		size = size.Beside(skeletonSize(item))
	}
	return value.Size{}.Around(size)
}
