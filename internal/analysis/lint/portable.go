package lint

import (
	"slices"
	"strings"

	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/workflow"
	"wfc/internal/limit"
	"wfc/internal/value"
)

func lacks(at diag.Range, what string) *diag.Diagnostic {
	return diag.Errorf(diag.NotPortable, at, "the router does not support %s", what)
}

func differs(at diag.Range, format string, args ...any) *diag.Diagnostic {
	return diag.Errorf(diag.NotPortable, at, "the router "+format, args...)
}

// portability reports what the text shows that the router would refuse or expand differently.
func (f *file) portability() {
	for _, extension := range f.Extensions {
		if extension.What == workflow.Edition2Marker { // all else follows from it
			f.add(lacks(extension.At, extension.What).Notef("wfc bundle writes this workflow in the router's own language"))
			return
		}
		f.add(lacks(extension.At, extension.What))
	}
	if f.Scripted {
		return
	}
	for site := range f.Sites() {
		for facts := range site.Facts() {
			for _, extension := range facts.Extensions {
				f.add(lacks(extension.Range(), extension.What))
			}
			for _, read := range facts.Reads {
				if diagnostic := f.unportableRead(read, site); diagnostic != nil && read.Certainty == expr.Named {
					f.add(diagnostic.Place(read.Range()))
				}
			}
		}
	}
	f.pinnedParameters()
	f.optionalOrder()
}

func (f *file) unportableRead(read expr.Read, site *workflow.Site) *diag.Diagnostic {
	var nowhere diag.Range
	if read.Binding.Kind == expr.Local {
		if !read.Binding.IsLet && !read.InPlaceholder() {
			return differs(nowhere, "knows a loop variable only as the placeholder {%s}", read.Name)
		}
		return nil
	}
	p := f.Parameter(read.Name)
	_, isConstant := expr.Constant(read.Name)
	isInCondition := site.Step != nil && site.Node == site.Step.Condition && !read.InPlaceholder()
	switch {
	case p == nil && f.names.IsGiven(f.Workflow, read.Name) && !blender.IsStandard(read.Name):
	case p == nil && isConstant:
		return lacks(nowhere, "the constant "+read.Name)
	case p == nil && site.Parameter != nil && blender.IsStandard(read.Name):
		return lacks(nowhere, "the scene in a computed parameter")
	case p == nil && isInCondition && blender.IsMeasured(read.Name):
		return lacks(nowhere, "the scene's dimensions in a condition")
	case p == nil && isInCondition && blender.ConditionName(read.Name) != read.Name:
		return differs(nowhere, "knows %s in a condition only as %s", read.Name, blender.ConditionName(read.Name))
	case p == nil:
	case p.Computed != nil && site.Parameter != nil && !slices.Contains(site.Parameter.DependsOn, p.Name):
		return differs(nowhere, "needs %s in the depends_on of %s", p.Name, site.Parameter.Name)
	case p.Computed != nil && p.Type != workflow.TypeFloat && p.Type != workflow.TypeString && isShown(read, p):
		return differs(nowhere, "writes a computed %s as a float, such as 1.0", p.Type)
	case read.Use == expr.Whole && p.Initial() != nil && p.Initial().Value.IsNull() && p.Computed == nil:
		return differs(nowhere, "leaves out an argument that is null, as %s is", p.Name)
	}
	return nil
}

func isShown(read expr.Read, p *workflow.Parameter) bool {
	return p.Type != workflow.TypeAny && (read.Use == expr.Whole || read.Use == expr.Printed)
}

