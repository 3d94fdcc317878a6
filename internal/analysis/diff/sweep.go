package diff

import (
	"cmp"
	"context"

	"wfc/internal/analysis/sweep"
	"wfc/internal/compile"
	"wfc/internal/lang/workflow"
)

// SweepOutcome says how far a sweep got.
type SweepOutcome struct {
	// Tally counts as refused the inputs that the requirements of both sides refuse.
	sweep.Tally
	// BothFailed counts the other inputs at which neither side expands.
	BothFailed int
	// Inputs describes those at which the sides differ, if they do.
	Inputs string
	// StandIns says which values were made up.
	StandIns []string
}

// Sweep compares the sides at lint's points, up to the first at which they differ.
// Both must expand at the first, the shared inputs.
func (p *Pair) Sweep(ctx context.Context, shared compile.Inputs, options sweep.Options) (*Result, []Failure, error) {
	space := sweep.New(shared, options, p.workflows()...).WithConditions()
	p.reached = [2]map[*workflow.Step]bool{{}, {}}
	result, failures, err := p.Compare(ctx, space.Inputs(nil))
	if result == nil {
		return nil, failures, err
	}
	outcome := &SweepOutcome{StandIns: space.StandIns(p.workflows()...)}
	point, found, err := p.search(ctx, space, outcome, p.differs)
	if err == nil && !found && outcome.StandIns != nil { // the sides may agree on the first made-up values by chance
		space = space.WithOtherStandIns()
		point, found, err = p.search(ctx, space, outcome, p.differs)
	}
	if err == nil && found {
		outcome.Inputs, outcome.StandIns = space.Describe(point), space.StandIns(p.workflows()...)
		var there *Result
		there, failures, err = p.Compare(ctx, space.Inputs(point))
		if failures != nil {
			p.setFailure(result, &failures[0])
		}
		result = cmp.Or(there, result)
		if result.Failure != nil {
			result.Failure.Inputs = outcome.Inputs
		}
	}
	if err == nil && found && result.Breakage == nil && len(p.workflows()) == 2 {
		result.Breakage, err = p.findBreakage(ctx, space)
	}
	if err != nil {
		return nil, nil, err
	}
	result.Sweep = outcome
	if !found {
		result.Unreached = p.unreachedSteps()
	}
	if p.IsReview {
		result.Unshown = p.unshownSteps(result)
	}
	return result, nil, nil
}

func (p *Pair) differs(e *expanded) bool {
	return len(e.failures) == 1 || e.failures == nil && !p.sameCalls(e.calls[0], e.calls[1]) || e.objects != nil && e.objects.Changes != nil
}

// findBreakage sweeps once more, since the first difference must not hide a breaking one.
func (p *Pair) findBreakage(ctx context.Context, space *sweep.Space) (*Failure, error) {
	breaks := func(e *expanded) bool { return len(e.failures) == 1 && p.isBreaking(&e.failures[0]) }
	point, found, err := p.search(ctx, space, new(SweepOutcome), breaks)
	if err != nil || !found {
		return nil, err
	}
	e, err := p.expand(ctx, space.Inputs(point))
	if err != nil || !breaks(e) { // a script can run out of time on one try, and not on the next
		return nil, err
	}
	e.failures[0].Inputs = space.Describe(point)
	return &e.failures[0], nil
}

// search expands both versions at each point until passes returns true. It then drops the changes to the inputs that are not needed for
// that, and returns the rest, such as shelves = 0. It counts the points in outcome.
func (p *Pair) search(
	ctx context.Context, space *sweep.Space, outcome *SweepOutcome, passes func(*expanded) bool,
) (point sweep.Point, found bool, err error) {
	var e *expanded
	try := func(point sweep.Point) bool {
		if err == nil {
			e, err = p.expand(ctx, space.Inputs(point))
		}
		return err == nil && passes(e)
	}
	point, found = space.Search(ctx, try, func(sweep.Point) bool {
		isRefused := len(e.failures) == 2 && e.failures[0].IsRefusal && e.failures[1].IsRefusal
		outcome.Add(isRefused)
		if len(e.failures) == 2 && !isRefused {
			outcome.BothFailed++
		}
		return err == nil
	})
	return point, found, cmp.Or(err, context.Cause(ctx))
}
