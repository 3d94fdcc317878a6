package bundle

import (
	"cmp"
	"maps"
	"slices"

	"wfc/internal/analysis/bundle/term"
)

// loop is one that stays a loop in the bundle. The router runs all of its steps for each combination of its spans.
type loop struct {
	group string // a name for it, which need not be unique
	spans []*span
}

// span is one variable of a loop, and the ends of its range.
type span struct {
	variable, from, to *term.Term
	// printedShift is what a step has added to the variable before printing it.
	printedShift float64
}

// trial is one way to keep the i-th range of a loop.
type trial struct {
	i        int
	from, to *term.Term
	body     func(*term.Term)
	// shift is added to the variable, so that the {i + 1} of a loop from 0 becomes the {i} of a loop from 1.
	shift        float64
	unrollsInner bool
}

// keep tries to keep a range as a loop. If it cannot, it leaves no trace, and returns the reason.
func (r *repetition) keep(t trial) (whyNot string) {
	r.At = r.loop.At
	switch isConstant := t.isConstant(); {
	case r.unrollsAll:
		return "it shares another loop with other steps"
	case !r.canBeEnd(t.from) || !r.canBeEnd(t.to):
		return "the router works a range out from the parameters alone, before any condition"
	case r.stride.Kind != term.Known || r.stride == r.Zero || isConstant && (r.stride != r.One || t.to.Value.Float() <= t.from.Value.Float()):
		return "the router's ranges have no step"
	case r.checkScene(r.Apply(">=", t.to, t.from), true) != nil:
		return "the router crashes on an empty range, and cannot test the scene for that; max(...) round its end would rule that out"
	}
	first := r.attempt(t)
	last := first
	if first.whyNot != "" && first.shift != 0 {
		t.shift = first.shift
		last = r.attempt(t)
	}
	if last.isMixed && !t.isConstant() {
		t.unrollsInner = true
		last = r.attempt(t)
	}
	if last.whyNot == "" {
		return ""
	}
	return first.whyNot
}

func (t trial) isConstant() bool { return t.from.Kind == term.Known && t.to.Kind == term.Known }

// verdict is how a trial went.
type verdict struct {
	whyNot string // empty if the loop is kept
	// isMixed says that only some of the steps are in an inner loop, which the router's loops cannot say.
	isMixed bool
	shift   float64 // one that might help
}

// canBeEnd reports whether a whole number can stand in a range here.
func (f *flattener) canBeEnd(t *term.Term) bool {
	return t.IsNumeric() && t.Reads&(term.Loop|term.Simulated) == 0 && f.checkScene(t, false) == nil &&
		(f.guard == nil || always(f, func() bool { return f.CannotFail(t) }))
}

// attempt walks the body once, with the variable unknown.
func (r *repetition) attempt(t trial) (v verdict) {
	outer, steps, problems, scene := r.place, len(r.steps), len(r.problems), maps.Clone(r.scene.changes)
	s, item, isRun := r.newSpan(t)
	var stored []change
	walk := func() {
		r.steps, r.problems = r.steps[:steps], r.problems[:problems]
		stored = r.aside(func() {
			r.store(r.index, r.positionAt(t.i, r.Apply("-", s.variable, s.from)))
			r.Suppose(r.And(r.Apply(">=", s.variable, s.from), r.Apply("<=", s.variable, s.to)), func() {
				r.withLocal(local{name: r.loop.Variables[t.i].Name, value: item}, func() { t.body(item) })
			})
		})
	}
	r.spans, r.unrollsAll = append(slices.Clip(r.spans), s), t.unrollsInner
	r.branch(isRun, func() {
		// What was read of the scene before the loop is old in the second iteration, if the first has changed it.
		if walk(); len(r.scene.terms) > 0 && !maps.Equal(scene, r.scene.changes) {
			walk()
		}
	}, nil)
	r.place = outer
	added := r.steps[steps:]
	switch problem := r.errorSince(problems); {
	case problem != nil:
		v.whyNot, v.shift = problem.Text+" ("+problem.At.FileLine()+")", s.printedShift
	case slices.ContainsFunc(stored, func(c change) bool { return c.cell != r.index }):
		v.whyNot = "it changes state"
	case slices.ContainsFunc(added, func(other *step) bool { return other.loop != added[0].loop }):
		v.whyNot, v.isMixed = "only some of its steps are in a further loop", true
	case t.isConstant() && slices.ContainsFunc(added, s.decides):
		v.whyNot = "its conditions can be worked out"
	default:
		r.enclose(added, s)
		r.store(r.index, r.positionAt(t.i, r.Choose(isRun, r.Apply("+", r.Apply("-", s.to, s.from), r.One), r.Zero)))
		return v
	}
	r.steps, r.problems, r.scene.changes = r.steps[:steps], r.problems[:problems], scene
	return v
}

// newSpan returns a range that is never empty, since the router would crash on that. item is the
// value of the source's variable, and isRun the test of whether the source's range has any number.
func (r *repetition) newSpan(t trial) (s *span, item, isRun *term.Term) {
	from, to, shift := t.from, t.to, r.Number(t.shift)
	if r.stride != r.One { // the variable counts the strides
		from, to = r.Zero, r.Apply("//", r.Apply("-", to, from), r.stride)
	}
	from, to = r.Apply("+", from, shift), r.Apply("+", to, shift)
	isRun = r.Apply(">=", to, from)
	if always(r.flattener, func() bool { return r.Apply(">=", to, from) != r.True }) {
		to = r.Apply("max", to, from)
	}
	symbol := &term.Symbol{
		Name: r.variableName(r.loop.Variables[t.i].Name), Origin: term.Loop, Type: term.Number, From: []*term.Term{from, to},
		IsWhole: true, IsVerbatim: true, IsPlaceholder: true,
		Range: always(r.flattener, func() term.Interval { return term.Interval{Low: r.Interval(from).Low, High: r.Interval(to).High} }),
	}
	s = &span{variable: r.Name(symbol), from: from, to: to}
	if item = r.Apply("-", s.variable, shift); r.stride != r.One {
		item = r.Apply("+", t.from, r.Apply("*", item, r.stride))
	}
	return s, item, isRun
}

// variableName returns a name that hides nothing that the loop's steps may read.
func (f *flattener) variableName(wanted string) string {
	return uniqueName(wanted, "i", func(name string) bool {
		return f.top.Parameter(name) != nil || slices.ContainsFunc(f.spans, func(s *span) bool { return s.variable.Symbol.Name == name })
	})
}

// positionAt returns the loop's index after some more iterations of its i-th range. That is known only in the last range.
func (r *repetition) positionAt(i int, iterations *term.Term) *term.Term {
	if i < len(r.loop.Ranges)-1 {
		return r.Refuse(nil, "count the iterations of several ranges")
	}
	return r.Apply("+", r.index.value, iterations)
}

// decides reports whether the variable is read by a step's condition.
func (s *span) decides(step *step) bool {
	return step.condition.Find(term.Loop, func(t *term.Term) bool { return t == s.variable }) != nil
}

// enclose puts some steps, which are all in one loop or in none, into one more range.
func (r *repetition) enclose(steps []*step, s *span) {
	enclosing := &loop{group: cmp.Or(r.loop.Group, s.variable.Symbol.Name), spans: []*span{s}}
	if len(steps) > 0 && steps[0].loop != nil {
		enclosing.spans = append(enclosing.spans, steps[0].loop.spans...)
	}
	for _, step := range steps {
		step.loop = enclosing
	}
}
