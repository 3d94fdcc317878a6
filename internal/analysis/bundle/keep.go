package bundle

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"wfc/internal/analysis/symbolic"
	"wfc/internal/analysis/symbolic/term"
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

// keptLoops describes the loops around the present step that stay loops.
type keptLoops struct {
	spans []*span
	// unrollsAll is set if no further loop may stay one.
	unrollsAll bool
}

// trial is one attempt to write a variable of a source loop as a router loop.
type trial struct {
	symbolic.Variable
	// shift is added to the variable, so that the {i + 1} of a loop from 0 becomes the {i} of a loop from 1.
	shift        float64
	unrollsInner bool
}

// KeepLoop implements symbolic.Backend.
func (f *flattener) KeepLoop(v symbolic.Variable) (whyNot string) {
	t := trial{Variable: v}
	if v.Values != nil {
		if len(f.spans) > 0 || f.unrollsAll || !arePlain(v.Values) {
			return "the router cannot loop over these values here"
		}
		return f.attempt(t).whyNot
	}
	f.At = v.Loop.At
	switch {
	case f.unrollsAll:
		return "it shares another loop with other steps"
	case !f.canBeRangeBound(t.From) || !f.canBeRangeBound(t.To):
		return "the router works a range out from the parameters alone, before any condition"
	case t.Stride.Kind != term.Known || t.Stride == f.Zero ||
		t.isConstant() && (t.Stride != f.One || t.To.Value.Float() <= t.From.Value.Float()):
		return "the router's ranges have no step"
	case f.checkScene(f.Apply(">=", t.To, t.From), true) != nil:
		return "the router crashes on an empty range, and cannot test the scene for that; max(...) around its end would rule that out"
	}
	first := f.attempt(t)
	last := first
	if first.whyNot != "" && first.shift != 0 {
		t.shift = first.shift
		last = f.attempt(t)
	}
	if last.isMixed && !t.isConstant() {
		t.unrollsInner = true
		last = f.attempt(t)
	}
	if last.whyNot == "" {
		return ""
	}
	return first.whyNot
}

// arePlain reports whether some values are all numbers, or all text that the router can paste into an expression.
func arePlain(values []value.Value) bool {
	return !slices.ContainsFunc(values, func(v value.Value) bool {
		isPlainText := v.Kind() == value.KindString && !strings.ContainsAny(v.AsString(), `'"\{}$`) &&
			!strings.ContainsFunc(v.AsString(), diag.IsUnprintable)
		return !isPlainText && !v.IsNumber() || math.Abs(v.Float()) >= value.MaxExact || v.IsNumber() != values[0].IsNumber()
	})
}

func (t trial) isConstant() bool {
	return t.Values != nil || t.From.Kind == term.Known && t.To.Kind == term.Known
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
		(f.Path == nil || symbolic.ForAllInputs(f.Evaluator, func() bool { return f.CannotFail(t) }))
}

