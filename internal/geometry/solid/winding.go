package solid

import (
	"math"

	"wfc/internal/geometry"
)

// A point is inside a closed surface if a ray from it leaves the surface more often than it enters.
// The difference is the winding number: 0 outside, 1 inside, and 2 where two shells overlap.

// rays go nearly straight up, so all rays from one region stay in a narrow column. Their odd slopes
// miss the edges of tidy models. If one grazes an edge all the same, the next is tried.
var rays = [...]vec{{0.0137, 0.0291, 1}, {-0.0269, 0.0113, 1}, {0.0223, -0.0179, 1}, {-0.0101, -0.0247, 1}}

const steepestRay = 0.03

// column returns the part of a solid that rays from a region can hit.
func (s *Solid) column(region *box, budget *geometry.Budget) *Solid {
	reach := region.Grown(steepestRay * (s.Bounds.Max[2] - region.Min[2]))
	reach.Min[2], reach.Max[2] = region.Min[2], math.Inf(1)
	part := &Solid{Bounds: s.Bounds}
	budget.Spend(len(s.pieces) / 4)
	for _, p := range s.pieces {
		if p.bounds.Meets(&reach) {
			part.pieces = append(part.pieces, p)
		}
	}
	budget.Spend(8 * len(part.pieces))
	return part
}

// winding returns the winding numbers just in front of a convex polygon and just behind it, as seen along a normal.
// The surface must not cross the polygon. The numbers differ if the polygon lies on it.
func (s *Solid) winding(corners []vec, normal vec, tolerance float64, budget *geometry.Budget) (front, back int) {
	middle, reach := geometry.Mean(corners), s.Bounds.Grown(tolerance)
	for i, ray := range rays {
		// The start changes too, since the tip of a cone may touch the polygon at its very middle.
		start := geometry.Lerp(middle, corners[i%len(corners)], 0.137*float64(i))
		if !reach.Meets(&box{Min: start, Max: start}) {
			return 0, 0
		}
		ahead, behind, isClear := s.cast(start, normal, ray, tolerance, budget)
		front, back = ahead, behind
		if ray.Dot(normal) < 0 {
			front, back = behind, ahead
		}
		if isClear {
			break
		}
	}
	return front, back
}

// cast returns the winding numbers just ahead of a ray's start and just behind it. isClear is false if the
// ray grazes an edge, or starts on a piece that does not lie across the normal.
func (s *Solid) cast(start, normal, ray vec, tolerance float64, budget *geometry.Budget) (ahead, behind int, isClear bool) {
	end := start.Add(ray.Mul(s.Bounds.Max[2] - start[2] + tolerance))
	isClear, touched := true, [2]int{}
	s.index().Search(budget, func(b *box) bool { return b.MeetsSegment(start, end, tolerance) }, func(i int) {
		p := s.pieces[i]
		budget.Spend(len(p.corners))
		height, slope := p.height(start), p.normal.Dot(ray)
		leaves := sideOf(slope, 0)
		switch {
		case math.Abs(height) <= tolerance:
			// The start may be on a seam between two pieces, which are one crossing of the surface.
			if p.margin(start) >= -tolerance {
				touched[(leaves+1)/2], isClear = leaves, isClear && p.normal.Cross(normal).Len() < 1e-6
			}
		case height*slope < 0:
			margin := p.margin(start.Add(ray.Mul(-height / slope)))
			isClear = isClear && math.Abs(margin) > tolerance
			if margin > 0 {
				ahead += leaves
			}
		}
	})
	return ahead, ahead + touched[0] + touched[1], isClear
}
