package eval

import (
	"slices"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// passedBy evaluates what a step passes to its sub-workflow.
func (e *Evaluator) passedBy(step *workflow.Step, s *scope.Scope) (arguments []Argument, ok bool) {
	if step.Params.Formula != nil {
		arguments, ok = e.entriesOf(step, s)
	} else {
		arguments, ok = e.writtenOut(step, s)
	}
	for i := range arguments {
		argument := &arguments[i]
		converted, diagnostic := step.Child.Parameter(argument.Name).Convert(argument.Value, argument.At)
		if argument.Value = converted; diagnostic != nil && !argument.Broken {
			e.state.Report(diagnostic)
			ok = false
		}
	}
	if ok && step.IsShape() {
		ok = e.checkShapeArguments(step, arguments)
	}
	return arguments, ok
}

func (e *Evaluator) writtenOut(step *workflow.Step, s *scope.Scope) ([]Argument, bool) {
	arguments, allOK, written := make([]Argument, len(step.Params.Items)), true, step.Syntax.Get(step.ParamsKey())
	for i, n := range step.Params.Items {
		variable, ok := e.Define(n, s, expr.FromCaller)
		arguments[i] = Argument{
			Setting: workflow.Setting{
				Name: step.Params.Keys.Names()[i], NameAt: step.Params.KeyAt[i], At: n.At, Value: variable.Value, Syntax: written.Items[i],
			},
			Source: expr.FromCaller, Broken: !ok, traced: variable.Origin,
		}
		allOK = allOK && ok
	}
	return arguments, allOK
}

// entriesOf is writtenOut where one formula gives all the arguments.
func (e *Evaluator) entriesOf(step *workflow.Step, s *scope.Scope) (arguments []Argument, ok bool) {
	at := step.Params.At
	whole, ok := e.Define(step.Params, s, expr.FromCaller)
	if ok && whole.Value.Kind() != value.KindMap {
		e.state.Report(diag.Errorf(diag.WrongType, at, "the parameters of %s must be a map, not %s", step.Child.Title(), whole.Value.Brief()))
		return nil, false
	}
	for name, v := range whole.Value.Entries() {
		arguments = append(arguments, Argument{
			Setting: workflow.Setting{Name: name, NameAt: at, At: at, Value: v}, Source: expr.FromCaller, traced: whole.Origin,
		})
	}
	return arguments, ok
}

// checkShapeArguments finds what the parser could not: the names in a formula's map, and the arguments that have come out null.
func (e *Evaluator) checkShapeArguments(step *workflow.Step, arguments []Argument) bool {
	if step.Params.Formula == nil && !slices.ContainsFunc(arguments, func(a Argument) bool { return a.isAbsent() }) {
		return true
	}
	var names []string
	for _, argument := range arguments {
		if !argument.isAbsent() {
			names = append(names, argument.Name)
		}
	}
	errors := workflow.CheckShapeArguments(step, names)
	for _, diagnostic := range errors {
		e.state.Report(diagnostic)
	}
	return errors == nil
}
