package expand

import (
	"wfc/internal/lang/flow"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
)

func (u *unroller) block(step *workflow.Step, s *scope.Scope) {
	holds, ok := u.Evaluator.Decide(step, s)
	taken := step.Steps
	if !holds {
		taken = step.Else
	}
	var block *flow.Block
	if ok && len(taken) > 0 {
		block, ok = u.enter(step, s)
	}
	if !ok {
		u.state.MarkFailed(step, s)
		return
	}
	u.checkSkipped(step, holds, s)
	if block != nil {
		u.state.Stack = block.Inside()
		u.list(taken, s)
		u.state.Stack = block.Where
		u.leave(step)
	}
}

func (u *unroller) include(step *workflow.Step, s *scope.Scope) {
	holds, ok := u.Evaluator.Decide(step, s)
	u.checkSkipped(step, holds, s)
	if ok && !holds {
		return
	}
	var block *flow.Block
	if ok {
		block, ok = u.enter(step, s)
	}
	if ok {
		ok = u.Evaluator.Include(block, s, u.file)
		u.leave(step)
	}
	if !ok {
		u.state.MarkFailed(step, s)
	}
}

// enter evaluates the id and dependencies that the calls of a block or sub-workflow inherit, and enters its frame.
func (u *unroller) enter(step *workflow.Step, s *scope.Scope) (*flow.Block, bool) {
	block := flow.NewBlock(&u.blocks, step, u.state.Stack)
	if step.ID != nil {
		id, ok := u.Evaluator.Value(step.ID, s)
		if !ok {
			return nil, false
		}
		block.ID = s.IDPrefix + id.AsString()
	}
	if step.DependsOn != nil {
		ids, ok := u.Evaluator.Value(step.DependsOn, s)
		if !ok {
			return nil, false
		}
		block.DependsOn = s.Qualify(ids)
	}
	return block, step.Frame == nil || u.Evaluator.EnterFrame(step, s)
}

// leave follows an enter that has succeeded.
func (u *unroller) leave(step *workflow.Step) {
	if step.Frame != nil {
		u.Evaluator.LeaveFrame()
	}
}
