package lint

import (
	"slices"

	"wfc/internal/analysis/sweep"
	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/lang/flow"
)

// Objects often cut into each other on purpose, as a leg does into a top. So an overlap is reported only if there is a reason
// to think that it is not meant: the two keep clear of each other at other inputs, or they belong to two uses of one part.

func (o *objectChecker) overlapping(a *assembly) (found []*diag.Diagnostic) {
	isReported, parts, reason := map[stepID]bool{}, newPartUses(a), ""
	isWanted := func(v *overlap) bool {
		if isReported[v.steps[1]] {
			return false
		}
		if part := parts.usedTwice(v.first, v.second); part != nil {
			reason = "they belong to two uses of " + part.Step.Child.Title()
			return true
		}
		usual, inputs := o.usualFor(v.steps)
		reason = inputs + ", the objects of the two steps keep clear of each other"
		return usual.steps[v.steps[0]] && usual.steps[v.steps[1]] && !usual.overlaps[v.steps]
	}
	a.findOverlaps(isWanted, func(v *overlap) {
		isReported[v.steps[1]] = true
		d := blame(diag.OverlappingObjects, v.second, "%q cuts %s m into %q", v.second.Name, blender.FormatLength(v.depth), v.first.Name).
			Notef("that is created at %s; %s", blender.Describe(v.first.CallSite), reason)
		d.Objects = []string{v.second.Name, v.first.Name}
		found = append(found, d)
	})
	return found
}

// usualFor returns the baseline that has the objects of two steps, and says what its inputs are. Those are the file's defaults,
// or else the nearest to them.
func (o *objectChecker) usualFor(steps stepPair) (usual *baseline, inputs string) {
	if usual = o.baseline(); usual.has(steps) || len(o.point) == 0 {
		return usual, "with the file's defaults"
	}
	nearest, isKnown := o.nearestPoints[steps]
	if !isKnown {
		nearest = o.space.Nearest(o.point, func(p sweep.Point) bool { return o.baselineAt(p).has(steps) })
		o.nearestPoints[steps] = nearest
	}
	return o.baselineAt(nearest), "with " + o.space.Describe(nearest)
}

// partUses counts the objects that each use of a part has made.
type partUses map[*flow.Block]int

func newPartUses(a *assembly) partUses {
	counts := partUses{}
	for _, s := range a.shapes[:a.product] {
		for _, use := range flow.UsesAround(s.CallSite) {
			counts[use]++
		}
	}
	return counts
}

// usedTwice returns a use of a part that has made one object among several, if another such use of it has made the other. Else it is nil.
func (counts partUses) usedTwice(first, second *blender.Shape) *flow.Block {
	firsts, seconds := flow.UsesAround(first.CallSite), flow.UsesAround(second.CallSite)
	for _, use := range firsts {
		if counts[use] > 1 && !slices.Contains(seconds, use) && slices.ContainsFunc(seconds, func(other *flow.Block) bool {
			return counts[other] > 1 && other.Step.Child == use.Step.Child
		}) {
			return use
		}
	}
	return nil
}
