package expand

import (
	"wfc/internal/lang/expr"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
)

// decision is a block or sub-workflow, and how its condition came out.
type decision struct {
	step  *workflow.Step
	holds bool
}

// checkSkipped reports the unknown placeholders in those strings of a block or
// sub-workflow that will not be filled, as Interpolate does for a skipped call.
func (u *unroller) checkSkipped(step *workflow.Step, holds bool, s *scope.Scope) {
	if step.Condition == nil && step.Fields == nil && step.Else == nil || s.Workflow.IsShape() || u.checked[decision{step, holds}] {
		return
	}
	u.checked[decision{step, holds}] = true
	if holds {
		for i := 0; step.Fields != nil && i < len(step.Fields.Items); i++ {
			if field := step.Fields.Items[i]; field != step.ID && field != step.DependsOn {
				u.checkPlaceholders(field, s)
			}
		}
		u.checkSteps(step.Else, s)
		return
	}
	for _, n := range step.Frame.Entries() {
		u.checkPlaceholders(n, s)
	}
	u.checkPlaceholders(step.Params, s)
	u.checkPlaceholders(step.Fields, s)
	u.checkSteps(step.Steps, s)
}

func (u *unroller) checkSteps(steps []*workflow.Step, s *scope.Scope) {
	for _, step := range u.Keep(steps) {
		for _, site := range step.Sites {
			u.checkPlaceholders(site.Node, s)
		}
		u.checkSteps(step.Steps, s)
		u.checkSteps(step.Else, s)
	}
}

func (u *unroller) checkPlaceholders(n *workflow.Node, s *scope.Scope) {
	for leaf := range n.Formulas() {
		for _, diagnostic := range expr.UnknownNames(leaf.Formula, s, true) {
			u.state.Report(diagnostic)
		}
	}
}
