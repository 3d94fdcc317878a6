// Package expand holds two stages: Unroll follows a workflow's control flow, and
// Interpolate fills the placeholders of the steps that it comes to.
package expand

import (
	"cmp"
	"iter"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
	"wfc/internal/slab"
	"wfc/internal/value"
)

// Evaluator evaluates what decides the control flow. The evaluation stage implements it.
// Each method reports its own errors, and then returns false.
type Evaluator interface {
	Value(*workflow.Node, *scope.Scope) (value.Value, bool)
	Define(*workflow.Node, *scope.Scope, expr.Source) (expr.Variable, bool)
	// SetAsserting says whether the definitions that follow are those of an assertion, which must not rest on a guess.
	SetAsserting(bool)
	Decide(*workflow.Step, *scope.Scope) (holds, ok bool)
	// EnterFrame evaluates a step's frame, and makes it the current one until LeaveFrame.
	EnterFrame(*workflow.Step, *scope.Scope) bool
	LeaveFrame()
	// Include runs body in the scope of a block's sub-workflow.
	Include(block *flow.Block, caller *scope.Scope, body func(*scope.Scope)) bool
}

// Options is what Unroll needs beside the workflow.
type Options struct {
	Evaluator Evaluator
	// Keep returns the steps of one list that adaptation keeps.
	Keep     func([]*workflow.Step) []*workflow.Step
	MaxSteps int
}

// Unroll yields each call, set and check of the top file, in order, while its scope holds the
// names of that iteration. Loops, let, blocks and sub-workflows end here, and frames are worked out.
func Unroll(state *flow.State, top *scope.Scope, options Options) iter.Seq[*flow.Unrolled] {
	return func(yield func(*flow.Unrolled) bool) {
		u := &unroller{
			Options: options, state: state, yield: yield,
			groups: map[*workflow.Step][][]*workflow.Step{}, checked: map[decision]bool{},
		}
		u.file(top)
	}
}

type unroller struct {
	Options
	state *flow.State
	yield func(*flow.Unrolled) bool
	out   flow.Unrolled

	count int            // the steps so far
	loop  *workflow.Loop // the innermost one that is running

	groups  map[*workflow.Step][][]*workflow.Step // by the first step of their list
	checked map[decision]bool
	blocks  slab.Slab[flow.Block]
}

func (u *unroller) done() bool { return u.state.Halted() || u.state.Results.IsGivenUp() }

func (u *unroller) file(s *scope.Scope) { u.list(s.Workflow.Steps, s) }

func (u *unroller) list(steps []*workflow.Step, s *scope.Scope) {
	for _, group := range u.groupsOf(steps) {
		switch {
		case u.state.Halted() || s.IsGivenUp:
			return
		case u.state.Results.IsGivenUp():
			u.markAbandoned(group, s.IDPrefix)
		case s.Workflow.IsShape() && u.state.Watch == nil && doesNothing(group[0], s):
		case group[0].Loop == nil:
			u.step(group[0], s)
		case len(group) == 1 && u.mayHaveFailedDependency(group[0]) && !dependsOnIteration(group[0], s):
			u.withDependencyCheck(group[0], s, nil, func() { u.repeat(group, s) })
		default:
			u.repeat(group, s)
		}
	}
}

// doesNothing reports whether the scope's last run has shown that a step's condition does not hold, or that its check does.
// Most of the steps of a shape are such.
func doesNothing(step *workflow.Step, s *scope.Scope) bool {
	deciding := cmp.Or(step.Condition, step.Check)
	if deciding == nil || deciding.Invariant == 0 || step.Else != nil {
		return false
	}
	v, isKept := s.Kept(deciding)
	return isKept && v.Truth() == (step.Condition == nil)
}

func (u *unroller) groupsOf(steps []*workflow.Step) [][]*workflow.Step {
	if len(steps) == 0 {
		return nil
	}
	groups, known := u.groups[steps[0]]
	if known {
		return groups
	}
	for _, group := range workflow.Groups(u.Keep(steps)) {
		// Dropping a step can join two runs that the parser saw apart.
		for len(group) > 0 {
			same := 1
			for same < len(group) && workflow.CheckGroup(group[0], group[same]) == nil {
				same++
			}
			if same < len(group) {
				u.state.Report(workflow.CheckGroup(group[0], group[same]))
			}
			groups, group = append(groups, group[:same]), group[same:]
		}
	}
	u.groups[steps[0]] = groups
	return groups
}

