package scope

import (
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// invariants holds the values of the nodes that read only parameters.
type invariants struct {
	values []keptValue // by the number of their node
	// changing are the parameters that have had more than one value. A scope has such only if it is used again.
	changing workflow.ParameterSet
	// fleeting are the nodes that read one of those, and have a value now.
	fleeting []*workflow.Node
}

type keptValue struct {
	value  value.Value
	isKept bool
}

// Kept returns the value that Keep was given for an invariant, if the parameters which that reads are still the same.
func (s *Scope) Kept(n *workflow.Node) (v value.Value, isKept bool) {
	if s.kept.values == nil {
		return v, false
	}
	kept := &s.kept.values[n.Invariant-1]
	return kept.value, kept.isKept
}

// MayReuse reports whether a value of an invariant could be of use a second time.
func (s *Scope) MayReuse(n *workflow.Node) bool {
	return n.Parameters&s.kept.changing == 0 || len(s.locals) > 0
}

// Keep remembers the value of an invariant.
func (s *Scope) Keep(n *workflow.Node, v value.Value) {
	if s.kept.values == nil {
		s.kept.values = make([]keptValue, s.Workflow.Invariants)
	}
	s.kept.values[n.Invariant-1] = keptValue{v, true}
	if n.Parameters&s.kept.changing != 0 {
		s.kept.fleeting = append(s.kept.fleeting, n)
	}
}

// Restart makes the scope ready for another run of its file, in which some parameters have other values.
func (s *Scope) Restart(idPrefix string, changed workflow.ParameterSet) {
	s.IDPrefix = idPrefix
	s.resetState()
	for _, n := range s.kept.fleeting {
		s.kept.values[n.Invariant-1] = keptValue{}
	}
	s.kept.fleeting = s.kept.fleeting[:0]
	if changed&^s.kept.changing != 0 {
		s.kept.changing |= changed
		clear(s.kept.values)
	}
}
