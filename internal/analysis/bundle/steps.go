package bundle

import (
	"fmt"

	"wfc/internal/analysis/bundle/term"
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

// run walks the steps of the present file, whose parameters are bound.
func (f *flattener) run() {
	for _, initial := range f.file.State {
		f.file.state[initial.Name] = f.newCell(f.Known(initial.Value))
	}
	f.list(f.file.Steps)
}

func (f *flattener) list(steps []*workflow.Step) {
	for _, group := range workflow.Groups(steps) {
		switch {
		case group[0].Loop == nil:
			f.step(group[0])
		case len(group) == 1:
			f.optionally(group[0], func() { f.repeat(group) })
		default:
			f.repeat(group)
		}
	}
}

func (f *flattener) step(step *workflow.Step) {
	f.At = step.At
	if !f.Spend(1) || f.isOver() {
		return
	}
	if step.Kind.IsCheck() {
		f.checks[step] = true
		return
	}
	file, depth := f.file, len(f.file.locals)
	for _, let := range step.Let {
		file.locals = append(file.locals, local{name: let.Name, value: f.hint(let.Name, f.node(let.Value, asGiven))})
	}
	test := f.True
	if step.Condition != nil {
		test = f.toCondition(f.node(step.Condition, simulated))
	}
	if test != nil {
		f.optionally(step, func() { f.take(step, test) })
	}
	file.locals = file.locals[:depth]
}

func (f *flattener) take(step *workflow.Step, test *term.Term) {
	inside := func(steps []*workflow.Step) func() {
		if len(steps) == 0 {
			return nil
		}
		return func() { f.inBlock(step, func() { f.list(steps) }) }
	}
	switch step.Kind {
	case workflow.KindBlock:
		f.branch(test, inside(step.Steps), inside(step.Else))
	case workflow.KindInclude:
		f.branch(test, func() { f.include(step) }, nil)
	case workflow.KindSet:
		f.branch(test, func() { f.set(step.Params) }, nil)
	case workflow.KindCall:
		f.branch(test, func() { f.call(step) }, nil)
	default:
		panic(fmt.Sprintf("bundle does not know the step %q", step.Kind))
	}
}

// set evaluates all of its values before it stores any.
func (f *flattener) set(values *workflow.Node) {
	terms := make([]*term.Term, len(values.Items))
	for i, item := range values.Items {
		terms[i] = f.node(item, asGiven)
	}
	for i, name := range values.Keys.Names() {
		f.store(f.file.state[name], f.hint(name, terms[i]))
	}
}

// inBlock does some work inside a block or sub-workflow.
func (f *flattener) inBlock(step *workflow.Step, work func()) {
	outer := f.walkContext
	inner := &block{outer: f.block, step: step, dependsOn: f.dependencies(step), fields: f.ownFields(step)}
	f.block, f.frame = inner, &flow.Frame{Outer: f.frame, Block: &flow.Block{Step: step, Where: f.frame}}
	work()
	f.walkContext = outer
}

// dependencies returns the list of the ids under a step's depends_on, as the whole workflow knows them.
func (f *flattener) dependencies(step *workflow.Step) *term.Term {
	var ids []*term.Term
	if step.DependsOn != nil {
		for _, id := range f.Entries(f.node(step.DependsOn, asGiven)) {
			ids = append(ids, f.Join(f.file.idPrefix, id.Item))
		}
	}
	return f.List(ids...)
}
