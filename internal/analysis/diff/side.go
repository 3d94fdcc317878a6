package diff

import (
	"slices"
	"sync"

	"wfc/internal/analysis/sweep"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// Side is one version of a workflow, with the flags that only it gets.
type Side struct {
	Label    string // "old" or "new"
	Name     string
	Workflow *workflow.Workflow // nil for a file that does not exist
	Sets     []compile.Assignment
}

// Failure is a side that does not expand.
type Failure struct {
	Side        *Side
	Diagnostics []*diag.Diagnostic
}

// Pair is the two sides of a comparison.
type Pair struct {
	Old, New Side
	Options
}

// inputs drops the shared parameters that only the other side knows.
func (s *Side) inputs(shared compile.Inputs, other *workflow.Workflow) compile.Inputs {
	own := shared.Without(func(name string) bool { return !s.Workflow.Takes(name) && other != nil && other.Takes(name) })
	own.Sets = append(own.Sets, s.Sets...)
	return own
}

// Compare expands both sides. It returns a result, or else the sides that failed.
func (p *Pair) Compare(shared compile.Inputs) (*Result, []Failure) {
	sides := [2]*Side{&p.Old, &p.New}
	var expansions [2]Expansion
	var diagnostics [2]diag.List
	var both sync.WaitGroup
	for i, s := range sides {
		expansions[i] = Expansion{Name: s.Name, Workflow: s.Workflow}
		if s.Workflow != nil {
			both.Go(func() {
				inputs := s.inputs(shared, sides[1-i].Workflow)
				for call := range compile.Start(s.Workflow, inputs, compile.Taps{}, &diagnostics[i]).Calls() {
					expansions[i].Calls = append(expansions[i].Calls, withInherited(call))
				}
			})
		}
	}
	both.Wait()
	var failures []Failure
	for i, s := range sides {
		if diagnostics[i].Failed() {
			failures = append(failures, Failure{s, diagnostics[i].Sorted()})
		}
	}
	if failures != nil {
		return nil, failures
	}
	result := Compare(expansions[0], expansions[1], p.Options)
	result.Warnings = slices.Concat(diagnostics[0].Sorted(), diagnostics[1].Sorted())
	return result, nil
}

// SweepOutcome says how far a sweep got.
type SweepOutcome struct {
	Tried int
	// BothFailed counts the inputs at which neither side expands.
	BothFailed int
	// Flags lead to the inputs at which the sides differ, if they do.
	Flags string
	// StandIns says which values were made up.
	StandIns []string
	// Failure is set if the difference is that one side does not expand.
	Failure *Failure
}

// Sweep compares the sides at lint's points, up to the first at which they differ.
// Both must expand at the first, the shared inputs.
func (p *Pair) Sweep(shared compile.Inputs, samples int) (*Result, []Failure) {
	files := slices.DeleteFunc([]*workflow.Workflow{p.Old.Workflow, p.New.Workflow}, func(w *workflow.Workflow) bool { return w == nil })
	space, outcome := sweep.New(shared, files...), &SweepOutcome{}
	base, failures := p.Compare(space.Inputs(nil))
	if failures != nil {
		return nil, failures
	}
	spaces := []*sweep.Space{space}
	if outcome.StandIns = space.StandIns(files...); outcome.StandIns != nil {
		spaces = append(spaces, space.WithOtherStandIns()) // the sides may agree on the first by chance
	}
	for _, space := range spaces {
		if point, found := p.firstDifference(space, samples, outcome); found {
			outcome.Flags, outcome.StandIns = space.Flags(point), space.StandIns(files...)
			if result, failures := p.Compare(space.Inputs(point)); result != nil {
				base = result
			} else {
				outcome.Failure = &failures[0]
			}
			break
		}
	}
	base.Sweep = outcome
	return base, nil
}

func (p *Pair) firstDifference(space *sweep.Space, samples int, outcome *SweepOutcome) (sweep.Point, bool) {
	differs := func(point sweep.Point) bool {
		result, failures := p.Compare(space.Inputs(point))
		if len(failures) == 2 {
			outcome.BothFailed++
		}
		return len(failures) == 1 || result != nil && result.Differs()
	}
	for point := range space.Points(samples) {
		outcome.Tried++
		if differs(point) {
			return sweep.Shrink(point, differs), true
		}
	}
	return nil, false
}

// withInherited adds the dependencies of the blocks round a call to its own, since they steer its run just the same.
func withInherited(call flow.Call) flow.Call {
	if !slices.ContainsFunc(call.Scope.Blocks(), func(block *scope.Block) bool { return block.DependsOn != nil }) {
		return call
	}
	var fields value.MapBuilder
	for key, field := range call.Fields.Entries() {
		if key != "depends_on" {
			fields.Add(key, field)
		}
	}
	call.Fields = fields.Add("depends_on", value.Strings(call.DependsOn())).Map()
	return call
}
