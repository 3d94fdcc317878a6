// Package eval is the evaluation stage. Evaluator.Calls decides each step's
// condition, works out its arguments, and applies its effect on the scene and the
// state. The Evaluator also gives parameters their values, and evaluates what loop
// expansion needs in order to go on, such as the ends of a range.
//
// A step with an error is reported and passed over, so that one run finds all
// errors that do not follow from each other.
package eval

import (
	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/frame"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
	"wfc/internal/scene"
	"wfc/internal/slab"
	"wfc/internal/value"
)

// Evaluator evaluates the formulas of one expansion.
type Evaluator struct {
	state       *flow.State
	scene       *scene.Scene
	isAsserting bool // the formula that is being evaluated is an assertion
	prompt      string
	placer      *frame.Placer                              // nil unless the workflow has frames or shapes
	yield       func(flow.Call) bool                       // the next stage; nil once it wants no more calls
	modifiers   map[*workflow.Workflow][]workflow.Modifier // those that the prompt chooses in each file
	values      slab.Slab[value.Value]
	// computedErrors holds the errors reported for the current file's computed parameters. If a require step in that file is false,
	// these errors are withdrawn and the requirement's error is reported instead, since invalid inputs probably caused them.
	computedErrors []*diag.Diagnostic
	uses           map[*workflow.Step]*use
	tools          []*blender.Tool // by the number of their step, for those whose tool is constant
}

// New returns the evaluator of an expansion. The prompt chooses modifiers.
func New(state *flow.State, in *scene.Scene, prompt string) *Evaluator {
	return &Evaluator{state: state, scene: in, prompt: prompt, modifiers: map[*workflow.Workflow][]workflow.Modifier{}, uses: map[*workflow.Step]*use{}}
}

// Value returns a node's value. On an error it reports it, goes on to find the
// node's other errors, and returns false.
func (e *Evaluator) Value(n *workflow.Node, s *scope.Scope) (value.Value, bool) {
	return e.node(n, s, nil)
}

// node is Value, where filled is what interpolation made of the step's Leaves.
// If that is nil, each formula is filled on the spot.
func (e *Evaluator) node(n *workflow.Node, s *scope.Scope, filled []expr.Filled) (value.Value, bool) {
	switch {
	case n.Constant:
		return n.Value, true
	case n.Invariant > 0 && e.state.KeepInvariants:
		if v, isKept := s.Kept(n); isKept {
			return v, true
		}
		return e.invariant(n, s)
	}
	return e.compound(n, s, filled)
}

// invariant evaluates a node that reads only parameters, and keeps its value if a loop may come back to it.
func (e *Evaluator) invariant(n *workflow.Node, s *scope.Scope) (value.Value, bool) {
	resultReads := e.state.Results.Reads()
	v, ok := e.compound(n, s, nil)
	// A parameter that reads results changes, so a node that reads it is no invariant after all.
	if ok && s.MayReuse(n) && flow.IsSmall(v) && resultReads == e.state.Results.Reads() && e.state.Stack.IsLooped() {
		s.Keep(n, v)
	}
	return v, ok
}

// compound evaluates a node that is not constant.
func (e *Evaluator) compound(n *workflow.Node, s *scope.Scope, filled []expr.Filled) (value.Value, bool) {
	if n.Formula != nil {
		return e.formula(n, s, filled)
	}
	return e.collection(n, func(item *workflow.Node) (value.Value, bool) { return e.node(item, s, filled) })
}

// collection builds a list or map from the values of its items, and holds it to the limits.
func (e *Evaluator) collection(n *workflow.Node, valueOf func(*workflow.Node) (value.Value, bool)) (value.Value, bool) {
	draft, allOK := value.NewDraft(n.Keys, len(n.Items)), true
	for i, item := range n.Items {
		v, ok := valueOf(item)
		draft.Set(i, v)
		allOK = allOK && ok
	}
	v := draft.Finish()
	if diagnostic := expr.CheckSize(v.Size()); diagnostic != nil {
		e.state.Report(diagnostic.Place(n.At))
		return v, false
	}
	return v, allOK
}

func (e *Evaluator) formula(n *workflow.Node, s *scope.Scope, filled []expr.Filled) (v value.Value, ok bool) {
	var diagnostic *diag.Diagnostic
	switch m := &e.state.Machine; {
	case e.state.Halted():
		return v, false
	case m.Tracing:
		v, diagnostic = e.trace(n, s, filled)
	case filled == nil:
		v, diagnostic = m.Eval(n.Formula, s)
	default:
		v, diagnostic = filled[n.Leaf-1].Eval(m, s)
	}
	if diagnostic != nil {
		e.state.Report(diagnostic)
		e.state.ReportOtherNames(n, s, diagnostic, false)
		return v, false
	}
	e.state.Hold(v, &n.At)
	return v, !e.state.Halted()
}

// trace evaluates a formula, and tells the watcher what it read.
func (e *Evaluator) trace(n *workflow.Node, s *scope.Scope, filled []expr.Filled) (v value.Value, diagnostic *diag.Diagnostic) {
	m := &e.state.Machine
	inputs := m.Trace(func() {
		if filled == nil {
			v, diagnostic = m.Eval(n.Formula, s)
			return
		}
		m.Retrace(filled[n.Leaf-1].Inputs)
		v, diagnostic = filled[n.Leaf-1].Eval(m, s)
	})
	m.Retrace(inputs)
	event := flow.Event{Kind: flow.Evaluated, Node: n, Inputs: inputs}
	if diagnostic == nil {
		event.Value = new(v)
	}
	e.state.Notify(event)
	return v, diagnostic
}

// Define evaluates a node into a variable. Only when tracing does that keep its origin.
func (e *Evaluator) Define(n *workflow.Node, s *scope.Scope, source expr.Source) (expr.Variable, bool) {
	return e.define(n, s, nil, source)
}

func (e *Evaluator) define(n *workflow.Node, s *scope.Scope, filled []expr.Filled, source expr.Source) (variable expr.Variable, ok bool) {
	if !e.state.Machine.Tracing {
		variable.Value, ok = e.node(n, s, filled)
		return variable, ok
	}
	variable.Origin = &expr.Origin{Source: source, At: n.At}
	if !n.Constant {
		variable.Origin.Detail = n.Source()
	}
	variable.Origin.Inputs = e.state.Machine.Trace(func() { variable.Value, ok = e.node(n, s, filled) })
	return variable, ok
}

// Decide evaluates a step's condition. If that fails, it does not hold and ok is false.
func (e *Evaluator) Decide(step *workflow.Step, s *scope.Scope) (holds, ok bool) {
	return e.decide(step, s, nil)
}

func (e *Evaluator) decide(step *workflow.Step, s *scope.Scope, filled []expr.Filled) (holds, ok bool) {
	holds, ok = true, true
	if step.Condition != nil {
		var v value.Value
		v, ok = e.node(step.Condition, s, filled)
		holds = ok && v.Truth()
	}
	switch {
	case e.state.Watch == nil:
	case holds:
		e.state.Notify(flow.Event{Kind: flow.Taken, Step: step})
	case ok:
		e.state.Notify(flow.Event{Kind: flow.Skipped, Step: step})
	}
	return holds, ok
}
