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
}

// keep tries to keep a loop's i-th range as a loop. If it cannot, it leaves no trace, and returns a sentence that says why.
func (r *repetition) keep(i int, from, to *term.Term, body func(*term.Term)) (whyNot string) {
	const cannot = "it cannot stay a loop: "
	r.At = r.loop.At
	isConstant := from.Kind == term.Known && to.Kind == term.Known
	switch {
	case r.unrollsAll:
		return cannot + "it shares another loop with other steps"
	case !r.canBeEnd(from) || !r.canBeEnd(to):
		return cannot + "the router works a range out from the parameters alone, before any condition"
	case r.stride.Kind != term.Known || r.stride == r.False || isConstant && (r.stride != r.True || to.Value.Float() <= from.Value.Float()):
		return cannot + "the router's ranges have no step"
	}
	whyNot, isMixed := r.attempt(i, from, to, body, false)
	if isMixed && !isConstant {
		whyNot, _ = r.attempt(i, from, to, body, true)
	}
	if whyNot != "" {
		return cannot + whyNot
	}
	return ""
}

// canBeEnd reports whether a whole number can stand in a range here.
func (f *flattener) canBeEnd(t *term.Term) bool {
	return t.IsNumeric() && t.Reads&(term.Loop|term.Simulated) == 0 && f.checkScene(t, false) == nil &&
		(f.guard == nil || always(f, func() bool { return f.CannotFail(t) }))
}

// attempt walks the body once, with the variable unknown. isMixed says that it failed
// because only some of the steps are in an inner loop, which the router's loops cannot say.
func (r *repetition) attempt(i int, from, to *term.Term, body func(*term.Term), unrollsInner bool) (whyNot string, isMixed bool) {
	outer, steps, problems, scene := r.place, len(r.steps), len(r.problems), maps.Clone(r.scene.changes)
	s, item, position, isRun := r.newSpan(r.loop.Variables[i].Name, from, to)
	var stored []change
	walk := func() {
		r.steps, r.problems = r.steps[:steps], r.problems[:problems]
		stored = r.aside(func() {
			r.store(r.index, r.positionAt(i, position))
			r.Suppose(r.And(r.Apply(">=", s.variable, s.from), r.Apply("<=", s.variable, s.to)), func() {
				r.withLocal(local{name: r.loop.Variables[i].Name, value: item}, func() { body(item) })
			})
		})
	}
	r.spans, r.unrollsAll = append(slices.Clip(r.spans), s), unrollsInner
	r.branch(isRun, func() {
		// What was read of the scene before the loop is old in the second iteration, if the first has changed it.
		if walk(); len(r.scene.terms) > 0 && !maps.Equal(scene, r.scene.changes) {
			walk()
		}
	}, nil)
	r.place = outer
	added := r.steps[steps:]
	isMixed = slices.ContainsFunc(added, func(other *step) bool { return other.loop != added[0].loop })
	switch problem := r.errorSince(problems); {
	case problem != nil:
		whyNot, isMixed = problem.Text+" ("+problem.At.FileLine()+")", false
	case slices.ContainsFunc(stored, func(c change) bool { return c.cell != r.index }):
		whyNot, isMixed = "it changes state", false
	case isMixed:
		whyNot = "only some of its steps are in a further loop"
	case from.Kind == term.Known && to.Kind == term.Known && slices.ContainsFunc(added, s.decides):
		whyNot = "its conditions can be worked out"
	default:
		r.enclose(added, s)
		r.store(r.index, r.positionAt(i, r.Choose(isRun, r.Apply("+", r.Apply("-", s.to, s.from), r.True), r.False)))
		return "", false
	}
	r.steps, r.problems, r.scene.changes = r.steps[:steps], r.problems[:problems], scene
	return whyNot, isMixed
}

// newSpan returns a range that is never empty, since the router would crash on that. isRun is the test
// of whether the source's range has any number. item and position are those of the source's iteration.
func (r *repetition) newSpan(name string, from, to *term.Term) (s *span, item, position, isRun *term.Term) {
	first := from
	if r.stride != r.True { // the variable counts the strides
		from, to = r.False, r.Apply("//", r.Apply("-", to, from), r.stride)
	}
	isRun = r.Apply(">=", to, from)
	if always(r.flattener, func() bool { return r.Apply(">=", to, from) != r.True }) {
		to = r.Apply("max", to, from)
	}
	symbol := &term.Symbol{
		Name: r.variableName(name), Origin: term.Loop, Type: term.Number, IsWhole: true, IsVerbatim: true, IsPlaceholder: true, From: []*term.Term{from, to},
		Range: always(r.flattener, func() term.Interval { return term.Interval{Low: r.Interval(from).Low, High: r.Interval(to).High} }),
	}
	s = &span{r.Name(symbol), from, to}
	if item = s.variable; r.stride != r.True {
		item = r.Apply("+", first, r.Apply("*", s.variable, r.stride))
	}
	return s, item, r.Apply("-", s.variable, from), isRun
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
