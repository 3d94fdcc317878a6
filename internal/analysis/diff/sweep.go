package diff

import (
	"cmp"
	"context"

	"wfc/internal/analysis/sweep"
	"wfc/internal/compile"
)

// SweepOutcome says how far a sweep got.
type SweepOutcome struct {
	Tried int
	// BothFailed counts the inputs at which neither side expands.
	BothFailed int
	// Inputs describes those at which the sides differ, if they do.
	Inputs string
	// StandIns says which values were made up.
	StandIns []string
	// Failure is set if the difference is that one side does not expand.
	Failure *Failure
}

// Sweep compares the sides at lint's points, up to the first at which they differ.
// Both must expand at the first, the shared inputs.
func (p *Pair) Sweep(ctx context.Context, shared compile.Inputs, options sweep.Options) (*Result, []Failure, error) {
	space := sweep.New(shared, options, p.workflows()...)
	result, failures, err := p.Compare(ctx, space.Inputs(nil))
	if result == nil {
		return nil, failures, err
	}
	outcome := &SweepOutcome{StandIns: space.StandIns(p.workflows()...)}
	point, found, err := p.firstDifference(ctx, space, outcome)
	if err == nil && !found && outcome.StandIns != nil { // the sides may agree on the first made-up values by chance
		space = space.WithOtherStandIns()
		point, found, err = p.firstDifference(ctx, space, outcome)
	}
	if err == nil && found {
		outcome.Inputs, outcome.StandIns = space.Describe(point), space.StandIns(p.workflows()...)
		var there *Result
		if there, failures, err = p.Compare(ctx, space.Inputs(point)); failures != nil {
			outcome.Failure = &failures[0]
		}
		result = cmp.Or(there, result)
	}
	if err != nil {
		return nil, nil, err
	}
	result.Sweep = outcome
	return result, nil, nil
}

func (p *Pair) firstDifference(ctx context.Context, space *sweep.Space, outcome *SweepOutcome) (point sweep.Point, found bool, err error) {
	differs := func(point sweep.Point) bool {
		if err != nil {
			return false
		}
		var e *expanded
		e, err = p.expand(ctx, space.Inputs(point))
		if len(e.failures) == 2 {
			outcome.BothFailed++
		}
		return len(e.failures) == 1 || e.failures == nil && !p.sameCalls(e.calls[0], e.calls[1]) || e.objects != nil && e.objects.Changes != nil
	}
	for point := range space.Points(ctx) {
		outcome.Tried++
		if differs(point) {
			point = sweep.Shrink(point, differs)
			return point, true, err
		}
		if err != nil {
			break
		}
	}
	return nil, false, cmp.Or(err, context.Cause(ctx))
}
