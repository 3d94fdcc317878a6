// Package outline is a workflow's tree of steps, with what each did in one expansion.
package outline

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"wfc/internal/adapt"
	"wfc/internal/blender"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
)

// Step is a step in one place of the tree. A sub-workflow's steps stand once under each step that includes it.
type Step struct {
	*workflow.Step
	// Inner is a block's steps, or a sub-workflow's if it was ever entered.
	Inner, Otherwise []*Step
	// Parent is the block or the sub-workflow step around it, or nil.
	Parent *Step

	Kept   bool
	Reason string // why adaptation kept or dropped an optional step

	Calls               int // of the step and those inside it
	FirstCall, LastCall int // counted from 1
	// Taken and Skipped count how its condition came out; Empty, the times that its loop had no iterations.
	Taken, Skipped, Empty int
	// These show the first of each.
	FirstTake, FirstSkip, FirstEmpty Moment
	Needs                            []*Step // the steps that it depends on

	file map[*workflow.Step]*Step // the steps of the sub-workflow that it includes
}

// Moment is the iteration in which something was decided, and the variables that decided it.
type Moment struct {
	Iteration string
	Inputs    []expr.Input
}

// Outline is the tree for one expansion.
type Outline struct {
	Workflow   *workflow.Workflow
	Steps      []*Step
	Parameters []scope.Parameter // of the top file, as the expansion left them
	Calls      int

	request adapt.Request
	top     map[*workflow.Step]*Step
	reads   map[*workflow.Node][]expr.Input
	ids     map[string]*Step
}

// Start returns an outline in which nothing has happened yet. Give it the events of an expansion with Watch, and the calls with Count.
func Start(job compile.Job) *Outline {
	o := &Outline{
		Workflow: job.Workflow, request: job.Inputs.Request,
		top: map[*workflow.Step]*Step{}, reads: map[*workflow.Node][]expr.Input{}, ids: map[string]*Step{},
	}
	o.Steps = o.grow(job.Workflow.Steps, nil, o.top)
	return o
}

// Build expands a job with tracing on. visit, if not nil, sees each call while Reads still answers for it.
func Build(ctx context.Context, job compile.Job, diagnostics *diag.List, visit func(*Outline, *flow.Call, *Step)) (*Outline, error) {
	o := Start(job)
	expansion := job.Expand(ctx, compile.Taps{Watch: o.Watch, Trace: true}, diagnostics)
	for call := range expansion.Calls() {
		step := o.Count(&call)
		if visit != nil {
			visit(o, &call, step)
		}
	}
	linkWritten(job.Workflow.Steps, o.top)
	return o, expansion.Err()
}

// Reads returns the variables that the formulas in some nodes read when they were last evaluated.
func (o *Outline) Reads(nodes ...*workflow.Node) []expr.Input {
	var inputs []expr.Input
	for _, n := range nodes {
		for leaf := range n.Formulas() {
			for _, input := range o.reads[leaf] {
				if !slices.ContainsFunc(inputs, func(known expr.Input) bool { return known.Name == input.Name }) {
					inputs = append(inputs, input)
				}
			}
		}
	}
	return inputs
}

func (o *Outline) grow(steps []*workflow.Step, parent *Step, file map[*workflow.Step]*Step) []*Step {
	var grown []*Step
	for _, step := range steps {
		s := &Step{Step: step, Parent: parent}
		s.Kept, s.Reason = o.request.Keeps(step)
		s.Inner, s.Otherwise = o.grow(step.Steps, s, file), o.grow(step.Else, s, file)
		file[step], grown = s, append(grown, s)
	}
	return grown
}

func (o *Outline) find(step *workflow.Step, where *flow.Stack) *Step {
	caller := where.Caller()
	if caller == nil {
		return o.top[step]
	}
	including := o.find(caller.Step, caller.Where)
	if including.IsShape() { // its steps are not shown
		return including
	}
	o.Open(including)
	return including.file[step]
}

// Open adds the steps of a sub-workflow under the step that includes it, unless they are there.
func (o *Outline) Open(including *Step) {
	if including.file == nil && !including.IsShape() {
		including.file = map[*workflow.Step]*Step{}
		including.Inner = o.grow(including.Child.Steps, including, including.file)
	}
}

// All yields the steps in the order of the files. It also yields those that Open adds under the step which it has just yielded.
func (o *Outline) All() iter.Seq[*Step] {
	return func(yield func(*Step) bool) { all(o.Steps, yield) }
}

