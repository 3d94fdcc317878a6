package diff

import (
	"cmp"
	"context"
	"slices"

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
	// OldFailure is the first error of the old side that is no refusal, or nil.
	OldFailure *Failure
	// Inputs describes those at which the sides differ, if they do.
	Inputs string
	// StandIns says which values were made up.
	StandIns []string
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
	point, found, err := p.search(ctx, space, outcome, p.differs)
	if err == nil && !found && outcome.StandIns != nil { // the sides may agree on the first made-up values by chance
		space = space.WithOtherStandIns()
		point, found, err = p.search(ctx, space, outcome, p.differs)
	}
	if err == nil && found {
		outcome.Inputs, outcome.StandIns = space.Describe(point), space.StandIns(p.workflows()...)
		var there *Result
		if there, failures, err = p.Compare(ctx, space.Inputs(point)); failures != nil {
			p.setFailure(result, &failures[0])
		}
		if result = cmp.Or(there, result); result.Failure != nil {
			result.Failure.Inputs = outcome.Inputs
		}
	}
	if err == nil && found && result.Breakage == nil && p.mayBreak() {
		result.Breakage, err = p.findBreakage(ctx, space)
	}
	if err != nil {
		return nil, nil, err
	}
	result.Sweep = outcome
	if p.IsReview {
		result.Unshown = p.unshownSteps(result)
	}
	return result, nil, nil
}

func (p *Pair) differs(e *expanded) bool {
	if p.NewMayTakeMore && e.failures != nil && e.failures[0].Side == &p.Old {
		return false
	}
	return len(e.failures) == 1 || e.failures == nil && !p.sameCalls(e.calls[0], e.calls[1]) || e.objects != nil && e.objects.Changes != nil
}

func (p *Pair) mayBreak() bool {
	isRequirement := func(step *workflow.Step) bool { return step.Kind == workflow.KindRequire }
	return len(p.workflows()) == 2 && (p.IsReview || slices.ContainsFunc(allSteps(p.New.Workflow), isRequirement))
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

// search returns the fewest choices of the first point at which the two expansions pass a test.
func (p *Pair) search(ctx context.Context, space *sweep.Space, outcome *SweepOutcome, passes func(*expanded) bool) (point sweep.Point, found bool, err error) {
	var e *expanded
	try := func(point sweep.Point) bool {
		if err == nil {
			e, err = p.expand(ctx, space.Inputs(point))
		}
		return err == nil && passes(e)
	}
	for point := range space.Points(ctx) {
		isFound := try(point)
		isRefused := len(e.failures) == 2 && e.failures[0].IsRefusal && e.failures[1].IsRefusal
		outcome.Add(isRefused)
		if len(e.failures) == 2 && !isRefused {
			outcome.BothFailed++
		}
		if outcome.OldFailure == nil && e.failures != nil && e.failures[0].Side == &p.Old && !e.failures[0].IsRefusal {
			outcome.OldFailure = &e.failures[0]
			outcome.OldFailure.Inputs = space.Describe(point)
		}
		if isFound {
			point = sweep.Shrink(point, try)
			return point, true, err
		}
		if err != nil {
			break
		}
	}
	return nil, false, cmp.Or(err, context.Cause(ctx))
}
