package eval

import (
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// compute evaluates a parameter's formula, and reports its error. If the formula
// only lacks an input, nothing is wrong until someone reads the parameter: it stays
// pending, and the error is returned.
func (f *file) compute(p *scope.Parameter) (lack *diag.Diagnostic) {
	if p.Status == scope.Computing {
		f.reportCycle(p)
		return nil
	}
	p.Status, f.computing = scope.Computing, append(f.computing, p)
	f.scope.InParameter(func() {
		f.computeNeeds(p)
		if p.Status != scope.Failed {
			lack = f.evaluate(p)
		}
	})
	f.computing = f.computing[:len(f.computing)-1]
	return lack
}

func (f *file) evaluate(p *scope.Parameter) (lack *diag.Diagnostic) {
	formula, m := p.Declared.Computed, &f.state.Machine
	v := formula.Value
	var diagnostic *diag.Diagnostic
	if !formula.Constant {
		p.Variable.Origin.Inputs = m.Trace(func() { v, diagnostic = m.Eval(formula.Formula, f.scope) })
	}
	switch {
	case diagnostic == nil:
		p.Status, p.Variable.Value = scope.Settled, asDeclared(p.Declared, v)
		f.check(p)
	case diagnostic.LacksInput || diagnostic.Rule == diag.MissingValue:
		p.Status = scope.Pending
		return diagnostic
	default:
		p.Status = scope.Failed
		f.state.ReportAt(f.frame, diagnostic)
	}
	return nil
}

// computeNeeds computes the parameters that a formula names, so that a cycle
// is found in a branch that is not taken too.
func (f *file) computeNeeds(p *scope.Parameter) {
	if p.Declared.Computed.Constant {
		return
	}
	for _, read := range p.Declared.Computed.Formula.Facts().Reads {
		name := read.Name
		if (name == expr.This || name == expr.OldComputed) && f.scope.Parameter(name) == nil {
			name = read.Member
		}
		needed := f.scope.Parameter(name)
		if read.Certainty != expr.Named || needed == nil {
			continue
		}
		if (needed.Status == scope.Pending && !f.lackInput[needed] || needed.Status == scope.Computing) && f.compute(needed) != nil {
			if f.lackInput == nil {
				f.lackInput = map[*scope.Parameter]bool{}
			}
			f.lackInput[needed] = true // trying it again for each reader would take exponential time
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
	f.state.ReportAt(f.frame, diag.Errorf(diag.Cycle, p.Declared.Computed.At, "computed parameters form a cycle: %s", chain))
}
