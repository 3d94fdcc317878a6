package symbolic

import (
	"slices"

	"wfc/internal/analysis/symbolic/term"
	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
)

// file is one use of a workflow file. It is to the walk what scope.Scope is to an expansion.
type file struct {
	*workflow.Workflow
	idPrefix   *term.Term
	parameters map[string]*slot
	state      map[string]*cell
	locals     []local
	iteration  *iteration // of the innermost loop
}

type local struct {
	name  string
	value *term.Term
	// isTyped is expr.Variable's Typed.
	isTyped bool
}

type iteration struct {
	variables []*term.Term
	index     *term.Term
}

func (ev *Evaluator) newFile(w *workflow.Workflow) *file {
	return &file{Workflow: w, idPrefix: ev.String(""), parameters: map[string]*slot{}, state: map[string]*cell{}}
}

// withLocal does some work with one more name.
func (ev *Evaluator) withLocal(l local, work func()) {
	file := ev.file
	file.locals = append(file.locals, l)
	work()
	file.locals = file.locals[:len(file.locals)-1]
}

func (s *file) local(name string) *local {
	for i := range slices.Backward(s.locals) {
		if s.locals[i].name == name {
			return &s.locals[i]
		}
	}
	return nil
}

// parameterOrState returns the value of this file's parameter or state variable with the given name, which is what this.width reads in a
// formula. It returns nil if the file has neither.
func (s *file) parameterOrState(name string) *term.Term {
	if p := s.parameters[name]; p != nil {
		return p.get()
	}
	return s.state[name].get()
}

// lookUp reads a bare name, and returns nil for an unknown one.
func (ev *Evaluator) lookUp(name string, view View) *term.Term {
	if l := ev.file.local(name); l != nil {
		return l.value
	}
	if t := ev.file.parameterOrState(name); t != nil {
		return t
	}
	if constant, found := expr.Constant(name); found {
		return ev.Known(constant)
	}
	return ev.backend.SceneName(name, view)
}

// member reads prefix.name, and returns nil for an unknown one.
func (ev *Evaluator) member(prefix, name string, view View) *term.Term {
	switch prefix {
	case expr.Global:
		return ev.top.parameterOrState(name)
	case expr.OldState:
		return ev.file.state[name].get()
	case expr.Scene:
		return ev.backend.SceneName(name, view)
	case expr.Results:
		return ev.refuseResults()
	case expr.Loop:
		return ev.loopMember(name)
	}
	return ev.file.parameterOrState(name)
}

func (ev *Evaluator) refuseResults() *term.Term {
	failure := ev.Refuse(nil, "read what a call has returned")
	failure.Problem.Notef("make the value a parameter, or have wfc run this workflow")
	return failure
}

func (ev *Evaluator) loopMember(name string) *term.Term {
	switch it := ev.file.iteration; {
	case it == nil:
		return ev.Fail(workflow.OutsideLoop())
	case name == "index":
		return it.index
	case name == "iteration":
		return ev.Apply("+", it.index, ev.One)
	case name != "item" || len(it.variables) == 0:
		return nil
	case len(it.variables) == 1:
		return it.variables[0]
	default:
		return ev.List(it.variables...)
	}
}

// read returns what lookUp or member has found, as it is at this place.
func (ev *Evaluator) read(found *term.Term, prefix, name string) *term.Term {
	switch {
	case found != nil:
		return ev.Simplify(found)
	case prefix == "" && name == expr.Results:
		return ev.refuseResults()
	case prefix == "" && expr.IsPrefix(name):
		failure := ev.Refuse(nil, "take all of %s. at once", name)
		failure.Problem.Notef("read its names one by one")
		return failure
	}
	return ev.Fail(workflow.UnknownName(prefix, name).Suggest(name, ev.file.ParameterNames).
		Notef("a bundle knows the parameters, and the names that every scene has").Advise(diag.FixParameter, name))
}

// hint notes a name for a term, in case the term becomes a computed parameter.
func (ev *Evaluator) hint(name string, t *term.Term) *term.Term {
	if ev.Hints[t.WithoutCast()] == "" {
		ev.Hints[t.WithoutCast()] = name
	}
	return t
}
