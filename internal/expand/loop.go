package expand

import (
	"math"
	"slices"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
	"wfc/internal/limit"
	"wfc/internal/slab"
	"wfc/internal/value"
)

// repetition is one run of a loop over the steps of its group.
type repetition struct {
	*unroller
	*workflow.Loop
	scope  *scope.Scope
	group  []*workflow.Step
	origin *expr.Origin
	index  int
	most   int64 // max_iterations
	failed bool
}

func (u *unroller) repeat(group []*workflow.Step, s *scope.Scope) {
	loop, outer := group[0].Loop, u.loop
	r := &repetition{unroller: u, Loop: loop, scope: s, group: group, origin: &expr.Origin{Source: expr.FromLoop, At: loop.At}}
	u.loop = loop
	live := u.state.Live.Mark()
	r.run()
	u.state.Live.Release(live)
	u.loop = outer
	for _, step := range group {
		if r.failed {
			u.state.MarkFailed(step, s)
		} else if r.index == 0 {
			u.state.Notify(flow.Event{Kind: flow.EmptyLoop, Step: step, Loop: loop})
		}
	}
}

func (r *repetition) run() {
	r.most = math.MaxInt64
	if r.MaxIterations != nil {
		r.most = r.whole(r.MaxIterations, "max_iterations")
	} else if r.While != nil {
		r.most = int64(limit.While.Max())
	}
	stride := int64(1)
	if r.Step != nil {
		stride = r.whole(r.Step, "a range's step")
		if stride == 0 && !r.failed {
			r.fail(diag.Errorf(diag.BadLoop, r.Step.At, "a range's step cannot be 0"))
		}
	}
	switch {
	case r.failed:
	case r.While != nil:
		r.while()
	case r.Values != nil:
		r.values()
	default:
		r.ranges(0, stride)
	}
}

func (r *repetition) over() bool { return r.failed || r.done() || r.scope.IsGivenUp }

func (r *repetition) fail(diagnostic *diag.Diagnostic) {
	r.failed = true
	r.state.Report(diagnostic)
}

func (r *repetition) eval(n *workflow.Node) (value.Value, bool) {
	v, ok := r.Evaluator.Value(n, r.scope)
	r.failed = r.failed || !ok
	return v, ok
}

// traceOrigin calls work, which evaluates a loop's range or list of values, and returns the origin to record for the loop variable. When
// tracing is on, the origin lists the variables that work read, such as count for the range 1..count.
func (r *repetition) traceOrigin(work func()) *expr.Origin {
	if inputs := r.state.Machine.Trace(work); inputs != nil {
		return &expr.Origin{Source: expr.FromLoop, At: r.At, Inputs: inputs}
	}
	return r.origin
}

func (r *repetition) whole(n *workflow.Node, what string) int64 {
	v, ok := r.eval(n)
	whole, isWhole := v.Whole()
	switch {
	case !ok:
	case math.Abs(v.Float()) > value.MaxExact:
		r.fail(diag.Errorf(diag.BadLoop, n.At, "%s is too large: %s", what, v.Brief()))
	case !isWhole:
		diagnostic := diag.Errorf(diag.BadLoop, n.At, "%s must be a whole number, not %s", what, v.Brief())
		if v.IsNumber() && n == r.Step {
			diagnostic.Notef("count in whole numbers, and multiply where the value is used: $CALCULATE(%s * %s)",
				r.Variables[0].Name, v.Brief())
		} else if v.IsNumber() {
			diagnostic.Notef("round it with floor, ceil or round")
		}
		r.fail(diagnostic)
	}
	return int64(whole.Float())
}

// position is where on the stack of locals, and at which link of the flow.Stack, a loop's variable is bound.
type position struct {
	depth int
	stack *flow.Stack
	// iterations holds the links for one variable's values. They all point to the same
	// outer link, so one that a call keeps does not keep a chain of earlier loops alive.
	iterations slab.Slab[flow.Stack]
}

func (r *repetition) here() position { return position{depth: r.scope.Depth(), stack: r.state.Stack} }

func (r *repetition) backTo(p *position) {
	r.scope.PopTo(p.depth)
	r.state.Stack = p.stack
}

// bind gives the loop's i-th variable its value.
func (r *repetition) bind(i int, at *position, item *expr.Variable) {
	r.scope.Push(r.Variables[i].Name, item)
	stack := at.iterations.New()
	stack.Outer, stack.Name, stack.Value = at.stack, r.Variables[i].Name, item.Value
	r.state.Stack = stack
}