// countStep counts one step against MaxSteps and reports whether the expansion may continue. It halts the expansion if the context has
// ended or the limit is exceeded. The limit error points at the innermost running loop, if there is one.
func (u *unroller) countStep(step *workflow.Step) bool {
	if u.state.Machine.Context.Err() != nil {
		u.state.Halt()
		return false
	}
	u.count++
	if u.count <= u.MaxSteps {
		return true
	}
	at, stack := step.At, u.state.Stack
	if u.loop != nil {
		at = u.loop.At
		for caller := stack.Caller(); caller != nil && caller.Step.Child.Source != at.Source; caller = stack.Caller() {
			stack = caller.Where // the loop is a caller's
		}
	}
	u.state.ReportAt(stack, diag.Errorf(diag.Limit, at, "the workflow expands to more than %s", diag.Count(u.MaxSteps, "step")).
		Advise(diag.RaiseMaxSteps))
	return false
}

func (u *unroller) step(step *workflow.Step, s *scope.Scope) {
	if u.mayHaveFailedDependency(step) {
		u.withDependencyCheck(step, s, step.Let, func() { u.take(step, s) })
	} else {
		u.take(step, s)
	}
}

func (u *unroller) take(step *workflow.Step, s *scope.Scope) {
	before, depth, live := u.count, s.Depth(), u.state.Live.Mark()
	isAttempt := step.OnFailure == workflow.Skip && (step.Kind == workflow.KindBlock || step.Kind == workflow.KindInclude)
	if isAttempt {
		u.state.Results.BeginAttempt(step)
	}
	switch {
	case !u.bindLet(step, s):
		u.state.MarkFailed(step, s)
	case step.Kind == workflow.KindBlock:
		u.block(step, s)
	case step.Kind == workflow.KindInclude:
		u.include(step, s)
	case s.Workflow.IsShape():
		u.singleOfShape(step, s)
	case u.countStep(step):
		u.single(step, s)
	}
	if isAttempt {
		u.state.Results.EndAttempt()
	}
	s.PopTo(depth)
	u.state.Live.Release(live)
	if u.count == before && !s.Workflow.IsShape() && !u.done() { // what yields nothing counts too, or such a loop would never end
		u.countStep(step)
	}
}

// single yields a call, a set or a check.
func (u *unroller) single(step *workflow.Step, s *scope.Scope) {
	decision := flow.Undecided
	if step.Frame != nil {
		holds, ok := u.Evaluator.Decide(step, s)
		if !ok || holds && !u.Evaluator.EnterFrame(step, s) {
			u.state.MarkFailed(step, s)
			return
		}
		decision = flow.DoesNotHold
		if holds {
			decision = flow.Holds
			defer u.Evaluator.LeaveFrame()
		}
	}
	u.send(step, s, decision)
}

// singleOfShape is single for a step of a shape. Only the calls that it makes count against the limit, since users see no others.
func (u *unroller) singleOfShape(step *workflow.Step, s *scope.Scope) {
	switch holds, ok := u.Evaluator.Decide(step, s); {
	case !ok:
		u.state.MarkFailed(step, s)
	case holds && (step.Kind != workflow.KindCall || u.countStep(step)):
		u.send(step, s, flow.Holds)
	}
}

func (u *unroller) send(step *workflow.Step, s *scope.Scope, decision flow.Decision) {
	u.out.Step, u.out.Scope, u.out.Stack, u.out.Frame, u.out.Decision = step, s, u.state.Stack, u.state.Frame, decision
	if !u.yield(&u.out) {
		u.state.Halt()
	}
}

func (u *unroller) bindLet(step *workflow.Step, s *scope.Scope) bool {
	if step.Broken {
		u.state.Report(diag.AlreadyReported())
		return false
	}
	if step.Kind == workflow.KindAssert {
		u.Evaluator.SetAsserting(true)
		defer u.Evaluator.SetAsserting(false)
	}
	return u.push(step.Let, s)
}

func (u *unroller) push(lets []workflow.Let, s *scope.Scope) bool {
	allOK := true
	for _, let := range lets {
		if variable, ok := u.Evaluator.Define(let.Value, s, expr.FromLet); ok {
			s.Push(let.Name, &variable)
		} else {
			s.PushFailed(let.Name)
			allOK = false
		}
	}
	return allOK
}
