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
	if depth < len(s.locals) {
		clear(s.locals[depth:])
		s.locals = s.locals[:depth]
	}
}

// Push binds a let name or a loop's variable.
func (s *Scope) Push(name string, variable *expr.Variable) {
	next := s.push(name)
	next.variable.Value, next.variable.Origin, next.variable.Typed = variable.Value, variable.Origin, variable.Typed
}

// push returns a new entry. Those above the top of the stack are always zero.
func (s *Scope) push(name string) *local {
	depth := len(s.locals)
	s.locals = slices.Grow(s.locals, 1)[:depth+1]
	next := &s.locals[depth]
	next.name, next.index = name, -1
	if depth > 0 {
		next.index = s.locals[depth-1].index
	}
	return next
}

// PushFailed binds a name whose value could not be worked out. Reading it fails without a second diagnostic.
func (s *Scope) PushFailed(name string) { s.push(name).failed = true }

// PushIndex opens an iteration of a loop whose variables have just been pushed.
func (s *Scope) PushIndex(loop *workflow.Loop, index int, origin *expr.Origin) {
	next := s.push(loop.Index.Name)
	next.variable.Value, next.variable.Origin = value.Int(int64(index)), origin
	next.index, next.variables = int32(len(s.locals)-1), int32(len(loop.Variables))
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
