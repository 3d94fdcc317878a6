package symbolic

import (
	"slices"

	"wfc/internal/analysis/symbolic/term"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// Variable is one variable of a loop, which the evaluator offers to the back end to keep.
type Variable struct {
	Loop *workflow.Loop
	// From, To and Stride are those of a range, which includes both ends. For a loop over a list they are nil, and Values is set.
	From, To, Stride *term.Term
	Values           []value.Value

	run      *repetition
	position int // among the loop's variables
	body     func(*term.Term)
}

// Name returns the variable's name in the source.
func (v Variable) Name() string { return v.Loop.Variables[v.position].Name }

// WalkOnce walks the loop's body once for all iterations, with item as the variable's value, and then restores the state.
// The term done counts the earlier iterations, and is nil for a loop over a list. It reports whether the body changes state.
func (v Variable) WalkOnce(item, done *term.Term) (changesState bool) {
	r := v.run
	stored := r.runAndRollBack(func() {
		v.Advance(done)
		r.withLocal(local{name: v.Name(), value: item}, func() { v.body(item) })
	})
	return slices.ContainsFunc(stored, func(c change) bool { return c.cell != r.index })
}

// Advance adds some iterations to the loop's index. The index is known only in the last range of a loop.
func (v Variable) Advance(iterations *term.Term) {
	switch r := v.run; {
	case iterations == nil:
		r.store(r.index, r.Refuse(nil, "count the values of a loop"))
	case v.position < len(v.Loop.Ranges)-1:
		r.store(r.index, r.Refuse(nil, "count the iterations of several ranges"))
	default:
		r.store(r.index, r.Apply("+", r.index.value, iterations))
	}
}
