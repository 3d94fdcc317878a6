package lint

import (
	"fmt"
	"strings"

	"wfc/internal/adapt"
	"wfc/internal/blender"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/lang/flow"
)

// defaults is what the workflow builds with the values in its file. Its author has seen that, so it is taken to be meant.
type defaults struct {
	leastSizes map[sizePlace]float64
	// These are set for --geometry. steps has those that give only exact objects.
	steps    map[stepKey]bool
	overlaps map[stepPair]bool
}

// stepKey tells a step from all others, and from itself in another use of its file.
type stepKey struct {
	at      diag.Range
	callers string
}

func keyOf(site blender.Site) stepKey {
	var callers strings.Builder
	for _, caller := range site.Callers() {
		fmt.Fprintf(&callers, "%s:%d\n", caller.Source.Name, caller.Start)
	}
	return stepKey{site.At(), callers.String()}
}

type sizePlace struct {
	stepKey
	blender.Argument
}

func sizeKey(call *flow.Call, size blender.Size) sizePlace {
	return sizePlace{keyOf(call.Site()), size.Argument}
}

// defaults expands the workflow once more, when a rule first needs it.
func (s *sweeper) defaults() *defaults {
	if s.usual != nil {
		return s.usual
	}
	s.usual = &defaults{leastSizes: map[sizePlace]float64{}, steps: map[stepKey]bool{}, overlaps: map[stepPair]bool{}}
	inputs := s.space.Inputs(nil).Without(func(name string) bool {
		whole, _ := s.top.SplitPart(name)
		p := s.top.Parameter(whole)
		return p != nil && (p.Initial() != nil || p.Computed != nil)
	})
	inputs.Request = adapt.Request{Confidence: adapt.High}
	var diagnostics diag.List
	expansion := s.job(inputs).Expand(s.context, compile.Taps{}, &diagnostics)
	model := expansion.Model(s.detail())
	for call := range expansion.Calls() {
		for _, size := range model.Sizes {
			key := sizeKey(&call, size)
			if least, isSeen := s.usual.leastSizes[key]; !isSeen || size.Value < least {
				s.usual.leastSizes[key] = size.Value
			}
		}
	}
	if s.Geometry && !diagnostics.Failed() {
		s.usual.addShapes(model)
	}
	return s.usual
}

func (d *defaults) addShapes(model *blender.Model) {
	shapes, _ := model.Shapes(model.Objects())
	a := newAssembly(shapes, model.Budget())
	for i, shape := range a.shapes {
		isExact, isSeen := d.steps[a.steps[i]]
		d.steps[a.steps[i]] = shape.Doubt == nil && (isExact || !isSeen)
	}
	a.findOverlaps(func(pair stepPair) bool { return !d.overlaps[pair] }, func(o overlap) { d.overlaps[o.steps], d.overlaps[stepPair{o.steps[1], o.steps[0]}] = true, true })
	if model.Budget().Err() != nil {
		clear(d.steps)
	}
}
