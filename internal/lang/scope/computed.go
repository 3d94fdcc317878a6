package scope

import (
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// compute evaluates a parameter's formula, and reports its fault. If the formula
// only lacks data, nothing is wrong until someone reads the parameter: it stays
// pending, and the fault is returned.
func (in *Instance) compute(p *parameter) *diag.Diagnostic {
	if p.status == computing {
		in.reportCycle(p)
		return nil
	}
	p.status, in.computing = computing, append(in.computing, p)
	defer func() { in.computing = in.computing[:len(in.computing)-1] }()
	in.computeNeeds(p)
	if p.status == failed {
		return nil
	}
	formula := p.declared.Computed
	v, origin := formula.Value, p.variable.Origin
	var diagnostic *diag.Diagnostic
	if !formula.Constant {
		origin.Inputs = in.world.Machine.Trace(func() { v, diagnostic = in.world.Machine.Eval(formula.Formula, &in.root) })
	}
	switch {
	case diagnostic == nil:
		p.status, p.variable.Value = settled, computedAs(p.declared, v)
		in.check(p)
	case diagnostic.Absent || diagnostic.Rule == diag.MissingValue:
		p.status = pending
		return diagnostic
	default:
		p.status = failed
		in.root.Report(diagnostic)
	}
	return nil
}

// computeNeeds computes the parameters that a formula names, so that a cycle
// is found in an untaken branch too.
func (in *Instance) computeNeeds(p *parameter) {
	if p.declared.Computed.Constant {
		return
	}
	for _, read := range p.declared.Computed.Formula.Facts().Reads {
		name := read.Name
		if (name == expr.This || name == expr.OldComputed) && in.parameter(name) == nil {
			name = read.Member
		}
		needed := in.parameter(name)
		if read.Certainty == expr.Named && needed != nil && (needed.status == pending && !needed.lacksData || needed.status == computing) {
			needed.lacksData = in.compute(needed) != nil
		}
	}
}

func computedAs(declared *workflow.Parameter, v value.Value) value.Value {
	switch {
	case declared.Type == workflow.TypeBool && v.IsNumber() && (v.Float() == 0 || v.Float() == 1):
		return value.Bool(v.Truth())
	case declared.Type == workflow.TypeFloat && declared.TypeWritten && v.IsNumeric():
		return value.Float(v.Float())
	}
	return v
}

func (in *Instance) reportCycle(p *parameter) {
	var names []string
	for _, member := range in.computing[slices.Index(in.computing, p):] {
		member.status = failed
		names = append(names, member.declared.Name)
	}
	chain := strings.Join(append(names, p.declared.Name), " -> ")
	in.root.Report(diag.Errorf(diag.Cycle, p.declared.Computed.At, "computed parameters form a cycle: %s", chain))
}
