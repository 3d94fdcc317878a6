package scope

import (
	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/syntax"
	"wfc/internal/lang/workflow"
)

// Parameter is the slot of one parameter.
type Parameter struct {
	Name     string
	Declared *workflow.Parameter // nil for a name that was only given
	Variable *expr.Variable      // nil if it has no value
	Status   Status
	WasRead  bool
	// Written is the syntax of its value, or nil.
	Written *syntax.Node

	// Error is set if the formula has failed in a way that matters only to a reader.
	Error *diag.Diagnostic
	// ReadsResults is set if the formula read results, directly or through another
	// parameter. Its outcome then holds only while they are at ResultsVersion.
	ReadsResults   bool
	ResultsVersion int
}

// Status says whether a parameter's value is there yet.
type Status uint8

// The statuses.
const (
	Settled   Status = iota // its Variable has its value
	Pending                 // its formula is yet to be evaluated, or has given Error
	Computing               // its formula is being evaluated
	Failed                  // it has had an error
)

func (p *Parameter) isComputed() bool { return p.Declared != nil && p.Declared.Computed != nil }

// isInput holds for a computed parameter only if a value from outside has pinned it.
func (p *Parameter) isInput() bool {
	return !p.isComputed() || p.Status == Settled && p.Variable != nil && p.Variable.Origin.Source != expr.FromComputed
}

// Parameter returns the slot of a declared or given name, or nil.
func (s *Scope) Parameter(name string) *Parameter {
	if binding := s.Workflow.Bind(name); binding.Kind == expr.Parameter {
		return &s.Parameters[binding.Slot]
	}
	if i, isGiven := s.undeclared[name]; isGiven {
		return &s.Parameters[i]
	}
	return nil
}

// Admit returns the parameter slot for a name, and adds a slot if the name has none, as when an argument sets an undeclared name. Adding
// a slot may reallocate s.Parameters, which invalidates any *Parameter obtained earlier.
func (s *Scope) Admit(name string) *Parameter {
	if p := s.Parameter(name); p != nil {
		return p
	}
	if s.undeclared == nil {
		s.undeclared = map[string]int{}
	}
	s.undeclared[name] = len(s.Parameters)
	s.Parameters = append(s.Parameters, Parameter{Name: name})
	return &s.Parameters[len(s.Parameters)-1]
}

// InParameter runs work with the names that a computed parameter sees: no locals, and no state.
func (s *Scope) InParameter(work func()) {
	locals, inParameter := s.locals, s.inParameter
	s.locals, s.inParameter = nil, true
	work()
	s.locals, s.inParameter = locals, inParameter
}

// NeedsComputing reports whether a parameter's formula must be evaluated before the parameter is read. That is the case if it has not
// been evaluated yet, or if it read call results that have changed since. It also returns true while the formula is being evaluated, so
// that Compute can report the cycle.
func (s *Scope) NeedsComputing(p *Parameter) bool {
	if p.ReadsResults && p.Status != Failed && p.ResultsVersion != s.shared.Results.Version() {
		return true
	}
	return p.Status == Computing || p.Status == Pending && p.Error == nil
}

func (s *Scope) readParameter(p *Parameter) (*expr.Variable, *diag.Diagnostic) {
	p.WasRead = true
	if s.NeedsComputing(p) {
		s.Compute(p)
	}
	if p.ReadsResults {
		s.shared.Results.NoteRead()
	}
	switch {
	case p.Status == Failed:
		return nil, diag.AlreadyReported()
	case p.Error != nil:
		return nil, p.Error.Clone()
	case p.Variable == nil:
		return nil, s.missingValue(p)
	}
	return p.Variable, nil
}

func (s *Scope) missingValue(p *Parameter) *diag.Diagnostic {
	diagnostic := diag.Errorf(diag.MissingValue, diag.Range{}, "the parameter %q has no value", p.Name)
	if p.Declared.Initial() != nil {
		diagnostic.Notef("for a parameter with a type, a default of null means none; leave the type out to allow null")
	}
	if s != s.shared.Top {
		return diagnostic.Notef("pass it under params, or give it a default at %s", p.Declared.At.FileLine())
	}
	diagnostic.LacksInput = true
	return diagnostic.Advise(diag.GiveParameter, p.Name, p.Declared.At.FileLine())
}
