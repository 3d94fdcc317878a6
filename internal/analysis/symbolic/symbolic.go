// Package symbolic evaluates a workflow without knowing its inputs.
//
// It walks the steps as an expansion does, but its values are terms, in which the inputs stay names. Where an expansion would
// decide a condition, it takes both ways, and adds the test to the path condition: the tests that must hold for a step to be
// reached. It hands each call to a Backend, which writes the residual program. A loop is unrolled unless the back end keeps it.
package symbolic

import (
	"wfc/internal/analysis/symbolic/term"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// Backend turns what the evaluator finds into a program. Package bundle has the one for the router.
type Backend interface {
	// Parameter returns the term that stands for a parameter of the top file. The formula is nil unless it is computed.
	Parameter(p *workflow.Parameter, formula *term.Term) *term.Term
	// SceneName returns the term for a name such as mode, or nil if not every scene has it.
	SceneName(name string, view View) *term.Term
	// Auto returns the term for a value such as $AUTO_BEVEL.
	Auto(name string) *term.Term
	// Call adds a call that is made if the evaluator's Path holds. The term is the map of its tool, params and other keys.
	Call(source *workflow.Step, call *term.Term)
	// KeepLoop tries to keep one variable of a loop as a loop. If it cannot, it leaves no trace, and returns the reason.
	KeepLoop(v Variable) (whyNot string)
	// IsFull reports whether the program has passed its limit on steps.
	IsFull() bool
}

// View says which scene a formula sees.
type View uint8

// The views.
const (
	AsGiven   View = iota
	Simulated      // in a condition: as the calls so far have left it
	InBraces       // in a placeholder of a condition: as given, but the residual needs the braces too
)

// Evaluator holds the state of the walk.
type Evaluator struct {
	*term.Builder
	Position
	// Problems are the errors and warnings so far. A back end may take back those of an attempt that it gives up.
	Problems []Problem
	// Checks are the requirements and assertions that the walk has passed over.
	Checks map[*workflow.Step]bool
	// Hints maps a term to the first name that the source gave it, such as leg_height for let: {leg_height: ...}.
	Hints map[*term.Term]string

	backend  Backend
	base     *term.Facts // what holds for all inputs
	top      *file
	changes  []change // the old values of cells, for runAndRollBack
	cells    int      // how many have been made
	formulas map[expr.Formula]*parsed
	objects  objects
}

// Position is where the walk is in the source. A function that changes it must restore it before it returns.
type Position struct {
	Stack *flow.Stack
	// Path is the path condition: the tests that lead here, outermost first.
	Path []*term.Term

	file     *file
	block    *block
	frame    *termFrame     // nil in the world
	optional *workflow.Step // the innermost optional step
}

// New returns an evaluator that works for a back end.
func New(builder *term.Builder, backend Backend) *Evaluator {
	return &Evaluator{
		Builder: builder, backend: backend, base: builder.Facts,
		formulas: map[expr.Formula]*parsed{}, Hints: map[*term.Term]string{}, Checks: map[*workflow.Step]bool{},
	}
}

// Bind gives the parameters of the top file their terms. The map fixed has those whose values are known.
func (ev *Evaluator) Bind(w *workflow.Workflow, fixed value.Value) {
	ev.top, ev.objects = ev.newFile(w), objects{rotations: map[*term.Term]rotation{}, lifted: ev.newCell(ev.False)}
	ev.file, ev.At = ev.top, w.Source.Range(0, 0)
	for name, v := range fixed.Entries() {
		ev.top.parameters[name] = &slot{value: ev.Known(v)}
	}
	ev.bind(func(p *workflow.Parameter) *term.Term {
		if p.Computed == nil {
			return ev.backend.Parameter(p, nil)
		}
		return ev.backend.Parameter(p, ev.computed(p))
	})
}

// ForAllInputs calls work with only the facts that hold for all inputs, and so without the path condition.
// It is for what the target evaluates before it tests any condition, such as the range of a loop.
func ForAllInputs[T any](ev *Evaluator, work func() T) T {
	facts := ev.Facts
	ev.Facts = ev.base
	defer func() { ev.Facts = facts }()
	return work()
}
