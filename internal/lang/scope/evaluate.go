package scope

import (
	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// Eval returns a node's value. On a fault it reports it, goes on to find the
// node's other faults, and returns false.
//
// filled is what interpolation made of the step's Leaves. If it is nil, each
// formula is filled on the spot.
func (s *Scope) Eval(n *workflow.Node, filled []expr.Filled) (value.Value, bool) {
	switch {
	case n.Constant:
		return n.Value, true
	case n.Slot == 0 || s.world.Plain:
		return s.evalFresh(n, filled)
	case s.remembers(n.Slot):
		return s.remembered[n.Slot-1].value, true
	}
	v, ok := s.evalFresh(n, filled)
	if s.remembered == nil {
		s.remembered = make([]memory, s.Workflow.Slots)
	}
	s.remembered[n.Slot-1] = memory{v, ok}
	return v, ok
}

// Remembers reports whether an earlier iteration has evaluated the part that a formula is in.
func (s *Scope) Remembers(n *workflow.Node) bool { return s.remembers(n.Within) }

func (s *Scope) remembers(slot int) bool {
	return slot != 0 && s.remembered != nil && s.remembered[slot-1].known
}

func (s *Scope) evalFresh(n *workflow.Node, filled []expr.Filled) (value.Value, bool) {
	if n.Formula != nil {
		return s.evalFormula(n, filled)
	}
	draft, allOK := value.NewDraft(n.Keys, len(n.Items)), true
	for i, item := range n.Items {
		v, ok := item.Value, true
		if !item.Constant {
			v, ok = s.Eval(item, filled)
		}
		draft.Set(i, v)
		allOK = allOK && ok
	}
	v := draft.Finish()
	if !v.Size().Fits() {
		s.Report(expr.CheckSize(v.Size()).Place(n.At))
		return v, false
	}
	return v, allOK
}

func (s *Scope) evalFormula(n *workflow.Node, filled []expr.Filled) (v value.Value, ok bool) {
	if s.world.halted {
		return v, false
	}
	var diagnostic *diag.Diagnostic
	if m := &s.world.Machine; m.Tracing {
		inputs := m.Trace(func() {
			if filled != nil {
				m.Retrace(filled[n.Leaf].Inputs)
			}
			v, diagnostic = s.finish(n, filled)
		})
		m.Retrace(inputs)
		s.Notify(Event{Kind: Read, Node: n, Inputs: inputs})
	} else {
		v, diagnostic = s.finish(n, filled)
	}
	if diagnostic != nil {
		s.Report(diagnostic)
	}
	return v, diagnostic == nil
}

func (s *Scope) finish(n *workflow.Node, filled []expr.Filled) (value.Value, *diag.Diagnostic) {
	if filled == nil {
		return s.world.Machine.Eval(n.Formula, s)
	}
	return filled[n.Leaf].Eval(&s.world.Machine, s)
}

// Fill fills the placeholders of a formula.
func (s *Scope) Fill(n *workflow.Node, into *expr.Filled) {
	if m := &s.world.Machine; m.Tracing {
		inputs := m.Trace(func() { n.Formula.Fill(m, s, into) })
		into.Inputs = inputs
	} else {
		n.Formula.Fill(m, s, into)
	}
}

// Define evaluates a node into a variable. Only when tracing does that keep its origin.
func (s *Scope) Define(n *workflow.Node, filled []expr.Filled, source expr.Source) (variable expr.Variable, ok bool) {
	if !s.world.Machine.Tracing {
		variable.Value, ok = s.Eval(n, filled)
		return variable, ok
	}
	variable.Origin = &expr.Origin{Source: source, At: n.At}
	if !n.Constant {
		variable.Origin.Detail = n.Source()
	}
	variable.Origin.Inputs = s.world.Machine.Trace(func() { variable.Value, ok = s.Eval(n, filled) })
	return variable, ok
}

// Decide evaluates a step's condition. If that fails, it does not hold and ok is false.
func (s *Scope) Decide(step *workflow.Step, filled []expr.Filled) (holds, ok bool) {
	holds, ok = true, true
	if step.Condition != nil {
		var v value.Value
		v, ok = s.Eval(step.Condition, filled)
		holds = ok && v.Truth()
	}
	switch {
	case holds:
		s.Notify(Event{Kind: Taken, Step: step})
	case ok:
		s.Notify(Event{Kind: Skipped, Step: step})
	}
	return holds, ok
}

// Notify passes an event to whoever watches the expansion.
func (s *Scope) Notify(e Event) {
	if s.world.Watch != nil {
		e.Scope = s
		s.world.Watch(e)
	}
}

// MarkFailed gives up on a step that has failed. The state that it might have set
// is left without a value, so that reading it raises no second, misleading error.
func (s *Scope) MarkFailed(failed *workflow.Step) {
	if len(s.state) == 0 && s.world.Watch == nil {
		return
	}
	for step := range workflow.All([]*workflow.Step{failed}) {
		s.Notify(Event{Kind: Failed, Step: step})
		for _, output := range step.Outputs {
			s.Store(output.State, nil)
		}
		if step.Kind == workflow.KindSet && step.Params != nil {
			for _, name := range step.Params.Keys.Names() {
				s.Store(name, nil)
			}
		}
	}
}
