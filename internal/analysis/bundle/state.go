package bundle

import (
	"slices"

	"wfc/internal/analysis/bundle/term"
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

func (f *flattener) newCell(initial *term.Term) *cell {
	f.cells++
	return &cell{initial, f.cells}
}

// get returns nil for the nil cell.
func (c *cell) get() *term.Term {
	if c == nil {
		return nil
	}
	return c.value
}

func (f *flattener) store(c *cell, t *term.Term) {
	f.changes, c.value = append(f.changes, change{c, c.value}), t
}

// runAndRollBack calls work and then restores every cell that work wrote. It returns the values that work left in the cells, omitting
// cells that work created and cells whose value ended up unchanged. Steps and problems that work added are not rolled back.
func (f *flattener) runAndRollBack(work func()) (last []change) {
	mark, cells := len(f.changes), f.cells
	work()
	for _, old := range slices.Backward(f.changes[mark:]) {
		if old.cell.number <= cells && valueIn(last, old.cell) == nil {
			last = append(last, change{old.cell, old.cell.value})
		}
		old.cell.value = old.value
	}
	f.changes = f.changes[:mark]
	return slices.DeleteFunc(last, func(c change) bool { return c.value == c.cell.value })
}

func valueIn(changes []change, wanted *cell) *term.Term {
	if i := slices.IndexFunc(changes, func(c change) bool { return c.cell == wanted }); i >= 0 {
		return changes[i].value
	}
	return nil
}

// branch walks both ways from a test, and then gives each cell the value that the test chooses. Either way may be nil.
func (f *flattener) branch(test *term.Term, then, otherwise func()) {
	switch {
	case test == f.True && then != nil:
		then()
	case test == f.False && otherwise != nil:
		otherwise()
	case test.Kind != term.Known:
		first := f.runAndRollBack(func() { f.withGuard(test, then) })
		second := f.runAndRollBack(func() { f.withGuard(f.Not(test), otherwise) })
		for _, c := range first {
			f.store(c.cell, f.Choose(test, c.value, valueIn(append(second, change{c.cell, c.cell.value}), c.cell)))
		}
		for _, c := range second {
			if valueIn(first, c.cell) == nil {
				f.store(c.cell, f.Choose(test, c.cell.value, c.value))
			}
		}
	}
}

// withGuard calls work with test added to the guard and assumed to be true, and then restores the guard and the facts. If test cannot
// fail, the trailing guard conditions that it implies are dropped during the call: for example, n >= 3 replaces n >= 2. It does nothing
// if work is nil.
func (f *flattener) withGuard(test *term.Term, work func()) {
	if work == nil {
		return
	}
	outer := f.guard
	kept := withBaseFacts(f, func() []*term.Term {
		kept := outer
		if len(kept) > 0 && f.CannotFail(test) {
			for f.Assume(test); len(kept) > 0 && f.Simplify(kept[len(kept)-1]) == f.True; {
				kept = kept[:len(kept)-1]
			}
		}
		return kept
	})
	f.guard = append(slices.Clip(kept), test)
	f.Suppose(test, work)
	f.guard = outer
}

// optionally walks a step that adaptation may drop. No formula can tell whether it has, so state that it changes is lost.
func (f *flattener) optionally(step *workflow.Step, work func()) {
	outer := f.optional
	if step.IsCore() || outer == step {
		work()
		return
	}
	f.optional = step
	for _, c := range f.runAndRollBack(work) {
		f.At = step.At
		failure := f.Refuse(nil, "tell whether this optional step has changed the state that a later step reads")
		failure.Problem.Notef("give the step a condition on a parameter, in the place of optional")
		f.store(c.cell, failure)
	}
	f.optional = outer
}
