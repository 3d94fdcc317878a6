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

// baseline holds the sizes and overlaps that the workflow gives with its default values. Lint assumes that the author meant these, so it
// does not report an overlap or a negative size that the baseline has too.
type baseline struct {
	leastSizes map[sizePlace]float64
	// These are set for --geometry. steps has those that give only exact objects.
	steps    map[stepID]bool
	overlaps map[stepPair]bool
}

// stepID identifies a step together with the chain of sub-workflow calls that reached it, so two uses of box.yaml have different ids.
type stepID struct {
	at      diag.Range
	callers string
}

func newStepID(at diag.Range, callers []diag.Range) stepID {
	var chain strings.Builder
	for _, caller := range callers {
		fmt.Fprintf(&chain, "%s:%d\n", caller.Source.Name, caller.Start)
	}
	return stepID{at, chain.String()}
}

func stepIDOf(site diag.CallSite) stepID { return newStepID(site.At(), site.Callers()) }

type sizePlace struct {
	stepID
	diag.Argument
}

func sizeKey(call *flow.Call, size blender.Size) sizePlace {
	return sizePlace{stepIDOf(call.CallSite()), size.Argument}
}

// baseline expands the workflow once more, when a rule first needs it.
func (s *sweeper) baseline() *baseline {
	if s.cachedBaseline != nil {
		return s.cachedBaseline
	}
	s.cachedBaseline = &baseline{leastSizes: map[sizePlace]float64{}, steps: map[stepID]bool{}, overlaps: map[stepPair]bool{}}
	inputs := s.space.Inputs(nil).Without(func(name string) bool {
		whole, _ := s.top.SplitField(name)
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
			if least, isSeen := s.cachedBaseline.leastSizes[key]; !isSeen || size.Value < least {
				s.cachedBaseline.leastSizes[key] = size.Value
			}
		}
	}
	if s.Geometry && !diagnostics.Failed() {
		s.cachedBaseline.addShapes(model)
	}
	return s.cachedBaseline
}

func (d *baseline) addShapes(model *blender.Model) {
	shapes, _ := model.Shapes(model.Objects())
	a := newAssembly(shapes, model.Budget())
	for i, shape := range a.shapes {
		isExact, isSeen := d.steps[a.steps[i]]
		d.steps[a.steps[i]] = shape.Doubt == nil && (isExact || !isSeen)
	}
	a.findOverlaps(func(pair stepPair) bool { return !d.overlaps[pair] }, func(o overlap) {
		d.overlaps[o.steps], d.overlaps[stepPair{o.steps[1], o.steps[0]}] = true, true
	})
	if model.Budget().Err() != nil {
		clear(d.steps)
	}
}
