package lint

import (
	"cmp"
	"fmt"
	"slices"

	"wfc/internal/analysis/sweep"
	"wfc/internal/diag"
	"wfc/internal/lang/workflow"
)

// sweeper expands one workflow at each point of its space.
type sweeper struct {
	*checker
	space          *sweep.Space
	created        *creations
	cachedBaseline *baseline // nil until a rule needs it
	// otherBaselines are by the key of their point. nearestPoints has the one for each pair of steps that the defaults lack.
	otherBaselines map[string]*baseline
	nearestPoints  map[stepPair]sweep.Point
	ids            workflow.IDIndex
	lackedInput    map[diag.Range]bool // the places that lacked an input
	standIns       []string            // sentences about the values that are made up
	stopped        bool                // a script or the model has passed a limit, or the context has ended
	tally          sweep.Tally
	hasInexact     bool // a note has told of inexact objects
	isNoted        map[string]bool
	givesFractions map[diag.Range]bool // see floatedIntegers
}

func (c *checker) sweep() {
	// Several of the points that show a diagnostic are shrunk, since one may lead to fewer inputs than another.
	const triedPoints = 4
	c.read, c.shownBy = map[*workflow.Parameter]bool{}, map[*diag.Diagnostic]sweep.Changes{}
	s := &sweeper{
		checker: c, space: sweep.New(c.Inputs, c.Sweep, c.top), created: newCreations(),
		lackedInput: map[diag.Range]bool{}, isNoted: map[string]bool{},
		otherBaselines: map[string]*baseline{}, nearestPoints: map[stepPair]sweep.Point{},
	}
	s.givesFractions = map[diag.Range]bool{}
	s.created.addWrittenNames(c.top)
	s.standIns = s.space.StandIns(c.top)
	var order []sighting
	points, first := map[sighting][]sweep.Point{}, map[sighting]*diag.Diagnostic{}
	for point := range s.space.Points(s.context) {
		t := s.try(s.space, point)
		s.tally.Add(t.refusal != nil)
		if t.refusal != nil && point == nil {
			s.reportRefusedBase(t.refusal)
		}
		for _, seen := range t.order {
			if first[seen] == nil {
				order, first[seen] = append(order, seen), t.found[seen]
			}
			if earlier := points[seen]; earlier == nil || len(earlier[0]) > 1 && len(earlier) < triedPoints {
				points[seen] = append(earlier, point)
			}
		}
		if s.stopped {
			break
		}
	}
	trials := map[string]*trial{}
	for _, seen := range order {
		s.report(seen, first[seen], points[seen], trials)
	}
	s.addNotes()
}

// report adds the diagnostic for what some points have shown, unless the whole of the sweep shows it to be a false alarm.
func (s *sweeper) report(seen sighting, first *diag.Diagnostic, points []sweep.Point, trials map[string]*trial) {
	if s.diagnostics.Has(seen.rule, seen.at) || seen.rule == diag.NotPortable && s.givesFractions[seen.at] {
		return
	}
	meant := ""
	if seen.name != "" {
		meant = s.created.meant(seen.rule, seen.name)
		if meant == "" {
			return
		}
	}
	if diagnostic := s.withFewestInputs(seen, first, points, trials); diagnostic != nil {
		if meant != seen.name {
			diagnostic.Text, diagnostic.Notes = fmt.Sprintf("no call creates %q", seen.name), nil
			diagnostic.Correct(seen.name, meant)
		}
		s.add(diagnostic)
	}
}

// reportRefusedBase blames the defaults, or the inputs that the user gave. Values that the sweep has made up are not to blame.
func (s *sweeper) reportRefusedBase(refusal *diag.Diagnostic) {
	if s.standIns == nil {
		s.add(refusal)
	} else {
		s.notef("the values that it makes up do not meet the requirement at %s", refusal.At.FileLine())
	}
}

// withFewestInputs returns a diagnostic with the fewest changes to the inputs that reproduce it, such as "with shelves = 0". It returns
// nil if the diagnostic disappears with other made-up values. trials caches the expansions across diagnostics.
func (s *sweeper) withFewestInputs(seen sighting, diagnostic *diag.Diagnostic, points []sweep.Point, trials map[string]*trial) *diag.Diagnostic {
	const keptTrials = 256
	at := func(point sweep.Point) *diag.Diagnostic {
		t := trials[point.Key()]
		if t == nil {
			if len(trials) >= keptTrials {
				clear(trials)
			}
			t = s.try(s.space, point)
			trials[point.Key()] = t
		}
		return t.found[seen]
	}
	best := points[0]
	for _, point := range points {
		if len(point) < 2 || s.stopped {
			break
		}
		point = sweep.Shrink(point, func(p sweep.Point) bool { return at(p) != nil })
		if len(point) < len(best) {
			best, diagnostic = point, at(point)
		}
		if len(best) <= 2 { // every single input has been tried alone
			break
		}
	}
	// Try the second set of made-up values. If the diagnostic disappears, the first set has probably caused it, so drop it.
	if other := s.space.WithOtherStandIns(); s.standIns != nil && !s.stopped && s.try(other, best).found[seen] == nil {
		return nil
	}
	if inputs := s.space.Describe(best); inputs != "" {
		diagnostic.Reproduce, s.shownBy[diagnostic] = "with "+inputs, s.space.Changes(best)
	}
	return diagnostic
}

func (s *sweeper) addNotes() {
	for _, standIn := range s.standIns {
		s.notef("%s", standIn)
	}
	if note := s.tally.Note(); note != "" {
		s.notef("%s", note)
	}
	var places []diag.Range
	for at := range s.lackedInput {
		places = append(places, at)
	}
	if places != nil {
		first := slices.MinFunc(places, func(a, b diag.Range) int {
			return cmp.Or(cmp.Compare(a.Source.Name, b.Source.Name), a.Start-b.Start)
		})
		s.notef("passed over the steps that need data which was not given, such as %s at %s",
			diag.Shorten(first.Text(), 40), first.FileLine())
	}
}
