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
	err             error
}

// NewBudget returns a budget of some steps.
func NewBudget(ctx context.Context, steps int) *Budget {
	return &Budget{context: ctx, left: steps, nextCheck: steps}
}

// Spend counts some steps, and reports whether the work may go on.
func (b *Budget) Spend(steps int) bool {
	if b == nil {
		return true
	}
	b.left -= steps
	return b.left >= b.nextCheck || b.check()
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
