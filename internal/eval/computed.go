package eval

import (
	"cmp"
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

func (f *file) computeAll() {
	for i := range f.scope.Workflow.Parameters {
		if p := &f.scope.Parameters[i]; f.scope.NeedsComputing(p) && !f.state.Halted() {
			f.compute(p)
		}
	}
}

// compute evaluates a parameter's formula, and reports its error.
func (f *file) compute(p *scope.Parameter) {
	if p.Status == scope.Computing {
		f.reportCycle(p)
		return
	}
	p.Status, f.computing = scope.Computing, append(f.computing, p)
	f.scope.InParameter(func() {
		f.computeDependencies(p)
		if p.Status != scope.Failed {
			f.evaluate(p)
		}
	})
	f.computing = f.computing[:len(f.computing)-1]
}

// evaluate evaluates a computed parameter's formula and checks the value against the declaration. If the formula fails because an input
// is missing, or fails after reading call results that may still change, the error is saved in p.Error and is reported only when the
// parameter is read. Other errors, including exceeded limits, are reported immediately.
func (f *file) evaluate(p *scope.Parameter) {
	formula, m, results := p.Declared.Computed, &f.state.Machine, &f.state.Results
	v, origin, readsBefore := formula.Value, *p.Variable.Origin, results.Reads()
	var diagnostic *diag.Diagnostic
	if !formula.Constant {
		origin.Inputs = m.Trace(func() { v, diagnostic = f.calculate(formula) })
	}
	p.Variable = &expr.Variable{Origin: &origin}
	p.ReadsResults, p.ResultsVersion, p.Error = results.Reads() > readsBefore, results.Version(), nil
	if diagnostic == nil {
		p.Variable.Value, diagnostic = p.Declared.Fit(asDeclared(p.Declared, v), origin.At, nil)
		f.state.Hold(v, &formula.At)
	}
	switch {
	case diagnostic == nil:
		p.Status = scope.Settled
	case diagnostic.LacksInput || diagnostic.Rule == diag.MissingValue || p.ReadsResults && !diagnostic.IsPastLimit():
		p.Status, p.Error = scope.Pending, diagnostic
	default:
		p.Status = scope.Failed
		f.state.ReportAt(f.stack, diagnostic)
		if diagnostic.Rule != diag.UnknownName { // no input is to blame for that
			f.computedErrors = append(f.computedErrors, diagnostic)
		}
		for leaf := range formula.Formulas() {
			f.state.ReportOtherNames(leaf, f.scope, diagnostic, false)
		}
	}
}

// calculate returns the value of a formula, or of a list that has some, or else the first error. It reports nothing.
func (f *file) calculate(n *workflow.Node) (value.Value, *diag.Diagnostic) {
	var first *diag.Diagnostic
	v := n.Map(func(leaf *workflow.Node) value.Value {
		item, diagnostic := f.state.Machine.Eval(leaf.Formula, f.scope)
		first = cmp.Or(first, diagnostic)
		return item
	})
	if first == nil && !v.Size().Fits() {
		first = expr.CheckSize(v.Size()).Place(n.At)
	}
	return v, first
}

// computeDependencies computes every parameter that p's formula refers to by name, including those in a branch of the formula that will
// not be taken. A cycle such as a -> b -> a is therefore found whichever branch the inputs select.
func (f *file) computeDependencies(p *scope.Parameter) {
	for facts := range p.Declared.Site.Facts() {
		for _, read := range facts.Reads {
			name := read.Name
			if (name == expr.This || name == expr.OldComputed) && f.scope.Parameter(name) == nil {
				name = read.Member
			}
			if needed := f.scope.Parameter(name); read.Certainty == expr.Named && needed != nil && f.scope.NeedsComputing(needed) {
				f.compute(needed)
			}
		}
	}
}

// asDeclared gives a formula's result the declared type, where the language converts it.
func asDeclared(declared *workflow.Parameter, v value.Value) value.Value {
	switch {
	case declared.Type == workflow.TypeBool && v.IsNumber() && (v.Float() == 0 || v.Float() == 1):
		return value.Bool(v.Truth())
	case declared.Type == workflow.TypeFloat && declared.TypeWritten && v.IsNumeric():
		return value.Float(v.Float())
	}
	return v
}

func (f *file) reportCycle(p *scope.Parameter) {
	var names []string
	for _, member := range f.computing[slices.Index(f.computing, p):] {
		member.Status = scope.Failed
		names = append(names, member.Name)
	}
	chain := strings.Join(append(names, p.Name), " -> ")
	f.state.ReportAt(f.stack, diag.Errorf(diag.Cycle, p.Declared.Computed.At, "computed parameters form a cycle: %s", chain))
}
