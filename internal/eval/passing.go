package eval

import (
	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// passedBy evaluates what a step passes to its sub-workflow.
func (e *Evaluator) passedBy(use *use, s *scope.Scope) (arguments []Argument, ok bool) {
	step := use.step
	if step.Params.Formula != nil {
		arguments, ok = e.entriesOf(step, s)
	} else {
		arguments, ok = e.writtenOut(use, s)
	}
	for i := range arguments {
		argument := &arguments[i]
		converted, diagnostic := argument.declared.Convert(argument.Value, argument.At)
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

func (e *Evaluator) writtenOut(use *use, s *scope.Scope) ([]Argument, bool) {
	step, allOK := use.step, true
	if use.arguments == nil {
		written := step.Syntax.Get(step.ParamsKey())
		for i, name := range step.Params.Keys.Names() {
			setting := workflow.Setting{Name: name, NameAt: step.Params.KeyAt[i], At: step.Params.Items[i].At, Syntax: written.Items[i]}
			use.arguments = append(use.arguments, Argument{Setting: setting, Source: expr.FromCaller, declared: step.Child.Parameter(name)})
		}
	}
	for i, n := range step.Params.Items {
		argument := &use.arguments[i]
		variable, ok := e.Define(n, s, expr.FromCaller)
		argument.Value, argument.Broken, argument.traced, allOK = variable.Value, !ok, variable.Origin, allOK && ok
	}
	return use.arguments, allOK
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
			Setting: workflow.Setting{Name: name, NameAt: at, At: at, Value: v}, Source: expr.FromCaller,
			traced: whole.Origin, declared: step.Child.Parameter(name),
		})
	}
	return arguments, ok
}

// checkShapeArguments finds what the parser could not: the names in a formula's map, and the arguments that have come out null.
func (e *Evaluator) checkShapeArguments(step *workflow.Step, arguments []Argument) bool {
	isChecked := step.Params.Formula == nil
	for i := range arguments {
		isChecked = isChecked && !arguments[i].isAbsent()
	}
	if isChecked {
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
