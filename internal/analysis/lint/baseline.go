package lint

import (
	"fmt"
	"strings"

	"wfc/internal/adapt"
	"wfc/internal/analysis/sweep"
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

// has reports whether both of two steps make an object.
func (d *baseline) has(pair stepPair) bool {
	_, hasFirst := d.steps[pair[0]]
	_, hasSecond := d.steps[pair[1]]
	return hasFirst && hasSecond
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
	inputs := s.space.Inputs(nil).Without(func(name string) bool {
		whole, _ := s.top.SplitField(name)
		p := s.top.Parameter(whole)
		return p != nil && (p.Initial() != nil || p.Computed != nil)
	})
	inputs.Request = adapt.Request{Confidence: adapt.High}
	s.cachedBaseline = s.newBaseline(inputs)
	return s.cachedBaseline
}

// baselineAt is baseline for other inputs than the defaults.
func (s *sweeper) baselineAt(p sweep.Point) *baseline {
	if s.otherBaselines[p.Key()] == nil {
		s.otherBaselines[p.Key()] = s.newBaseline(s.space.Inputs(p))
	}
	return s.otherBaselines[p.Key()]
}

func (s *sweeper) newBaseline(inputs compile.Inputs) *baseline {
	made := &baseline{leastSizes: map[sizePlace]float64{}, steps: map[stepID]bool{}, overlaps: map[stepPair]bool{}}
	var diagnostics diag.List
	expansion := s.job(inputs).Expand(s.context, compile.Taps{}, &diagnostics)
	model := expansion.Model(s.detail())
	for call := range expansion.Calls() {
		for _, size := range model.Sizes {
			key := sizeKey(&call, size)
			if least, isSeen := made.leastSizes[key]; !isSeen || size.Value < least {
				made.leastSizes[key] = size.Value
			}
		}
	}
	if s.Geometry && !diagnostics.Failed() {
		made.addShapes(model)
	}
	return made
}

func (d *baseline) addShapes(model *blender.Model) {
	shapes, _ := model.Shapes(model.Objects())
	a := newAssembly(shapes, model.Budget())
	for i, shape := range a.shapes[:a.product] {
		isExact, isSeen := d.steps[a.steps[i]]
		d.steps[a.steps[i]] = shape.Doubt == nil && (isExact || !isSeen)
	}
	a.findOverlaps(func(o *overlap) bool { return !d.overlaps[o.steps] }, func(o *overlap) {
		d.overlaps[o.steps], d.overlaps[stepPair{o.steps[1], o.steps[0]}] = true, true
	})
	if model.Budget().Err() != nil {
		clear(d.steps)
	}
}
