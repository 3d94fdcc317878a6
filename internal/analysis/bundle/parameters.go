package bundle

import (
	"math"
	"slices"

	"wfc/internal/analysis/symbolic"
	"wfc/internal/analysis/symbolic/term"
	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// parameter is one of the top file's that stays in the bundle.
type parameter struct {
	*workflow.Parameter
	formula *term.Term // nil unless it is computed
}

// Parameter implements symbolic.Backend.
func (f *flattener) Parameter(p *workflow.Parameter, formula *term.Term) *term.Term {
	if formula != nil {
		return f.computed(p, formula)
	}
	f.parameters = append(f.parameters, &parameter{Parameter: p})
	return f.input(p)
}

func (f *flattener) refuseComputedModifiers(fixed value.Value) {
	for _, modifier := range f.top.Modifiers {
		for _, setting := range modifier.Settings {
			if p := f.top.Parameter(setting.Name); p != nil && p.Computed != nil && fixed.KeyIndex(p.Name) < 0 {
				f.Report(diag.Errorf(diag.CannotBundle, setting.NameAt, "the router ignores a modifier of the computed parameter %s", p.Name).
					Notef("have the modifier set a parameter that the formula reads"))
			}
		}
	}
}

func (f *flattener) input(p *workflow.Parameter) *term.Term {
	s := &term.Symbol{Name: p.Name, Origin: term.Input, Type: symbolic.TypeOf(p.Expects()), IsWhole: p.Type == workflow.TypeInt, IsVerbatim: true}
	s.Range, s.Choices = declaredRange(p), p.Enum.Items()
	switch initial := p.Initial(); {
	case p.IsListed && (p.Type == workflow.TypeList || p.Type == workflow.TypeMap):
		failure := f.Fail(diag.Errorf(diag.CannotBundle, p.At, "the router has no parameter that is a %s, as %s is", p.Type, p.Name).
			Advise(diag.FixParameter, p.Name))
		f.Report(failure.Problem)
		return failure
	case p.Type == workflow.TypeAny && initial != nil && initial.Value.IsNull():
		return f.Fail(diag.Errorf(diag.CannotBundle, p.At, "the router leaves out a value that is null, as %s is", p.Name).
			Advise(diag.FixParameter, p.Name))
	case s.Type == term.Other && s.Choices != nil && !slices.ContainsFunc(s.Choices, func(v value.Value) bool {
		return term.TypeOf(v) != term.TypeOf(s.Choices[0])
	}):
		s.Type = term.TypeOf(s.Choices[0])
	case s.Type == term.Other && p.Range != nil:
		s.Type = term.Number
	case initial != nil:
		s.LooksWhole = !p.TypeWritten && initial.Value.Kind() == value.KindInt && (p.Range == nil || p.Range.Min.Kind() == value.KindInt)
	}
	if !canBeNamed(p.Name) {
		s.Type = term.Other // the router can pass it on, but no expression can name it
	}
	return f.Name(s)
}

// canBeNamed reports whether an expression of the router can read a parameter of this name.
func canBeNamed(name string) bool { return expr.IsName(name) && !isPythonKeyword(name) }

func declaredRange(p *workflow.Parameter) term.Interval {
	var numbers []float64
	for _, choice := range p.Choices() {
		numbers = append(numbers, choice.Float())
	}
	switch {
	case numbers != nil:
		return term.Around(numbers...)
	case p.Range != nil:
		return term.Around(p.Range.Min.Float(), p.Range.Max.Float())
	}
	return term.Everything()
}

// computed returns the term for a computed parameter whose formula gives t. If the router can compute the parameter, it stays in
// the bundle and the result is its name. Otherwise the result is its formula, which is inlined at each use. A constant that the user
// cannot override is also inlined. The user can override a computed parameter that declares a range or an enum, such as plank_count with
// range [1, 20]. The bundle must then work for every declared value, not only for those that the formula produces.
func (f *flattener) computed(p *workflow.Parameter, t *term.Term) *term.Term {
	isPinnable := p.IsPinnable()
	texts, areKnown := textsOf(t)
	// The router computes every parameter before it looks at what is given, so none may read one that can be given.
	canBeComputed := t.IsExpression && t.Reads&(term.Scene|term.Simulated|term.Pinnable) == 0 && areKnown && canBeNamed(p.Name)
	if isPinnable && t.Reads&term.Pinnable != 0 {
		f.Report(diag.Errorf(diag.CannotBundle, p.Computed.At,
			"the router does not recompute %s when a computed parameter that it reads is given a value", p.Name).
			Notef("a range or an enum offers a computed parameter as an input; keep that on only one of the two"))
	}
	if isConstant := t.Kind == term.Known && !isPinnable; isConstant || !canBeComputed {
		f.inlined = append(f.inlined, p.Name)
		return t
	}
	s := &term.Symbol{
		Name: p.Name, Origin: term.Computed, Type: t.Type,
		IsVerbatim: t.IsFloat() || t.Value.Kind() == value.KindFloat || t.Type == term.String,
		Range:      f.Interval(t), Choices: texts, From: []*term.Term{t},
	}
	s.IsWhole = !s.IsVerbatim && t.Type == term.Number && (t.IsWhole && !isPinnable || p.Type == workflow.TypeInt)
	s.LooksWhole = t.WithoutCast().IsWhole
	if declared := declaredRange(p); isPinnable {
		s.Origin, s.Choices = term.Computed|term.Pinnable, p.Enum.Items()
		if !math.IsInf(declared.Low, 0) {
			s.Range.Low = declared.Low
		}
		if !math.IsInf(declared.High, 0) {
			s.Range.High = declared.High
		}
	}
	f.parameters = append(f.parameters, &parameter{p, t})
	return f.Name(s)
}

// textsOf lists the values that a term of text can have, and reports whether those are known. Any other term has none.
func textsOf(t *term.Term) (texts []value.Value, areKnown bool) {
	const largest = 1000
	switch {
	case t.Type != term.String:
		return nil, true
	case t.Kind == term.Known:
		return []value.Value{t.Value}, true
	case t.Kind != term.Choice || t.Size > largest:
		return nil, false
	}
	texts, areKnown = textsOf(t.Operands[1])
	others, areOthersKnown := textsOf(t.Operands[2])
	return append(texts, slices.DeleteFunc(others, value.List(texts...).Contains)...), areKnown && areOthersKnown
}
