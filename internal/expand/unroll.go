// Package expand holds two stages: Unroll follows a workflow's control flow, and
// Interpolate fills the placeholders of the steps that it comes to.
package expand

import (
	"iter"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
)

// Filter returns the steps of one list that adaptation keeps.
type Filter func([]*workflow.Step) []*workflow.Step

// Unroll yields each call and set of the top file, in order, with the scope of
// its iteration. Loops, let, blocks and sub-workflows end here.
func Unroll(top *scope.Scope, keep Filter, maxSteps int) iter.Seq[*flow.Unrolled] {
	return func(yield func(*flow.Unrolled) bool) {
		u := &unroller{
			world: top.World(), yield: yield, keep: keep, maxSteps: maxSteps,
			groups: map[*workflow.Step][][]*workflow.Step{}, checked: map[decision]bool{},
		}
		u.file(top)
	}
}

type unroller struct {
	world *scope.World
	yield func(*flow.Unrolled) bool
	keep  Filter
	out   flow.Unrolled

	count, maxSteps int
	loop            *workflow.Loop // the innermost one that is running
	stopped         bool

	groups  map[*workflow.Step][][]*workflow.Step // by the first step of their list
	checked map[decision]bool
}

func (u *unroller) done() bool { return u.stopped || u.world.Halted() }

func (u *unroller) file(s *scope.Scope) {
	u.list(s.Workflow.Steps, s)
	if !u.stopped {
		s.CheckGiven()
	}
}

func (u *unroller) list(steps []*workflow.Step, s *scope.Scope) {
	for _, group := range u.groupsOf(steps, s) {
		switch {
		case u.done():
			return
		case group[0].Loop == nil:
			u.step(group[0], s)
		case len(group) == 1 && u.mayBeDoomed(group[0]):
			s.WithFailedDependency(group[0], func() { u.repeat(group, s) })
		default:
			u.repeat(group, s)
		}
	}
}

func (u *unroller) groupsOf(steps []*workflow.Step, s *scope.Scope) [][]*workflow.Step {
	if len(steps) == 0 {
		return nil
	}
	groups, known := u.groups[steps[0]]
	if known {
		return groups
	}
	for _, group := range workflow.Groups(u.keep(steps)) {
		// Dropping a step can join two runs that the parser saw apart.
		for len(group) > 0 {
			same := 1
			for same < len(group) && workflow.CheckGroup(group[0], group[same]) == nil {
				same++
			}
			if same < len(group) {
				s.Report(workflow.CheckGroup(group[0], group[same]))
			}
			groups, group = append(groups, group[:same]), group[same:]
		}
	}
	u.groups[steps[0]] = groups
	return groups
}

// spend counts one step, and reports whether it is within the limit.
func (u *unroller) spend(step *workflow.Step, s *scope.Scope) bool {
	u.count++
	if u.count <= u.maxSteps {
		return true
	}
	at := step.At
	if u.loop != nil {
		at = u.loop.At
		for s.Workflow.Source != at.Source { // the loop may be a caller's
			_, s = s.Caller()
		}
	}
	s.Report(diag.Errorf(diag.Limit, at, "the workflow expands to more than %s", diag.Count(u.maxSteps, "step")).
		Notef("if that is meant, raise the limit with --max-steps"))
	return false
}

func (u *unroller) mayBeDoomed(step *workflow.Step) bool {
	return step.DependsOn != nil && u.world.Results.HasFailures()
}

func (u *unroller) step(step *workflow.Step, s *scope.Scope) {
	if u.mayBeDoomed(step) {
		s.WithFailedDependency(step, func() { u.take(step, s) })
	} else {
		u.take(step, s)
	}
}

func (u *unroller) take(step *workflow.Step, s *scope.Scope) {
	before := u.count
	s, ok := bindLet(step, s)
	switch {
	case !ok:
		s.MarkFailed(step)
	case step.Kind == workflow.KindBlock:
		u.block(step, s)
	case step.Kind == workflow.KindInclude:
		u.include(step, s)
	case u.spend(step, s):
		u.out = flow.Unrolled{Step: step, Scope: s}
		u.stopped = !u.yield(&u.out)
	}
	if u.count == before && !u.done() {
		u.spend(step, s)
	}
}

func bindLet(step *workflow.Step, s *scope.Scope) (*scope.Scope, bool) {
	if step.Broken {
		s.Report(diag.AlreadyReported())
		return s, false
	}
	allOK := true
	for _, binding := range step.Let {
		if variable, ok := s.Define(binding.Value, nil, expr.FromLet); ok {
			s = s.With(binding.Name, variable)
		} else {
			s, allOK = s.WithFailed(binding.Name), false
		}
	}
	return s, allOK
}

func (u *unroller) block(step *workflow.Step, s *scope.Scope) {
	holds, ok := s.Decide(step, nil)
	taken := step.Steps
	if !holds {
		taken = step.Else
	}
	if ok && len(taken) > 0 {
		s, _, ok = enter(step, s)
	}
	if !ok {
		s.MarkFailed(step)
		return
	}
	u.checkPlaceholders(step, holds, s)
	u.list(taken, s)
}

// enter evaluates the id and dependencies that a block's calls inherit.
func enter(step *workflow.Step, s *scope.Scope) (inner *scope.Scope, id string, ok bool) {
	if step.ID == nil && step.DependsOn == nil {
		return s, "", true
	}
	block := &scope.Block{Step: step, Scope: s}
	if step.ID != nil {
		v, ok := s.Eval(step.ID, nil)
		if !ok {
			return s, "", false
		}
		id, block.ID = v.AsString(), s.Qualify(v.AsString())
	}
	if step.DependsOn != nil {
		ids, ok := s.Eval(step.DependsOn, nil)
		if !ok {
			return s, "", false
		}
		block.DependsOn = s.QualifyAll(ids)
	}
	return s.Within(block), id, true
}
