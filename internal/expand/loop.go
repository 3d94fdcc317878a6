package expand

import (
	"math"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

const defaultMaxWhile = 100

// repetition is one run of a loop over the steps of its group.
type repetition struct {
	*unroller
	*workflow.Loop
	group  []*workflow.Step
	origin *expr.Origin
	index  int
	most   int64 // max_iterations
	failed bool
}

func (u *unroller) repeat(group []*workflow.Step, s *scope.Scope) {
	loop, outer := group[0].Loop, u.loop
	r := &repetition{unroller: u, Loop: loop, group: group, origin: &expr.Origin{Source: expr.FromLoop, At: loop.At}}
	u.loop = loop
	r.run(s)
	u.loop = outer
	for _, step := range group {
		if r.failed {
			s.MarkFailed(step)
		} else if r.index == 0 {
			s.Notify(scope.Event{Kind: scope.EmptyLoop, Step: step, Loop: loop})
		}
	}
}

func (r *repetition) run(s *scope.Scope) {
	r.most = math.MaxInt64
	if r.MaxIterations != nil {
		r.most = r.whole(r.MaxIterations, s, "max_iterations")
	} else if r.While != nil {
		r.most = defaultMaxWhile
	}
	stride := int64(1)
	if r.Step != nil {
		if stride = r.whole(r.Step, s, "a range's step"); stride == 0 && !r.failed {
			r.fail(s, diag.Errorf(diag.BadLoop, r.Step.At, "a range's step cannot be 0"))
		}
	}
	switch {
	case r.failed:
	case r.While != nil:
		r.while(s)
	case r.Values != nil:
		r.values(s)
	default:
		r.ranges(0, stride, s)
	}
}

func (r *repetition) over() bool { return r.failed || r.done() }

func (r *repetition) fail(s *scope.Scope, diagnostic *diag.Diagnostic) {
	r.failed = true
	s.Report(diagnostic)
}

func (r *repetition) eval(n *workflow.Node, s *scope.Scope) (value.Value, bool) {
	v, ok := s.Eval(n, nil)
	r.failed = r.failed || !ok
	return v, ok
}

// originOf runs the work that decides a variable's values. When tracing, what that reads explains them.
func (r *repetition) originOf(work func()) *expr.Origin {
	if inputs := r.world.Machine.Trace(work); inputs != nil {
		return &expr.Origin{Source: expr.FromLoop, At: r.At, Inputs: inputs}
	}
	return r.origin
}

func (r *repetition) whole(n *workflow.Node, s *scope.Scope, what string) int64 {
	v, ok := r.eval(n, s)
	whole, isWhole := v.Whole()
	switch {
	case !ok:
	case math.Abs(v.Float()) > value.MaxExact:
		r.fail(s, diag.Errorf(diag.BadLoop, n.At, "%s is too large: %s", what, v.Brief()))
	case !isWhole:
		diagnostic := diag.Errorf(diag.BadLoop, n.At, "%s must be a whole number, not %s", what, v.Brief())
		if v.IsNumber() {
			diagnostic.Notef("round it with floor, ceil or round")
		}
		r.fail(s, diagnostic)
	}
	return int64(whole.Float())
}

// iterate runs the group once in the scope of the iteration.
func (r *repetition) iterate(s *scope.Scope) {
	if int64(r.index) >= r.most {
		r.fail(s, diag.Errorf(diag.BadLoop, r.At, "this loop has not ended after %s", diag.Count(r.index, "iteration")).
			Notef("if it needs more, raise its max_iterations"))
		return
	}
	for _, step := range r.group {
		if !r.done() {
			r.step(step, s)
		}
	}
	r.index++
}

func (r *repetition) ranges(depth int, stride int64, s *scope.Scope) {
	bounds := r.Ranges[depth]
	var from, to int64
	origin := r.originOf(func() {
		from, to = r.whole(bounds.From, s, "the start of a range"), r.whole(bounds.To, s, "the end of a range")
	})
	for i := from; (stride > 0 && i <= to || stride < 0 && i >= to) && !r.over(); i += stride {
		item := expr.Variable{Value: value.Int(i), Origin: origin}
		if depth == len(r.Ranges)-1 {
			r.iterate(s.Iterate(r.Loop, r.index, item))
			continue
		}
		inner, before := s.With(r.Variables[depth].Name, item), r.count
		r.ranges(depth+1, stride, inner)
		if r.count == before && !r.over() {
			r.spend(r.group[0], inner)
		}
	}
}

func (r *repetition) values(s *scope.Scope) {
	var list value.Value
	origin := r.originOf(func() { list, _ = r.eval(r.Values, s) })
	if !r.failed && list.Kind() != value.KindList {
		r.fail(s, diag.Errorf(diag.BadLoop, r.Values.At, "a loop's values must be a list, not %s: %s", list.Kind(), list.Brief()))
	}
	for i := 0; i < list.Len() && !r.over(); i++ {
		item := expr.Variable{Value: list.Items()[i], Origin: origin}
		if entry := r.Values.Item(i); entry != r.Values && entry.Formula != nil {
			item.Typed = entry.Formula.Facts().Computed
		}
		r.iterate(s.Iterate(r.Loop, i, item))
	}
}

func (r *repetition) while(s *scope.Scope) {
	diagnostics := r.world.Diagnostics
	for !r.over() {
		inner := s.Iterate(r.Loop, r.index, expr.Variable{Origin: r.origin})
		if holds, ok := r.eval(r.While, inner); !ok || !holds.Truth() {
			return
		}
		// After a fault in the body, the condition might never change.
		before := diagnostics.Errors()
		r.iterate(inner)
		r.failed = diagnostics.Errors() > before
	}
}
