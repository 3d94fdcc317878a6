package symbolic

import (
	"slices"

	"wfc/internal/analysis/symbolic/term"
	"wfc/internal/lang/workflow"
)

// cell holds a value that changes along the walk: a name under state, or the position in a loop.
type cell struct {
	value  *term.Term
	number int // cells are numbered as they are made
}

// change is a cell with another value than its present one.
type change struct {
	cell  *cell
	value *term.Term
}

func (ev *Evaluator) newCell(initial *term.Term) *cell {
	ev.cells++
	return &cell{initial, ev.cells}
}

// get returns nil for the nil cell.
func (c *cell) get() *term.Term {
	if c == nil {
		return nil
	}
	return c.value
}

func (ev *Evaluator) store(c *cell, t *term.Term) {
	ev.changes, c.value = append(ev.changes, change{c, c.value}), t
}

// runAndRollBack calls work and then restores every cell that work wrote. It returns the values that work left in the cells, omitting
// cells that work created and cells whose value ended up unchanged. Steps and problems that work added are not rolled back.
func (ev *Evaluator) runAndRollBack(work func()) (last []change) {
	mark, cells := len(ev.changes), ev.cells
	work()
	for _, old := range slices.Backward(ev.changes[mark:]) {
		if old.cell.number <= cells && valueIn(last, old.cell) == nil {
			last = append(last, change{old.cell, old.cell.value})
		}
		old.cell.value = old.value
	}
	ev.changes = ev.changes[:mark]
	return slices.DeleteFunc(last, func(c change) bool { return c.value == c.cell.value })
}

func valueIn(changes []change, wanted *cell) *term.Term {
	if i := slices.IndexFunc(changes, func(c change) bool { return c.cell == wanted }); i >= 0 {
		return changes[i].value
	}
	return nil
}

// Fork walks both ways from a test, and then gives each cell the value that the test chooses. Either way may be nil.
func (ev *Evaluator) Fork(test *term.Term, then, otherwise func()) {
	switch {
	case test == ev.True && then != nil:
		then()
	case test == ev.False && otherwise != nil:
		otherwise()
	case test.Kind != term.Known:
		first := ev.runAndRollBack(func() { ev.Under(test, then) })
		second := ev.runAndRollBack(func() { ev.Under(ev.Not(test), otherwise) })
		for _, c := range first {
			ev.store(c.cell, ev.Choose(test, c.value, valueIn(append(second, change{c.cell, c.cell.value}), c.cell)))
		}
		for _, c := range second {
			if valueIn(first, c.cell) == nil {
				ev.store(c.cell, ev.Choose(test, c.cell.value, c.value))
			}
		}
	}
}

// Under calls work with a test added to the path condition and assumed to be true. If the test cannot fail, it replaces the last
// tests that it implies: for example, n >= 3 replaces n >= 2. It does nothing if work is nil.
func (ev *Evaluator) Under(test *term.Term, work func()) {
	if work == nil {
		return
	}
	outer := ev.Path
	kept := ForAllInputs(ev, func() []*term.Term {
		kept := outer
		if len(kept) > 0 && ev.CannotFail(test) {
			for ev.Assume(test); len(kept) > 0 && ev.Simplify(kept[len(kept)-1]) == ev.True; {
				kept = kept[:len(kept)-1]
			}
		}
		return kept
	})
	ev.Path = append(slices.Clip(kept), test)
	ev.Suppose(test, work)
	ev.Path = outer
}

// optionally walks a step that adaptation may drop. No formula can tell whether it has, so state that it changes is lost.
func (ev *Evaluator) optionally(step *workflow.Step, work func()) {
	outer := ev.optional
	if step.IsCore() || outer == step {
		work()
		return
	}
	ev.optional = step
	for _, c := range ev.runAndRollBack(work) {
		ev.At = step.At
		failure := ev.Refuse(nil, "tell whether this optional step has changed the state that a later step reads")
		failure.Problem.Notef("give the step a condition on a parameter, in the place of optional")
		ev.store(c.cell, failure)
	}
	ev.optional = outer
}
