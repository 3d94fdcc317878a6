package bundle

import (
	"cmp"

	"wfc/internal/analysis/bundle/term"
	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// query has the real machine evaluate a JSONPath, which can be done only if all that it reads is known.
func (f *flattener) query(formula expr.Formula) *term.Term {
	f.At = formula.Facts().Text.Range()
	names := &knownNames{flattener: f}
	machine := expr.Machine{Warn: func(*diag.Diagnostic) {}}
	result, problem := machine.Eval(formula, names)
	switch {
	case names.failure != nil:
		return names.failure
	case problem != nil:
		return f.Fail(problem)
	}
	return f.Known(result)
}

// knownNames implements expr.Environment. It keeps the first failure, since a JSONPath passes over some.
type knownNames struct {
	*flattener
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
	k.failure = cmp.Or(k.failure, failureIn(t), k.Refuse([]*term.Term{t}, "apply a JSONPath to a value that is not known in advance"))
	return nil, diag.AlreadyReported()
}

func (k *knownNames) Read(name string, _ expr.Binding, _ expr.View) (*expr.Variable, *diag.Diagnostic) {
	return k.variable(k.lookUp(name, asGiven))
}

func (k *knownNames) Member(prefix, name string, _ expr.View) (*expr.Variable, *diag.Diagnostic) {
	return k.variable(k.member(prefix, name, asGiven))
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