func (f *file) pinnedParameters() {
	isComputed := func(name string) bool { return f.Parameter(name) != nil && f.Parameter(name).Computed != nil }
	for _, modifier := range f.Modifiers {
		for _, setting := range modifier.Settings {
			if isComputed(setting.Name) {
				f.add(differs(setting.NameAt, "ignores a modifier of the computed parameter %s", setting.Name))
			}
		}
	}
	for _, p := range f.Parameters {
		if p.Computed != nil && f.Inputs.Gives(p.Name) {
			f.add(differs(p.At, "does not recompute what depends on %s when that is given a value", p.Name))
		}
	}
	for _, read := range f.References {
		if p := f.Parameter(read.Name); read.Site.Parameter != nil && p != nil && p.IsPinnable() {
			f.add(differs(read.Range(), "does not recompute %s when %s is given a value", read.Site.Parameter.Name, p.Name).
				Notef("the range or enum of %s offers it as an input; remove that, or write the formula of %s into the steps",
					p.Name, read.Site.Parameter.Name))
		}
	}
}

func (f *file) optionalOrder() {
	var movable *workflow.Step
	for _, step := range f.Steps {
		switch {
		case step.IsCore() && movable != nil:
			moved := differs(movable.At, "moves optional steps to the end at medium confidence")
			if f.IsBundle {
				moved.Severity = diag.Warning
			}
			f.add(moved.Notef("this one would come after the step on line %d", step.At.From().Line))
			return
		case !step.IsCore() && movable == nil:
			movable = step
		}
	}
}

// portabilityTap finds the differences that depend on a step's values.
func portabilityTap(t *trial) func(*flow.Unrolled) {
	steps := 0
	return func(step *flow.Unrolled) {
		steps++
		if steps == limit.RouterSteps.Max()+1 {
			t.note(lacks(step.Step.At, "more than "+limit.RouterSteps.String()+" steps"), "", step.Stack)
		}
		for _, leaf := range step.Step.Leaves {
			if leaf.Formula == nil {
				continue
			}
			for _, read := range leaf.Formula.Facts().Reads {
				if read.Use != expr.PowerBase {
					continue
				}
				if base, _ := step.Scope.Read(read.Name, read.Binding, expr.AsGiven); base != nil && base.Value.Float() < 0 {
					t.note(differs(read.Range(), "puts the minus of a negative {%s} outside the power", read.Name), "", step.Stack)
				}
			}
		}
	}
}

// unportableTexts reports the texts among a call's arguments that the router would not pass on.
func unportableTexts(call *flow.Call, report func(*diag.Diagnostic)) {
	for n := range call.Step.Params.Formulas() {
		switch facts, v := n.Formula.Facts(), n.Fill(call.Values); {
		case v.Kind() != value.KindString || facts.Extensions != nil:
		case expr.IsCalculation(facts.Text.Value):
			report(lacks(n.At, "text from $CALCULATE"))
		case !facts.Computed && strings.HasPrefix(v.AsString(), "$") && !strings.HasPrefix(facts.Text.Value, "$"):
			report(differs(n.At, "takes %s for a $ form, and leaves the argument out", v.Brief()))
		}
	}
}

// floatedIntegers reports the calculated whole numbers of a call that the router would send as floats, where that matters.
// It notes each formula that gives a fraction, since that one is meant as a float, and is only whole by chance.
func (s *sweeper) floatedIntegers(call *flow.Call, report func(*diag.Diagnostic)) {
	for path := range blender.ExactNumbers(call.Tool(), call.Params()) {
		n := call.Step.Params
		for _, key := range path {
			n, _ = n.Entry(key)
		}
		for leaf := range n.Formulas() {
			switch number := leaf.Fill(call.Values); {
			case number.Kind() == value.KindFloat && !blender.NeedsInteger(call.Tool(), path):
				s.givesFractions[leaf.At] = true
			case number.Kind() == value.KindInt && isCalculatedByRouter(leaf.Formula.Facts(), s.top):
				report(differs(leaf.At, "sends %s.0 for this calculated %[1]s, and Blender tells the two apart", number))
			}
		}
	}
}

func isCalculatedByRouter(facts *expr.Facts, w *workflow.Workflow) bool {
	return expr.IsCalculation(facts.Text.Value) || slices.ContainsFunc(facts.Reads, func(read expr.Read) bool {
		return w.Parameter(read.Name) != nil && w.Parameter(read.Name).Computed != nil
	})
}
