package lint

import (
	"cmp"
	"slices"
	"strings"

	"wfc/internal/analysis/sweep"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
)

// sighting identifies a finding from one expansion to the next.
type sighting struct {
	rule diag.Rule
	at   diag.Range
	// object is set where the finding holds only if the workflow creates this object for some inputs.
	object string
}

// trial is what one expansion showed.
type trial struct {
	diagnostics diag.List
	order       []sighting
	found       map[sighting]*diag.Diagnostic
	// passedOver holds the steps that failed or lacked data. If one of them might
	// have changed the objects, those are unknown from there on.
	passedOver  map[*workflow.Step]bool
	objectsLost bool
}

// sweeper expands one workflow at each point of its space.
type sweeper struct {
	*checker
	space     *sweep.Space
	creatable map[string]bool // the objects that the workflow creates for some inputs
	ids       workflow.IDIndex
	absent    map[diag.Range]bool // the places that lacked data
	standIns  []string            // sentences about the values that are made up
	timedOut  bool
}

func (c *checker) sweep() {
	// Several of the points that show a finding are shrunk, since one may lead to fewer flags than another.
	const triedPoints = 4
	c.read = map[*workflow.Parameter]bool{}
	s := &sweeper{checker: c, space: sweep.New(c.Base, c.top), creatable: writtenObjects(c.top), absent: map[diag.Range]bool{}}
	s.standIns = s.space.StandIns(c.top)
	var order []sighting
	points, first := map[sighting][]sweep.Point{}, map[sighting]*diag.Diagnostic{}
	for point := range s.space.Points(c.Samples) {
		t := s.try(s.space.Inputs(point))
		for _, seen := range t.order {
			if first[seen] == nil {
				order, first[seen] = append(order, seen), t.found[seen]
			}
			if earlier := points[seen]; earlier == nil || len(earlier[0]) > 1 && len(earlier) < triedPoints {
				points[seen] = append(earlier, point)
			}
		}
		if s.timedOut {
			break
		}
	}
	trials := map[string]*trial{}
	for _, seen := range order {
		if (seen.object == "" || s.creatable[seen.object]) && !c.diagnostics.Has(seen.rule, seen.at) {
			s.report(seen, first[seen], points[seen], trials)
		}
	}
	s.remark()
}

// report adds a finding with the fewest flags that show it. trials spares findings with one cause the same expansions.
func (s *sweeper) report(seen sighting, diagnostic *diag.Diagnostic, points []sweep.Point, trials map[string]*trial) {
	const keptTrials = 256
	at := func(point sweep.Point) *diag.Diagnostic {
		t := trials[point.Key()]
		if t == nil {
			if len(trials) >= keptTrials {
				clear(trials)
			}
			t = s.try(s.space.Inputs(point))
			trials[point.Key()] = t
		}
		return t.found[seen]
	}
	best := points[0]
	for _, point := range points {
		if len(point) < 2 || s.timedOut {
			break
		}
		point = sweep.Shrink(point, func(p sweep.Point) bool { return at(p) != nil })
		if len(point) < len(best) {
			best, diagnostic = point, at(point)
		}
		if len(best) <= 2 { // every single flag has been tried alone
			break
		}
	}
	// What goes away with other made-up values says more about those than about the workflow.
	if other := s.space.WithOtherStandIns(); s.standIns != nil && !s.timedOut && s.try(other.Inputs(best)).found[seen] == nil {
		return
	}
	if flags := s.space.Flags(best); flags != "" {
		diagnostic.Notes = slices.Insert(diagnostic.Notes, 0, "with "+flags)
	}
	s.add(diagnostic)
}

func (s *sweeper) try(inputs compile.Inputs) *trial {
	t := &trial{found: map[sighting]*diag.Diagnostic{}, passedOver: map[*workflow.Step]bool{}}
	taps := compile.Taps{Watch: func(e scope.Event) {
		if e.Kind == scope.Failed {
			t.passedOver[e.Step], t.objectsLost = true, t.objectsLost || mayChangeObjects(e.Step)
		} else if s.Portable && e.Kind == scope.EmptyLoop && e.Loop.Ranges != nil && e.Scope.Workflow == s.top {
			t.note(differs(e.Loop.At, "crashes on a range that is empty"), "", e.Scope)
		}
	}}
	if s.Portable {
		taps.Unrolled = portabilityTap(t)
	}
	expansion := compile.Start(s.top, inputs, taps, &t.diagnostics)
	objects, ids := newObjectTracker(t, s.creatable, expansion.Top), newIDTracker(t, s)
	instances := map[*workflow.Workflow]*scope.Instance{s.top: expansion.Top.Instance}
	for call := range expansion.Calls() {
		instances[call.Scope.Workflow] = call.Scope.Instance
		objects.see(&call)
		ids.see(&call)
		s.checkCall(&call, t)
	}
	if !expansion.Top.World().Halted() {
		objects.finish()
		ids.finish()
	}
	for w, instance := range instances {
		for _, p := range w.Parameters {
			if instance.WasRead(p.Name) {
				s.read[p] = true
			}
		}
	}
	s.collect(t)
	return t
}

func (s *sweeper) checkCall(call *flow.Call, t *trial) {
	if s.Tools != nil {
		for _, diagnostic := range s.Tools.CheckCall(call.Step, call.Tool, call.Params) {
			t.note(diagnostic, "", call.Scope)
		}
	}
	if s.Portable && call.Scope.Workflow == s.top {
		textFromCalculations(call.Step.Params, call.Params, func(diagnostic *diag.Diagnostic) { t.note(diagnostic, "", call.Scope) })
	}
}

// note records a finding about a call. Unlike a fault of the expansion, it leaves the calls whole.
func (t *trial) note(diagnostic *diag.Diagnostic, object string, where *scope.Scope) {
	seen := sighting{diagnostic.Rule, diagnostic.At, object}
	if first := t.found[seen]; first != nil {
		if first.Iteration != "" {
			first.Repeats++
		}
		return
	}
	if where != nil {
		diagnostic.Iteration, diagnostic.Callers = where.Iteration(), where.Callers()
	}
	t.order, t.found[seen] = append(t.order, seen), diagnostic
}

// collect takes in the expansion's own messages.
func (s *sweeper) collect(t *trial) {
	for _, m := range t.diagnostics.Sorted() {
		switch {
		case m.Absent:
			s.absent[m.At] = true
			continue
		case m.At.Source.Name == diag.CommandLine:
			// A flag that the sweep made up stands in no file; the declaration that it came from does.
			var set compile.Assignment
			set.Flag, set.Text, _ = strings.Cut(m.At.Source.Text, " ")
			if p := s.top.Parameter(set.Name()); p != nil && !slices.Contains(s.Base.Sets, set) {
				m.At, m.Notes = p.At, slices.DeleteFunc(m.Notes, func(note string) bool { return strings.Contains(note, "is declared at") })
			}
		}
		s.timedOut = s.timedOut || m.Rule == diag.ScriptLimit
		t.note(m, "", nil)
	}
}

func (s *sweeper) remark() {
	for _, standIn := range s.standIns {
		s.remarkf("%s", standIn)
	}
	var places []diag.Range
	for at := range s.absent {
		places = append(places, at)
	}
	if places != nil {
		first := slices.MinFunc(places, func(a, b diag.Range) int { return cmp.Or(cmp.Compare(a.Source.Name, b.Source.Name), a.Start-b.Start) })
		s.remarkf("passed over the steps that need data which was not given, such as %s at %s", diag.Shorten(first.Text(), 40), first.FileLine())
	}
}
