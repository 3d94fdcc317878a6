package solid

import (
	"math"

	"wfc/internal/geometry"
)

// cut is a segment along which another surface meets the plane of a piece.
type cut struct {
	from, to vec
	line     plane // it holds the segment, and stands upright on the piece
}

// fragments divides a piece so that the solid's surface crosses none of the parts.
func (s *Solid) fragments(p *piece, tolerance float64, budget *geometry.Budget, visit func(corners []vec)) {
	var cuts []cut
	reach := p.bounds.Grown(tolerance)
	s.index().Search(budget, reach.Meets, func(i int) {
		budget.Spend(2 * len(s.pieces[i].corners))
		if c, ok := p.cutBy(s.pieces[i], tolerance); ok {
			cuts = append(cuts, c)
		}
	})
	d := divider{p.normal, tolerance, budget, visit}
	d.divide(d.fence(p.corners, cuts), cuts)
}

// cutBy returns the segment in which another piece meets p's plane. One that lies in the plane gives none:
// on a closed surface, the pieces that leave the plane mark its outline.
func (p *piece) cutBy(other *piece, tolerance float64) (c cut, ok bool) {
	across := geometry.Unit(other.normal.Sub(p.normal.Mul(other.normal.Dot(p.normal))))
	along := p.normal.Cross(across)
	first, last, leavesPlane := math.Inf(1), math.Inf(-1), false
	note := func(point vec) {
		position := along.Dot(point)
		if position < first {
			first, c.from = position, point
		}
		if position > last {
			last, c.to = position, point
		}
	}
	for from, to := range sides(other.corners) {
		fromHeight, toHeight := p.height(from), p.height(to)
		side := sideOf(toHeight, tolerance)
		leavesPlane = leavesPlane || side != 0
		switch {
		case side == 0:
			note(to)
		case side*sideOf(fromHeight, tolerance) < 0:
			note(geometry.Lerp(from, to, fromHeight/(fromHeight-toHeight)))
		}
	}
	c.line = planeThrough(geometry.Lerp(c.from, c.to, 0.5), across)
	return c, leavesPlane && last-first > tolerance
}

// divider splits a polygon by one cut, and each half by the cuts that reach into it.
type divider struct {
	normal    vec
	tolerance float64
	budget    *geometry.Budget
	visit     func(corners []vec)
}

func (d *divider) divide(corners []vec, cuts []cut) {
	for len(cuts) > 0 {
		if !d.budget.Spend(4 * len(corners)) {
			return
		}
		// The middle cut tends to halve the rest, since the tree gives neighbours one after another.
		middle, last := len(cuts)/2, len(cuts)-1
		c := cuts[middle]
		cuts[middle], cuts = cuts[last], cuts[:last]
		if !d.reachesInto(corners, &c) {
			continue
		}
		if front, back := split(corners, &c.line, d.tolerance); front != nil && back != nil {
			inFront, behind := d.sort(cuts, &c.line)
			d.divide(front, inFront)
			corners, cuts = back, behind
		}
	}
	d.visit(corners)
}

// reachesInto reports whether some of a cut is inside a polygon, and not just on its outline.
func (d *divider) reachesInto(corners []vec, c *cut) bool {
	enter, leave := 0.0, 1.0
	for from, to := range sides(corners) {
		side := planeThrough(from, geometry.Unit(d.normal.Cross(to.Sub(from))))
		start, end := side.height(c.from)-d.tolerance, side.height(c.to)-d.tolerance
		switch {
		case start <= 0 && end <= 0:
			return false
		case start < 0:
			enter = max(enter, start/(start-end))
		case end < 0:
			leave = min(leave, start/(start-end))
		}
	}
	return enter < leave
}

// sort returns the cuts that reach in front of a line, and those that reach behind it. It reuses the slice.
func (d *divider) sort(cuts []cut, line *plane) (front, back []cut) {
	d.budget.Spend(2 * len(cuts))
	back = cuts[:0]
	for _, c := range cuts {
		from, to := line.height(c.from), line.height(c.to)
		if max(from, to) > d.tolerance {
			front = append(front, c)
		}
		if min(from, to) < -d.tolerance {
			back = append(back, c)
		}
	}
	return front, back
}

// fence visits the parts of a polygon that are well away from many cuts, and returns the rest. Without it, the lines
// of a small round hole would run on across a whole plate, and each later hole would fall on dozens of slivers.
func (d *divider) fence(corners []vec, cuts []cut) []vec {
	const fewCuts = 8
	if len(cuts) <= fewCuts {
		return corners
	}
	bounds := geometry.BoxOf()
	for _, c := range cuts {
		ends := geometry.BoxOf(c.from, c.to)
		bounds.Include(&ends)
	}
	bounds = bounds.Grown(0.0137 * bounds.Size().Len())
	for axis := range 3 {
		var outward vec
		outward[axis] = 1
		for _, wall := range []plane{planeThrough(bounds.Max, outward), planeThrough(bounds.Min, outward.Mul(-1))} {
			if outside, inside := split(corners, &wall, d.tolerance); outside != nil && inside != nil {
				d.visit(outside)
				corners = inside
			}
		}
	}
	return corners
}
