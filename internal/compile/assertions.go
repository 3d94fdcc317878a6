package compile

import (
	"slices"

	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/eval"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// callsName is the name under which an assertion from outside the workflow sees the list of calls.
const callsName = "calls"

// assertions are expressions that must hold after the last step.
type assertions struct {
	checks []*workflow.Node
	calls  func() value.Value
}

// AssertAtEnd has the expansion evaluate some expressions after its last step, unless it has an error by then.
// They see the top file's names, the model, and what calls returns. One that is false is an error. Call it before Calls.
func (e *Expansion) AssertAtEnd(checks []*workflow.Node, calls func() value.Value) {
	e.atEnd = assertions{checks, calls}
	if e.atEnd.measure() {
		e.Model(blender.Meshes)
	}
}

func (a assertions) measure() bool {
	return slices.ContainsFunc(a.checks, func(check *workflow.Node) bool { return check.Formula.Facts().Measures })
}

func (a assertions) evaluate(evaluator *eval.Evaluator, top *scope.Scope) {
	env := &withCalls{Scope: top, list: a.calls}
	for _, check := range a.checks {
		evaluator.Assert(check, env)
	}
}

// withCalls is a scope with one more name, whose value is built only if it is read.
type withCalls struct {
	*scope.Scope
	list  func() value.Value
	calls *expr.Variable
}

// Read implements expr.Environment.
func (w *withCalls) Read(name string, binding expr.Binding, view expr.View) (*expr.Variable, *diag.Diagnostic) {
	if name != callsName {
		return w.Scope.Read(name, binding, view)
	}
	if w.calls == nil {
		w.calls = &expr.Variable{Value: w.list()}
	}
	return w.calls, nil
}
