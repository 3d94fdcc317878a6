package bundle

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"wfc/internal/analysis/bundle/term"
	"wfc/internal/diag"
	"wfc/internal/value"
)

// loop is one that stays a loop in the bundle. The router runs all of its steps for each combination of its spans.
type loop struct {
	group string // a name for it, which need not be unique
	spans []*span
}

// span is one variable of a loop that is kept in the bundle, with its inclusive bounds: for i in 1..n, from is 1 and to is n. For a loop
// over a list of values, from and to are nil and the variable's Symbol.Choices holds the values.
type span struct {
	variable, from, to *term.Term
	// hasInnerRange is set if a step needs a further range to print a number. The router cannot put one inside a loop over values.
	hasInnerRange bool
	// printedShift is what a step has added to the variable before printing it.
	printedShift float64
}

// trial holds the settings for one attempt to write a source loop as a router loop instead of unrolling it. It describes either the
// loop's i-th range or its list of values.
type trial struct {
	i        int
	from, to *term.Term
	values   []value.Value // in the place of from and to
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
	case !r.canBeRangeBound(t.from) || !r.canBeRangeBound(t.to):
		return "the router works a range out from the parameters alone, before any condition"
	case r.stride.Kind != term.Known || r.stride == r.Zero ||
		isConstant && (r.stride != r.One || t.to.Value.Float() <= t.from.Value.Float()):
		return "the router's ranges have no step"
	case r.checkScene(r.Apply(">=", t.to, t.from), true) != nil:
		return "the router crashes on an empty range, and cannot test the scene for that; max(...) around its end would rule that out"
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

// keepValues tries to keep a loop over some plain texts or numbers. If it cannot, it leaves no trace.
func (r *repetition) keepValues(list *term.Term, body func(*term.Term)) (isKept bool) {
	values := list.Value.Items()
	isUnfit := func(v value.Value) bool {
		isPlainText := v.Kind() == value.KindString && !strings.ContainsAny(v.AsString(), `'"\{}$`) &&
			!strings.ContainsFunc(v.AsString(), diag.IsUnprintable)
		return !isPlainText && !v.IsNumber() || math.Abs(v.Float()) >= value.MaxExact || v.IsNumber() != values[0].IsNumber()
	}
	return len(values) > 1 && len(r.spans) == 0 && !r.unrollsAll && !slices.ContainsFunc(values, isUnfit) &&
		r.attempt(trial{values: values, body: body}).whyNot == ""
}

func (t trial) isConstant() bool {
	return t.values != nil || t.from.Kind == term.Known && t.to.Kind == term.Known
}

// verdict is how a trial went.
type verdict struct {
	whyNot string // empty if the loop is kept
	// isMixed says that only some of the steps are in an inner loop, which the router's loops cannot say.
	isMixed bool
	shift   float64 // one that might help
}

// canBeRangeBound reports whether t can be the start or end of a router loop's range at the current step, like n in 1..n. It must be
// numeric, and must not read a loop variable, the simulated scene, or a scene name that a parameter hides. Under a guard it must also be
// unable to fail for any input, because the router evaluates ranges before conditions.
func (f *flattener) canBeRangeBound(t *term.Term) bool {
	return t.IsNumeric() && t.Reads&(term.Loop|term.Simulated) == 0 && f.checkScene(t, false) == nil &&
		(f.guard == nil || withBaseFacts(f, func() bool { return f.CannotFail(t) }))
}

// attempt walks the body once, with the variable unknown.
func (r *repetition) attempt(t trial) (v verdict) {
	outer, steps, problems, scene := r.walkContext, len(r.steps), len(r.problems), maps.Clone(r.scene.changes)
	s, item, isRun := r.newSpan(t)
	var stored []change
	walk := func() {
		r.steps, r.problems = r.steps[:steps], r.problems[:problems]
		stored = r.runAndRollBack(func() {
			position, isInRange := r.Refuse(nil, "count the values of a loop"), r.True
			if t.values == nil {
				position = r.positionAt(t.i, r.Apply("-", s.variable, s.from))
				isInRange = r.And(r.Apply(">=", s.variable, s.from), r.Apply("<=", s.variable, s.to))
			}
			r.store(r.index, position)
			r.Suppose(isInRange, func() {
				r.withLocal(local{name: r.loop.Variables[t.i].Name, value: item}, func() { t.body(item) })
			})
		})
	}
	r.spans, r.unrollsAll = append(slices.Clip(r.spans), s), t.unrollsInner
	r.branch(isRun, func() {
		// If the body changes the scene, a scene value that was read before the loop is out of date from the second iteration on. In
		// that case, walk the body a second time to detect conditions that use such a value.
		walk()
		if len(r.scene.terms) > 0 && !maps.Equal(scene, r.scene.changes) {
			walk()
		}
	}, nil)
	r.walkContext = outer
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
	case t.values != nil && (s.hasInnerRange || len(added) > 0 && added[0].loop != nil):
		v.whyNot = "it has a further loop"
	case t.values != nil:
		r.enclose(added, s)
		return v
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
	if t.values != nil {
		s = &span{variable: r.Name(symbolWith(r.variableName(r.loop.Variables[0].Name), t.values))}
		return s, s.variable, r.True
	}
	from, to, shift := t.from, t.to, r.Number(t.shift)
	if r.stride != r.One { // the variable counts the strides
		from, to = r.Zero, r.Apply("//", r.Apply("-", to, from), r.stride)
	}
	from, to = r.Apply("+", from, shift), r.Apply("+", to, shift)
	isRun = r.Apply(">=", to, from)
	if withBaseFacts(r.flattener, func() bool { return r.Apply(">=", to, from) != r.True }) {
		to = r.Apply("max", to, from)
	}
	symbol := &term.Symbol{
		Name: r.variableName(r.loop.Variables[t.i].Name), Origin: term.Loop, Type: term.Number, From: []*term.Term{from, to},
		IsWhole: true, IsVerbatim: true, IsPlaceholder: true,
		Range: withBaseFacts(r.flattener, func() term.Interval {
			return term.Interval{Low: r.Interval(from).Low, High: r.Interval(to).High}
		}),
	}
	s = &span{variable: r.Name(symbol), from: from, to: to}
	item = r.Apply("-", s.variable, shift)
	if r.stride != r.One {
		item = r.Apply("+", t.from, r.Apply("*", item, r.stride))
	}
	return s, item, isRun
}

// symbolWith returns the variable of a loop over values that all have one type.
func symbolWith(name string, values []value.Value) *term.Symbol {
	s := &term.Symbol{
		Name: name, Origin: term.Loop, Type: term.TypeOf(values[0]), Choices: values, IsWhole: true, IsVerbatim: true, IsPlaceholder: true,
	}
	var numbers []float64
	for _, v := range values {
		isInt := v.Kind() == value.KindInt
		numbers, s.IsWhole, s.LooksWhole = append(numbers, v.Float()), s.IsWhole && isInt, s.LooksWhole || isInt
	}
	s.Range = term.Around(numbers...)
	return s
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