func all(steps []*Step, yield func(*Step) bool) bool {
	return !slices.ContainsFunc(steps, func(s *Step) bool { return !yield(s) || !all(s.Inner, yield) || !all(s.Otherwise, yield) })
}

// Counterpart returns the step that stands in the same place as one from another outline of the same workflow.
// It returns nil if this outline has not opened the sub-workflow that has it.
func (o *Outline) Counterpart(other *Step) *Step {
	caller := other.Caller()
	if caller == nil {
		return o.top[other.Step]
	}
	including := o.Counterpart(caller)
	if including == nil {
		return nil
	}
	return including.file[other.Step]
}

// Caller returns the step that includes the file which s is in, or nil in the top file.
func (s *Step) Caller() *Step {
	outer := s.Parent
	for outer != nil && outer.Child == nil {
		outer = outer.Parent
	}
	return outer
}

// Contains reports whether another step is s, or lies inside it.
func (s *Step) Contains(other *Step) bool {
	return other != nil && (other == s || s.Contains(other.Parent))
}

// Watch notes what has happened to a step.
func (o *Outline) Watch(e flow.Event) {
	switch {
	case e.Kind == flow.Evaluated:
		o.reads[e.Node] = e.Inputs
	case e.Step != nil && e.Step.At.IsBuiltIn():
	case e.Kind != flow.LeftFile:
		o.watchStep(e)
	case e.Stack == nil:
		o.Parameters = e.Scope.Parameters
	}
}

func (o *Outline) watchStep(e flow.Event) {
	switch s := o.find(e.Step, e.Stack); e.Kind {
	case flow.Skipped:
		s.Skipped++
		if s.Skipped == 1 {
			s.FirstSkip = Moment{e.Stack.Iteration(), o.Reads(s.Condition)}
		}
	case flow.EmptyLoop:
		s.Empty++
		if s.Empty == 1 {
			s.FirstEmpty = Moment{e.Stack.Iteration(), o.Reads(e.Loop.Nodes()...)}
		}
	case flow.Taken:
		s.Taken++
		if s.Taken == 1 {
			s.FirstTake = Moment{e.Stack.Iteration(), o.Reads(s.Condition)}
		}
	}
}

// Count notes a call, and returns its step.
func (o *Outline) Count(call *flow.Call) *Step {
	o.Calls++
	own := o.find(call.Step, call.Stack)
	for s := own; s != nil; s = s.Parent {
		s.Calls++
		if s.Calls == 1 {
			s.FirstCall = o.Calls
		}
		s.LastCall = o.Calls
	}
	for _, id := range call.OwnDependencies().Items() {
		own.need(o.ids[id.AsString()])
	}
	for block := range call.Stack.Blocks() {
		s := o.find(block.Step, block.Where)
		for _, id := range block.DependsOn {
			s.need(o.ids[id])
		}
		o.ids[block.ID] = s
	}
	o.ids[call.ID()] = own
	return own
}

func (s *Step) need(other *Step) {
	if other != nil && other != s && !slices.Contains(s.Needs, other) {
		s.Needs = append(s.Needs, other)
	}
}

// linkWritten adds the dependencies that the text shows, for the steps that gave no calls.
func linkWritten(steps []*workflow.Step, file map[*workflow.Step]*Step) {
	byID := map[string]*Step{}
	for step := range workflow.All(steps) {
		if step.DependsOn != nil {
			for _, id := range step.DependsOn.Items {
				file[step].need(byID[id.Source()])
			}
		}
		if step.ID != nil {
			byID[step.ID.Source()] = file[step]
		}
		if inner := file[step].file; inner != nil {
			linkWritten(step.Child.Steps, inner)
		}
	}
}

// Title names a step in a few words: its tool and object, its path, or what it sets or checks.
func Title(s *workflow.Step) (what, about string) {
	switch s.Kind {
	case workflow.KindCall:
		return s.Tool.Source(), blender.Subject(s.Tool.Source(), s.Params.Written())
	case workflow.KindInclude:
		what = cmp.Or(s.Part, s.Path)
		for _, key := range []string{"name", "object"} {
			if subject, _ := s.Params.Entry(key); s.IsShape() && subject != s.Params {
				about = subject.Source()
			}
		}
	case workflow.KindSet:
		return "set", diag.Some(s.Params.Keys.Names())
	case workflow.KindRequire, workflow.KindAssert:
		return string(s.Kind), s.Check.Source()
	default:
		what = "block"
	}
	if s.ID != nil && about == "" {
		about = s.ID.Source()
	}
	return what, about
}
