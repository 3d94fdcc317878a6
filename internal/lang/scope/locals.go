package scope

import (
	"slices"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// local is one entry of the stack of loop variables and let names.
type local struct {
	name     string
	variable expr.Variable
	failed   bool
	// index is the slot of the innermost loop's index at or below this entry, or -1.
	// That loop's variables lie just below its index.
	index, variables int32
}

func (l *local) read() (*expr.Variable, *diag.Diagnostic) {
	if l.failed {
		return nil, diag.AlreadyReported()
	}
	return &l.variable, nil
}

// Depth returns the size of the stack of locals, for PopTo.
func (s *Scope) Depth() int { return len(s.locals) }

// PopTo unbinds the locals that were pushed since the stack had this depth.
func (s *Scope) PopTo(depth int) {
	clear(s.locals[depth:])
	s.locals = s.locals[:depth]
}

// Push binds a let name or a loop's variable.
func (s *Scope) Push(name string, variable expr.Variable) {
	next := local{name: name, variable: variable, index: -1}
	if depth := len(s.locals); depth > 0 {
		next.index = s.locals[depth-1].index
	}
	s.locals = append(s.locals, next)
}

// PushFailed binds a name whose value could not be worked out. Reading it fails without a second diagnostic.
func (s *Scope) PushFailed(name string) {
	s.Push(name, expr.Variable{})
	s.locals[len(s.locals)-1].failed = true
}

// PushIndex opens an iteration of a loop whose variables have just been pushed.
func (s *Scope) PushIndex(loop *workflow.Loop, index int, origin *expr.Origin) {
	s.locals = append(s.locals, local{
		name: loop.Index.Name, variable: expr.Variable{Value: value.Int(int64(index)), Origin: origin},
		index: int32(len(s.locals)), variables: int32(len(loop.Variables)),
	})
}

func (s *Scope) loopMember(name string) (*expr.Variable, *diag.Diagnostic) {
	if len(s.locals) == 0 || s.locals[len(s.locals)-1].index < 0 {
		return nil, workflow.OutsideLoop()
	}
	index := &s.locals[s.locals[len(s.locals)-1].index]
	variables := s.locals[index.index-index.variables : index.index]
	switch {
	case name == "index":
		return &index.variable, nil
	case name == "iteration":
		return &expr.Variable{Value: value.Number(index.variable.Value.Float() + 1), Origin: index.variable.Origin}, nil
	case name != "item" || len(variables) == 0:
		return nil, nil
	case len(variables) == 1:
		return &variables[0].variable, nil
	}
	items := make([]value.Value, len(variables))
	for i := range variables {
		items[i] = variables[i].variable.Value
	}
	return &expr.Variable{Value: value.List(items...), Origin: index.variable.Origin}, nil
}

// localNames lists the locals from the innermost outward, with a loop's index after its last variable.
func (s *Scope) localNames() []string {
	names := make([]string, len(s.locals))
	for i, l := range s.locals {
		names[i] = l.name
		if int(l.index) == i && l.variables > 0 {
			names[i], names[i-1] = names[i-1], names[i]
		}
	}
	slices.Reverse(names)
	return names
}
