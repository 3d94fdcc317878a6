package blender

import (
	"slices"
	"strings"

	"wfc/internal/geometry"
	"wfc/internal/value"
)

// This file answers the function bounds. A workflow may ask after each of thousands of steps, so it reuses what it can.

// extent is the box around some objects, in the coordinates of a frame.
type extent struct {
	// ofMeshes holds their vertices, and ofOrigins the origins of those that have none.
	ofMeshes, ofOrigins geometry.Box
	// reach is about the largest coordinate in the world.
	reach float64
	// guessed is the first of the objects whose shape is a guess, or nil, and doubt says why.
	guessed *Object
	doubt   *Doubt
}

func newExtent() extent { return extent{ofMeshes: geometry.BoxOf(), ofOrigins: geometry.BoxOf()} }

// matches is the extent of the objects that fit a pattern, among those up to some number.
type matches struct {
	extent
	upTo    int
	isStale bool // one of them has changed
}

// BoundsKeys lists the keys of the map that the function bounds gives.
func BoundsKeys() []string { return boundsValue(geometry.Box{}, 0).Keys() }

// bounds counts an object without a mesh, such as a light, only if all are like that.
func (q *query) bounds(argument value.Value) value.Value {
	x, isFound := q.extentOfPattern(argument.AsString())
	if !isFound {
		x = newExtent()
		for _, o := range q.objectsFor(argument) {
			q.include(&x, o)
		}
	}
	if q.failure == nil && q.Model.failure != nil {
		q.failure = q.Model.failure
	}
	if x.guessed != nil {
		q.warnOfGuess(x.guessed.Name, x.doubt)
	}
	box := x.ofMeshes
	if box.IsEmpty() {
		box = x.ofOrigins
	}
	if q.failure != nil {
		return value.Value{}
	}
	return boundsValue(box, max(x.reach, box.Reach()))
}

// extentOfPattern looks only at the objects that are new since it was last asked. It reports false for all but a pattern
// outside frames which matches some mesh.
func (q *query) extentOfPattern(pattern string) (x extent, isFound bool) {
	if q.from != nil || q.unknownObjectsCause != nil || !strings.ContainsAny(pattern, "*?") || q.objects.has(pattern) {
		return x, false
	}
	known := q.patterns[pattern]
	if known == nil || known.isStale {
		known = &matches{extent: newExtent(), upTo: -1}
		q.patterns[pattern] = known
	}
	first := len(q.order)
	for first > 0 && q.order[first-1].number > known.upTo {
		first--
	}
	for _, o := range q.order[first:] {
		if q.budget.Spend(len(pattern)) && !o.isGone && !o.IsHidden && Matches(pattern, o.Name) {
			q.include(&known.extent, o)
			o.matches = append(slices.DeleteFunc(o.matches, func(m *matches) bool { return m.isStale }), known)
		}
	}
	known.upTo, q.matchedUpTo = q.created, q.created
	return known.extent, !known.ofMeshes.IsEmpty()
}

// forgetMatches follows a change that may make an object fit other patterns.
func (m *Model) forgetMatches(o *Object) {
	if o.number <= m.matchedUpTo {
		for _, known := range m.patterns {
			known.isStale = true
		}
		clear(m.patterns)
	}
}

func (q *query) include(x *extent, o *Object) {
	box, doubt := q.boxOf(o)
	if doubt.outweighs(x.doubt) {
		x.guessed, x.doubt = o, doubt
	}
	x.reach = max(x.reach, o.Location.Len())
	if x.ofMeshes.Include(&box); box.IsEmpty() {
		x.ofOrigins.Add(q.inFrame(o.Location))
	}
}

func (q *query) inFrame(p geometry.Vec) geometry.Vec {
	if q.from == nil {
		return p
	}
	return q.from.Pose().PointBack(p)
}

// boxOf returns the bounds of an object's vertices. It leaves the faces of a boolean as they are, since another may follow.
func (q *query) boxOf(o *Object) (box geometry.Box, doubt *Doubt) {
	isInWorld := q.from == nil || *q.from.Pose() == (geometry.Pose{})
	if evaluated := q.evaluate(o); evaluated.cut.carving != nil && evaluated.cut.by != nil && q.Model.failure == nil {
		toFrame := o.Matrix()
		if !isInWorld {
			toFrame = q.from.Pose().Back().Mul4(toFrame)
		}
		return evaluated.cut.carving.Bounds(toFrame, q.budget), evaluated.doubt
	}
	box = geometry.BoxOf()
	switch s := q.shapeOf(o); {
	case s == nil:
		return box, nil
	case isInWorld && len(s.Mesh.Vertices) > 0:
		return s.Bounds, s.Doubt
	default:
		q.budget.Spend(len(s.Mesh.Vertices))
		for _, p := range s.Mesh.Vertices {
			box.Add(q.inFrame(p))
		}
		return box, s.Doubt
	}
}

func boundsValue(box geometry.Box, reach float64) value.Value {
	return new(value.MapBuilder).Add("min", PointValue(box.Min, reach)).Add("max", PointValue(box.Max, reach)).
		Add("size", PointValue(box.Size(), reach)).Add("center", PointValue(box.Center(), reach)).Map()
}
