package lint

import (
	"cmp"
	"slices"
	"strings"

	"wfc/internal/blender"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/expr"
	"wfc/internal/flow"
	"wfc/internal/scope"
	"wfc/internal/sweep"
	"wfc/internal/workflow"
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
	messages diag.List
	order    []sighting
	findings map[sighting]*diag.Message
	// passedOver is set once a step has failed or lacked data, so that the calls are not all there.
	passedOver bool
}

// sweeper expands one workflow at each point of its space.
type sweeper struct {
	*checker
	space     *sweep.Space
	creatable map[string]bool // the objects that the workflow creates for some inputs
	ids       idIndex
	absent    map[diag.Range]bool // the places that lacked data
	timedOut  bool
}

func (c *checker) sweep() {
	// Several of the points that show a finding are shrunk, since one may lead to fewer flags than another.
	const triedPoints = 4
	c.read = map[*workflow.Parameter]bool{}
	s := &sweeper{checker: c, space: sweep.New(c.Base, c.top), creatable: writtenObjects(c.top), absent: map[diag.Range]bool{}}
	var order []sighting
	points, first := map[sighting][]sweep.Point{}, map[sighting]*diag.Message{}
	for point := range s.space.Points(c.Samples) {
		t := s.try(point)
		for _, seen := range t.order {
			if first[seen] == nil {
				order, first[seen] = append(order, seen), t.findings[seen]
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
		if (seen.object == "" || s.creatable[seen.object]) && !c.messages.Has(seen.rule, seen.at) {
			s.report(seen, first[seen], points[seen], trials)
		}
	}
	s.remark()
}

// report adds a finding with the fewest flags that show it. trials spares findings with one cause the same expansions.
func (s *sweeper) report(seen sighting, finding *diag.Message, points []sweep.Point, trials map[string]*trial) {
	const keptTrials = 256
	at := func(point sweep.Point) *diag.Message {
		t := trials[point.Key()]
		if t == nil {
			if len(trials) >= keptTrials {
				clear(trials)
			}
			t = s.try(point)
			trials[point.Key()] = t
		}
		return t.findings[seen]
	}
	best := points[0]
	for _, point := range points {
		if len(point) < 2 || s.timedOut {
			break
		}
		if point = sweep.Shrink(point, func(p sweep.Point) bool { return at(p) != nil }); len(point) < len(best) {
			best, finding = point, at(point)
		}
		if len(best) <= 2 { // every single flag has been tried alone
			break
		}
	}
	if flags := s.space.Flags(best); flags != "" {
		finding.Notes = slices.Insert(finding.Notes, 0, "with "+flags)
	}
	s.add(finding)
}

func (s *sweeper) try(point sweep.Point) *trial {
	t := &trial{findings: map[sighting]*diag.Message{}}
	inputs := s.space.Inputs(point)
	var taps compile.Taps
	if s.Portable {
		taps = s.portabilityTaps(t)
	}
	expansion := compile.Start(s.top, inputs, taps, &t.messages)
	objects, ids := newObjectTracker(t, s.creatable, expansion.Top), newIDTracker(t, s)
	instances := map[*workflow.Workflow]*scope.Instance{s.top: expansion.Top.Instance}
	for call := range expansion.Calls() {
		instances[call.Scope.Workflow] = call.Scope.Instance
		t.passedOver = t.messages.Failed()
		objects.see(&call)
		ids.see(&call)
		s.checkCall(&call, t)
	}
	t.passedOver = t.messages.Failed()
	objects.finish()
	ids.finish()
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
		for _, fault := range s.Tools.CheckCall(call.Step, call.Tool, call.Params) {
			t.note(fault, "", call.Scope)
		}
	}
	if s.Portable && call.Scope.Workflow == s.top {
		textFromCalculations(call.Step.Params, call.Params, func(fault *diag.Message) { t.note(fault, "", call.Scope) })
	}
}

// note records a finding about a call. Unlike a fault of the expansion, it leaves the calls whole.
func (t *trial) note(finding *diag.Message, object string, where *scope.Scope) {
	seen := sighting{finding.Rule, finding.At, object}
	if first := t.findings[seen]; first != nil {
		if first.Iteration != "" {
			first.Repeats++
		}
		return
	}
	if where != nil {
		finding.Iteration, finding.Callers = where.Iteration(), where.Callers()
	}
	t.order, t.findings[seen] = append(t.order, seen), finding
}

// collect takes in the expansion's own messages.
func (s *sweeper) collect(t *trial) {
	for _, m := range t.messages.Sorted() {
		switch {
		case m.Absent:
			s.absent[m.At] = true
			continue
		case m.At.Source.Name == diag.CommandLine:
			// A flag that the sweep made up stands in no file; the declaration that it came from does.
			_, assignment, _ := strings.Cut(m.At.Source.Text, " ")
			if p := s.top.Parameter(compile.Assignment{Text: assignment}.Name()); p != nil {
				m.At, m.Notes = p.At, slices.DeleteFunc(m.Notes, func(note string) bool { return strings.Contains(note, "is declared at") })
			}
		}
		s.timedOut = s.timedOut || m.Rule == diag.ScriptLimit
		t.note(m, "", nil)
	}
}

func (s *sweeper) remark() {
	if s.Base.Context == nil && slices.ContainsFunc(s.top.Files(), readsDimensions) {
		s.remarkf("without --context, the scene's dimensions are taken to be %s", sweep.StandInDimensions())
	}
	if len(s.space.Assumed) > 0 {
		s.remarkf("for parameters without a value, it assumes %s", s.space.Flags(nil))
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

func readsDimensions(w *workflow.Workflow) bool {
	for site := range w.Sites() {
		for facts := range site.Facts() {
			if facts.UsesAuto {
				return true
			}
		}
	}
	return slices.ContainsFunc(w.Reads(), func(read expr.Read) bool {
		return blender.IsMeasured(read.Name) && !w.Declares(read.Name) || read.Name == expr.Scene && blender.IsMeasured(read.Member)
	})
}
