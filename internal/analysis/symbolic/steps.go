package symbolic

import (
	"fmt"

	"wfc/internal/analysis/symbolic/term"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/workflow"
)

// block is what the calls in a block or sub-workflow inherit from it, and from those around it.
type block struct {
	outer     *block
	step      *workflow.Step
	dependsOn *term.Term // a list
	fields    *term.Term // the map of its other keys
}

// Run walks the steps of the present file, whose parameters are bound.
func (ev *Evaluator) Run() {
	for _, initial := range ev.file.State {
		ev.file.state[initial.Name] = ev.newCell(ev.Known(initial.Value))
	}
	ev.list(ev.file.Steps)
}

func (ev *Evaluator) list(steps []*workflow.Step) {
	for _, group := range workflow.Groups(steps) {
		switch {
		case group[0].Loop == nil:
			ev.step(group[0])
		case len(group) == 1:
			ev.optionally(group[0], func() { ev.repeat(group) })
		default:
			ev.repeat(group)
		}
	}
}

func (ev *Evaluator) step(step *workflow.Step) {
	ev.At = step.At
	if !ev.Spend(1) || ev.IsOver() {
		return
	}
	if step.Kind.IsCheck() {
		if !ev.file.IsShape() {
			ev.Checks[step] = true
		}
		return
	}
	file, depth := ev.file, len(ev.file.locals)
	for _, let := range step.Let {
		file.locals = append(file.locals, local{name: let.Name, value: ev.hint(let.Name, ev.node(let.Value, AsGiven))})
	}
	test := ev.True
	if step.Condition != nil {
		test = ev.toCondition(ev.node(step.Condition, Simulated))
	}
	if test != nil {
		ev.optionally(step, func() { ev.take(step, test) })
	}
	file.locals = file.locals[:depth]
}

func (ev *Evaluator) take(step *workflow.Step, test *term.Term) {
	inside := func(steps []*workflow.Step) func() {
		if len(steps) == 0 {
			return nil
		}
		return ev.inFrame(step, func() { ev.inBlock(step, func() { ev.list(steps) }) })
	}
	switch step.Kind {
	case workflow.KindBlock:
		ev.Fork(test, inside(step.Steps), inside(step.Else))
	case workflow.KindInclude:
		ev.Fork(test, ev.inFrame(step, func() { ev.include(step) }), nil)
	case workflow.KindSet:
		ev.Fork(test, func() { ev.set(step.Params) }, nil)
	case workflow.KindCall:
		ev.Fork(test, ev.inFrame(step, func() { ev.place(step, ev.call(step)) }), nil)
	default:
		panic(fmt.Sprintf("the symbolic evaluator does not know the step %q", step.Kind))
	}
}

// set evaluates all of its values before it stores any.
func (ev *Evaluator) set(values *workflow.Node) {
	terms := make([]*term.Term, len(values.Items))
	for i, item := range values.Items {
		terms[i] = ev.node(item, AsGiven)
	}
	for i, name := range values.Keys.Names() {
		ev.store(ev.file.state[name], ev.hint(name, terms[i]))
	}
}

// inBlock does some work inside a block or sub-workflow.
func (ev *Evaluator) inBlock(step *workflow.Step, work func()) {
	outer := ev.Position
	inner := &block{outer: ev.block, step: step, dependsOn: ev.dependencies(step), fields: ev.ownFields(step)}
	ev.block, ev.Stack = inner, &flow.Stack{Outer: ev.Stack, Block: &flow.Block{Step: step, Where: ev.Stack}}
	work()
	ev.Position = outer
}

// dependencies returns the list of the ids under a step's depends_on, as the whole workflow knows them.
func (ev *Evaluator) dependencies(step *workflow.Step) *term.Term {
	var ids []*term.Term
	if step.DependsOn != nil {
		for _, id := range ev.Entries(ev.node(step.DependsOn, AsGiven)) {
			ids = append(ids, ev.Join(ev.file.idPrefix, id.Item))
		}
	}
	return ev.List(ids...)
}