// iterate runs the group once, with the names of the iteration bound.
func (r *repetition) iterate() {
	if int64(r.index) >= r.most {
		r.fail(diag.Errorf(diag.BadLoop, r.At, "this loop has not ended after %s", diag.Count(r.index, "iteration")).
			Notef("if it needs more, raise its max_iterations"))
		return
	}
	for _, step := range r.group {
		if r.state.Results.IsGivenUp() {
			r.markAbandoned([]*workflow.Step{step}, r.scope.IDPrefix)
		} else if !r.done() {
			r.step(step, r.scope)
		}
	}
	r.index++
}

// ranges runs through the range of the i-th variable, and within it those of the later ones.
func (r *repetition) ranges(i int, stride int64) {
	if written := r.Ranges[i].Values; written != nil {
		var list value.Value
		origin := r.traceOrigin(func() { list, _ = r.eval(written) })
		r.checkList(list, written)
		outside := r.here()
		for position := 0; position < list.Len() && !r.over(); position++ {
			r.within(i, stride, &outside, new(itemOf(list, written, position, origin)))
		}
		return
	}
	var from, to int64
	origin := r.traceOrigin(func() {
		from, to = r.whole(r.Ranges[i].From, "the start of a range"), r.whole(r.Ranges[i].To, "the end of a range")
	})
	outside, item := r.here(), &expr.Variable{Origin: origin}
	for n := from; (stride > 0 && n <= to || stride < 0 && n >= to) && !r.over(); n += stride {
		item.Value = value.Int(n)
		r.within(i, stride, &outside, item)
	}
}

// within gives the i-th variable of Ranges one value, and runs through those of the later ones.
func (r *repetition) within(i int, stride int64, outside *position, item *expr.Variable) {
	r.bind(i, outside, item)
	before := r.count
	if i == len(r.Ranges)-1 {
		r.scope.PushIndex(r.Loop, r.index, item.Origin)
		r.iterate()
	} else {
		r.ranges(i+1, stride)
	}
	if r.count == before && !r.over() { // an inner range was empty
		r.countStep(r.group[0])
	}
	r.backTo(outside)
}

func (r *repetition) checkList(list value.Value, written *workflow.Node) {
	if !r.failed && list.Kind() != value.KindList {
		r.fail(diag.Errorf(diag.BadLoop, written.At, "a loop's values must be a list, not %s: %s", list.Kind(), list.Brief()))
	}
}

// itemOf returns the variable for one item of a loop's list.
func itemOf(list value.Value, written *workflow.Node, position int, origin *expr.Origin) expr.Variable {
	entry := written.Item(position)
	isTyped := entry != written && entry.Formula != nil && entry.Formula.Facts().Computed
	return expr.Variable{Value: list.Items()[position], Origin: origin, Typed: isTyped}
}

func (r *repetition) values() {
	var given value.Value
	origin := r.traceOrigin(func() { given, _ = r.eval(r.Values) })
	lists := []value.Value{given}
	if r.IsProduct && given.Kind() == value.KindList {
		lists = given.Items()
		if len(lists) != len(r.Variables) && !r.failed {
			r.fail(workflow.WrongNumberOfLists(r.Loop, len(lists)))
		}
	}
	for i, list := range lists {
		r.checkList(list, r.listNode(i))
	}
	if !r.failed && !slices.ContainsFunc(lists, func(list value.Value) bool { return list.Len() == 0 }) {
		r.combine(lists, 0, origin)
	}
}

// listNode returns where the values of the i-th variable are written.
func (r *repetition) listNode(i int) *workflow.Node {
	if r.IsProduct {
		return r.Values.Item(i)
	}
	return r.Values
}

// combine runs through the values of the i-th variable, and within each those of the later ones.
func (r *repetition) combine(lists []value.Value, i int, origin *expr.Origin) {
	outside, written := r.here(), r.listNode(i)
	for position := 0; position < lists[i].Len() && !r.over(); position++ {
		r.bind(i, &outside, new(itemOf(lists[i], written, position, origin)))
		if i == len(lists)-1 {
			r.scope.PushIndex(r.Loop, r.index, origin)
			r.iterate()
		} else {
			r.combine(lists, i+1, origin)
		}
		r.backTo(&outside)
	}
}

func (r *repetition) while() {
	diagnostics, outside := r.state.Diagnostics, r.here()
	defer r.backTo(&outside)
	for ; !r.over(); r.backTo(&outside) {
		r.scope.PushIndex(r.Loop, r.index, r.origin)
		r.state.Stack = &flow.Stack{Outer: outside.stack, Name: "loop.iteration", Value: value.Int(int64(r.index + 1))}
		live := r.state.Live.Mark()
		holds, ok := r.eval(r.While)
		r.state.Live.Release(live)
		if !ok || !holds.Truth() {
			return
		}
		// After an error in the body, the condition might never change.
		before := diagnostics.Errors()
		r.iterate()
		r.failed = diagnostics.Errors() > before
	}
}
