package symbolic

import (
	"cmp"

	"wfc/internal/analysis/symbolic/term"
	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// query has the real machine evaluate a JSONPath, which can be done only if all that it reads is known.
func (ev *Evaluator) query(formula expr.Formula) *term.Term {
	ev.At = formula.Facts().Text.Range()
	names := &knownNames{Evaluator: ev}
	machine := expr.Machine{Warn: func(*diag.Diagnostic) {}}
	result, problem := machine.Eval(formula, names)
	switch {
	case names.failure != nil:
		return names.failure
	case problem != nil:
		return ev.Fail(problem)
	}
	return ev.Known(result)
}

// knownNames implements expr.Environment. It keeps the first failure, since a JSONPath passes over some.
type knownNames struct {
	*Evaluator
	failure *term.Term
}

func (k *knownNames) variable(t *term.Term) (*expr.Variable, *diag.Diagnostic) {
	if t == nil {
		return nil, nil
	}
	t = k.Simplify(t)
	if t.Kind == term.Known {
		return &expr.Variable{Value: t.Value}, nil
	}
	k.failure = cmp.Or(k.failure, t.AnyFailure(), k.Refuse([]*term.Term{t}, "apply a JSONPath to a value that is not known in advance"))
	return nil, diag.AlreadyReported()
}

func (k *knownNames) Read(name string, _ expr.Binding, _ expr.View) (*expr.Variable, *diag.Diagnostic) {
	return k.variable(k.lookUp(name, AsGiven))
}

func (k *knownNames) Member(prefix, name string, _ expr.View) (*expr.Variable, *diag.Diagnostic) {
	return k.variable(k.member(prefix, name, AsGiven))
}

func (k *knownNames) Visible(string) []string {
	if k.failure == nil {
		k.failure = k.Refuse(nil, "search all names at once")
		k.failure.Problem.Notef("start the JSONPath with the name of one value")
	}
	return nil
}

func (k *knownNames) Unknown(prefix, name string) *diag.Diagnostic {
	return workflow.UnknownName(prefix, name)
}

func (k *knownNames) Auto(string, value.Value) (value.Value, bool) { return value.Value{}, false }