// attempt walks the body once, with the variable unknown.
func (f *flattener) attempt(t trial) (v verdict) {
	outer, steps, problems, scene := f.keptLoops, len(f.steps), len(f.Problems), maps.Clone(f.scene.changes)
	s, item, isRun := f.newSpan(t)
	f.inBraces[s.variable.Symbol] = true
	changesState := false
	walk := func() {
		f.steps, f.Problems = f.steps[:steps], f.Problems[:problems]
		if t.Values != nil {
			changesState = t.WalkOnce(item, nil)
			return
		}
		done, isInRange := f.Apply("-", s.variable, s.from), f.And(f.Apply(">=", s.variable, s.from), f.Apply("<=", s.variable, s.to))
		f.Suppose(isInRange, func() { changesState = t.WalkOnce(item, done) })
	}
	f.spans, f.unrollsAll = append(slices.Clip(f.spans), s), t.unrollsInner
	f.Fork(isRun, func() {
		// If the body changes the scene, a scene value that was read before the loop is out of date from the second iteration on. In
		// that case, walk the body a second time to detect conditions that use such a value.
		walk()
		if len(f.scene.terms) > 0 && !maps.Equal(scene, f.scene.changes) {
			walk()
		}
	}, nil)
	f.keptLoops = outer
	added := f.steps[steps:]
	switch problem := f.ErrorSince(problems); {
	case problem != nil:
		v.whyNot, v.shift = problem.Text+" ("+problem.At.FileLine()+")", s.printedShift
	case changesState:
		v.whyNot = "it changes state"
	case slices.ContainsFunc(added, func(other *step) bool { return other.loop != added[0].loop }):
		v.whyNot, v.isMixed = "only some of its steps are in a further loop", true
	case t.isConstant() && slices.ContainsFunc(added, s.decides):
		v.whyNot = "its conditions can be worked out"
	case t.Values != nil && (s.hasInnerRange || len(added) > 0 && added[0].loop != nil):
		v.whyNot = "it has a further loop"
	default:
		enclose(added, s, t.Loop.Group)
		if t.Values == nil {
			t.Advance(f.Choose(isRun, f.Apply("+", f.Apply("-", s.to, s.from), f.One), f.Zero))
		}
		return v
	}
	f.steps, f.Problems, f.scene.changes = f.steps[:steps], f.Problems[:problems], scene
	return v
}

// newSpan returns a range that is never empty, since the router would crash on that. item is the
// value of the source's variable, and isRun the test of whether the source's range has any number.
func (f *flattener) newSpan(t trial) (s *span, item, isRun *term.Term) {
	if t.Values != nil {
		s = &span{variable: f.Name(symbolWith(f.variableName(t.Name()), t.Values))}
		return s, s.variable, f.True
	}
	from, to, shift := t.From, t.To, f.Number(t.shift)
	if t.Stride != f.One { // the variable counts the strides
		from, to = f.Zero, f.Apply("//", f.Apply("-", to, from), t.Stride)
	}
	from, to = f.Apply("+", from, shift), f.Apply("+", to, shift)
	isRun = f.Apply(">=", to, from)
	if symbolic.ForAllInputs(f.Evaluator, func() bool { return f.Apply(">=", to, from) != f.True }) {
		to = f.Apply("max", to, from)
	}
	symbol := &term.Symbol{
		Name: f.variableName(t.Name()), Origin: term.Loop, Type: term.Number, From: []*term.Term{from, to},
		IsWhole: true, IsVerbatim: true,
		Range: symbolic.ForAllInputs(f.Evaluator, func() term.Interval {
			return term.Interval{Low: f.Interval(from).Low, High: f.Interval(to).High}
		}),
	}
	s = &span{variable: f.Name(symbol), from: from, to: to}
	item = f.Apply("-", s.variable, shift)
	if t.Stride != f.One {
		item = f.Apply("+", t.From, f.Apply("*", item, t.Stride))
	}
	return s, item, isRun
}

// symbolWith returns the variable of a loop over values that all have one type.
func symbolWith(name string, values []value.Value) *term.Symbol {
	s := &term.Symbol{
		Name: name, Origin: term.Loop, Type: term.TypeOf(values[0]), Choices: values, IsWhole: true, IsVerbatim: true,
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

// decides reports whether the variable is read by a step's condition.
func (s *span) decides(step *step) bool {
	return step.condition.Find(term.Loop, func(t *term.Term) bool { return t == s.variable }) != nil
}

// enclose puts some steps, which are all in one loop or in none, into one more range.
func enclose(steps []*step, s *span, group string) {
	enclosing := &loop{group: cmp.Or(group, s.variable.Symbol.Name), spans: []*span{s}}
	if len(steps) > 0 && steps[0].loop != nil {
		enclosing.spans = append(enclosing.spans, steps[0].loop.spans...)
	}
	for _, step := range steps {
		step.loop = enclosing
	}
}
