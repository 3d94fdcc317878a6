package geometry

import (
	"context"
	"errors"
)

// ErrOverBudget says that a Budget is used up.
var ErrOverBudget = errors.New("too much work")

// Budget bounds the work on meshes, and ends it when a context ends. A step is about one
// test of a point or a box. Once Err is set, whatever takes the budget returns early with
// a result that means nothing, so the caller checks Err before it uses one.
// A nil Budget has no bound.
type Budget struct {
	context         context.Context
	left, nextCheck int
	// weight is what one step counts for at present.
	weight int
	err    error
}

// NewBudget returns a budget of some steps.
func NewBudget(ctx context.Context, steps int) *Budget {
	return &Budget{context: ctx, left: steps, nextCheck: steps, weight: 1}
}

// Spend counts some steps, and reports whether the work may go on.
func (b *Budget) Spend(steps int) bool {
	if b == nil {
		return true
	}
	b.left -= steps * b.weight
	return b.left >= b.nextCheck || b.check()
}

// Weigh makes each step count several times, until the function that it returns is called. That is for work whose steps
// take longer than most, so that the budget is used up in about the same time by any.
func (b *Budget) Weigh(times int) (restore func()) {
	before := b.weight
	b.weight = times
	return func() { b.weight = before }
}

func (b *Budget) check() bool {
	const stepsBetweenChecks = 100_000
	if b.err == nil {
		b.err = context.Cause(b.context)
	}
	if b.err == nil && b.left < 0 {
		b.err = ErrOverBudget
	}
	if b.err == nil {
		b.nextCheck = max(b.left-stepsBetweenChecks, 0)
	}
	return b.err == nil
}

// Err returns ErrOverBudget, or why the context has ended, or nil.
func (b *Budget) Err() error { return b.err }
