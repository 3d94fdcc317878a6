package symbolic

import (
	"math"

	"wfc/internal/analysis/symbolic/term"
	"wfc/internal/diag"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/workflow"
	"wfc/internal/limit"
	"wfc/internal/value"
)

// repetition is one run of a loop over the steps of its group. A loop with several variables is taken as one loop inside another.
type repetition struct {
	*Evaluator
	loop   *workflow.Loop
	group  []*workflow.Step
	index  *cell
	stride *term.Term
	most   float64 // max_iterations
}

func (ev *Evaluator) repeat(group []*workflow.Step) {
	r := &repetition{Evaluator: ev, loop: group[0].Loop, group: group, index: ev.newCell(ev.Zero), stride: ev.One, most: math.Inf(1)}
	if r.loop.While != nil {
		r.most = float64(limit.While.Max())
	}
	if r.loop.MaxIterations != nil {
		most := r.evalInteger(r.loop.MaxIterations)
		if most == nil {
			return
		}
		r.most = r.Interval(most).High
	}
	if r.loop.Step != nil {
		r.stride = r.evalInteger(r.loop.Step)
	}
	switch {
	case r.stride == nil:
	case r.loop.While != nil:
		r.while(0)
	case r.loop.Values != nil:
		r.values()
	default:
		r.ranges(nil)
	}
}

// evalInteger evaluates a loop setting that must be an integer: a bound of a range, the step, or max_iterations. If the result is not a
// number that the target can calculate, it reports the problem and returns nil.
func (r *repetition) evalInteger(n *workflow.Node) *term.Term {
	return r.need(r.Whole(r.node(n, AsGiven)), (*term.Term).IsNumeric, "count with this")
}

// inIteration does some work with the loop's index bound, after its variables.
func (r *repetition) inIteration(variables []*term.Term, work func()) {
	file, outer := r.file, r.file.iteration
	file.iteration = &iteration{variables, r.index.value}
	r.withLocal(local{name: r.loop.Index.Name, value: r.index.value}, work)
	file.iteration = outer
}

func (r *repetition) iterate(variables []*term.Term) {
	r.inIteration(variables, func() {
		for _, step := range r.group {
			r.step(step)
		}
	})
	r.store(r.index, r.Apply("+", r.index.value, r.One))
}

// unroll binds a variable to each item of a list in turn. written is the list in the source, or nil.
func (r *repetition) unroll(name string, list *term.Term, written *workflow.Node, body func(*term.Term)) {
	for position, entry := range r.Entries(list) {
		if r.IsOver() {
			return
		}
		variable := local{name: name, value: entry.Item}
		if written != nil && written.Item(position) != written && written.Item(position).Formula != nil {
			variable.isTyped = written.Item(position).Formula.Facts().Computed
		}
		if isThere := r.toCondition(entry.Guard); isThere != nil {
			r.Fork(isThere, func() { r.onStack(name, entry.Item, func() { r.withLocal(variable, func() { body(entry.Item) }) }) }, nil)
		}
	}
}

// onStack lets diagnostics say in which iteration they came up, if that is known.
func (ev *Evaluator) onStack(name string, item *term.Term, work func()) {
	outer := ev.Stack
	if item.Kind == term.Known {
		ev.Stack = &flow.Stack{Outer: outer, Name: name, Value: item.Value}
	}
	work()
	ev.Stack = outer
}

func (r *repetition) values() {
	given := r.list(r.node(r.loop.Values, AsGiven))
	if given == nil {
		return
	}
	lists, written := []*term.Term{given}, []*workflow.Node{r.loop.Values}
	if r.loop.IsProduct {
		lists, written = nil, nil
		for i := range r.loop.Variables {
			lists, written = append(lists, r.list(r.Apply("[]", given, r.Number(float64(i))))), append(written, r.loop.Values.Item(i))
			if lists[i] == nil {
				return
			}
		}
	}
	if len(lists) == 1 && lists[0].Value.Len() > 1 {
		body := func(item *term.Term) { r.iterate([]*term.Term{item}) }
		if r.backend.KeepLoop(Variable{Loop: r.loop, Values: lists[0].Value.Items(), run: r, body: body}) == "" {
			return
		}
	}
	var combine func(bound []*term.Term)
	combine = func(bound []*term.Term) {
		if i := len(bound); i == len(lists) {
			r.iterate(bound)
		} else {
			r.unroll(r.loop.Variables[i].Name, lists[i], written[i], func(item *term.Term) { combine(append(bound[:i:i], item)) })
		}
	}
	combine(nil)
}

// list returns a list to loop over. If a term is none, it reports why and returns nil.
func (r *repetition) list(t *term.Term) *term.Term {
	if t.Kind == term.Known && !t.IsList() {
		t = r.Fail(diag.Errorf(diag.BadLoop, r.At, "a loop's values must be a list, not %s", t.Value.Brief()))
	}
	return r.need(t, (*term.Term).IsList, "loop over this")
}

// ranges runs through the range of the first variable that is not bound yet, and within it those of the later ones.
func (r *repetition) ranges(bound []*term.Term) {
	i := len(bound)
	if i == len(r.loop.Ranges) {
		r.iterate(bound)
		return
	}
	body := func(n *term.Term) { r.ranges(append(bound[:i:i], n)) }
	if written := r.loop.Ranges[i].Values; written != nil {
		if list := r.list(r.node(written, AsGiven)); list != nil {
			r.unroll(r.loop.Variables[i].Name, list, written, body)
		}
		return
	}
	from, to := r.evalInteger(r.loop.Ranges[i].From), r.evalInteger(r.loop.Ranges[i].To)
	if from == nil || to == nil {
		return
	}
	whyNot := r.backend.KeepLoop(Variable{Loop: r.loop, From: from, To: to, Stride: r.stride, run: r, position: i, body: body})
	if whyNot == "" {
		return
	}
	r.At = r.loop.At
	numbers := r.Range(from, to, r.stride, r.most)
	if failure := numbers.AnyFailure(); failure != nil && failure.Problem.Rule == diag.CannotBundle && failure.At == r.loop.At {
		failure.Problem.Notes = append([]string{"it cannot stay a loop: " + whyNot}, failure.Problem.Notes...)
	}
	numbers = r.need(numbers, (*term.Term).IsList, "count with this")
	if numbers != nil {
		r.unroll(r.loop.Variables[i].Name, numbers, nil, body)
	}
}

// while unrolls the rest of a while loop, of which done iterations have already been unrolled. Each iteration is guarded by its own test
// of the loop condition and by the tests of all earlier iterations.
func (r *repetition) while(done int) {
	var holds *term.Term
	r.inIteration(nil, func() { holds = r.toCondition(r.node(r.loop.While, Simulated)) })
	if holds == nil || r.IsOver() {
		return
	}
	r.Fork(holds, func() {
		if float64(done) >= r.most {
			r.ReportFailure(r.Fail(diag.Errorf(diag.BadLoop, r.loop.At, "this loop has not ended after %s", diag.Count(done, "iteration"))))
			return
		}
		mark := len(r.Problems)
		r.onStack("loop.iteration", r.Known(value.Int(int64(done+1))), func() { r.iterate(nil) })
		if r.Spend(done) && r.ErrorSince(mark) == nil {
			r.while(done + 1)
		}
	}, nil)
}
