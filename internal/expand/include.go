package expand

import (
	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
)

func (u *unroller) include(step *workflow.Step, s *scope.Scope) {
	holds, ok := s.Decide(step, nil)
	u.checkPlaceholders(step, holds, s)
	if ok && !holds {
		return
	}
	var id string
	var given []scope.Given
	if ok {
		s, id, ok = enter(step, s)
	}
	if ok {
		given, ok = arguments(step, s)
	}
	if !ok {
		s.MarkFailed(step)
		return
	}
	child := s.Include(step, id, given)
	u.file(child)
	if !u.done() {
		copyOutputs(step, child, s)
	}
}

func arguments(step *workflow.Step, s *scope.Scope) ([]scope.Given, bool) {
	given, allOK := make([]scope.Given, len(step.Params.Items)), true
	for i, n := range step.Params.Items {
		name := step.Params.Keys.Names()[i]
		variable, ok := s.Define(n, nil, expr.FromCaller)
		var diagnostic *diag.Diagnostic
		variable.Value, diagnostic = step.Child.Parameter(name).Convert(variable.Value, n.At)
		if ok && diagnostic != nil {
			s.Report(diagnostic)
			ok = false
		}
		given[i] = scope.Given{
			Setting: workflow.Setting{Name: name, NameAt: step.Params.KeyAt[i], At: n.At, Value: variable.Value},
			Source:  expr.FromCaller, Worked: variable.Origin,
		}
		allOK = allOK && ok
	}
	return given, allOK
}

func copyOutputs(step *workflow.Step, child, caller *scope.Scope) {
	for _, output := range step.Outputs {
		source, diagnostic := child.Member(expr.This, output.From, expr.AsGiven)
		if source == nil {
			if diagnostic == nil {
				diagnostic = diag.AlreadyReported() // the parser has checked the name
			}
			caller.Report(diagnostic.Place(output.At))
			caller.Store(output.State, nil)
			continue
		}
		variable := &expr.Variable{Value: source.Value}
		if caller.World().Machine.Tracing {
			variable.Origin = &expr.Origin{Source: expr.FromOutput, At: output.At, Inputs: []expr.Input{{Name: output.From, Variable: source}}}
		}
		caller.Store(output.State, variable)
	}
}
