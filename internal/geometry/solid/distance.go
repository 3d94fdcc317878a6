package solid

import (
	"math"

	"wfc/internal/geometry"
)

// Distance returns the least distance between two solids, or atMost if that is less.
// It is 0 if they touch, cross, or one is inside the other.
func Distance(a, b *Solid, atMost float64, budget *geometry.Budget) float64 {
	return distance(a, b, atMost, 0, budget)
}

// AreWithin reports whether two solids come nearer to each other than a distance. It stops at the first place where they do.
func AreWithin(a, b *Solid, reach float64, budget *geometry.Budget) bool {
	return distance(a, b, reach, reach, budget) < reach
}

// distance returns the least distance between a and b, or best if that is smaller. It stops early and returns 0 once it finds two pieces
// that are closer than enough, or than the tolerance.
func distance(a, b *Solid, best, enough float64, budget *geometry.Budget) float64 {
	tolerance := max(a.tolerance, b.tolerance)
	a.index().Nearest(budget, &b.Bounds, &best, func(i int) {
		p := a.pieces[i]
		b.index().Nearest(budget, &p.bounds, &best, func(k int) {
			q := b.pieces[k]
			if budget.Spend(len(p.corners)+len(q.corners)) && p.clearance(q) < best && q.clearance(p) < best {
				budget.Spend(4 * len(p.corners) * len(q.corners))
				best = min(best, pieceDistance(p, q))
			}
			if best < max(enough, tolerance) {
				best = 0
			}
		})
	})
	if best > 0 && (a.encloses(b, tolerance, budget) || b.encloses(a, tolerance, budget)) {
		return 0
	}
	return best
}

// encloses reports whether some shell of another solid, whose surface it does not touch, is inside s.
func (s *Solid) encloses(other *Solid, tolerance float64, budget *geometry.Budget) bool {
	for i := 0; s.IsClosed && i < len(other.anchors) && budget.Spend(1); i++ {
		if winding, _ := s.winding(other.anchors[i:i+1], rays[0], tolerance, budget); winding != 0 {
			return true
		}
	}
	return false
}

// Covers reports whether each corner of another solid's pieces, and the middle of each, is within a distance of s's surface.
func (s *Solid) Covers(other *Solid, reach float64, budget *geometry.Budget) bool {
	reach = max(reach, s.tolerance, other.tolerance)
	for _, p := range other.pieces {
		for _, point := range append([]vec{geometry.Mean(p.corners)}, p.corners...) {
			if !s.isNear(point, reach, budget) {
				return false
			}
		}
	}
	return true
}

// isNear reports whether a point is less than a distance from the surface.
func (s *Solid) isNear(point vec, reach float64, budget *geometry.Budget) bool {
	best := reach
	s.index().Nearest(budget, &box{Min: point, Max: point}, &best, func(i int) {
		if budget.Spend(4*len(s.pieces[i].corners)) && s.pieces[i].distanceTo(point) < reach {
			best = 0
		}
	})
	return best < reach
}

// clearance returns how far another piece stays from p's plane. They are at least that far apart.
func (p *piece) clearance(other *piece) float64 {
	lowest, highest := math.Inf(1), math.Inf(-1)
	for _, corner := range other.corners {
		height := p.height(corner)
		lowest, highest = min(lowest, height), max(highest, height)
	}
	return max(lowest, -highest)
}

// pieceDistance finds the nearest points, which are on two sides, or at a corner of one piece above the other.
func pieceDistance(p, q *piece) float64 {
	least := min(p.distanceThroughFace(q), q.distanceThroughFace(p))
	for from, to := range sides(p.corners) {
		for otherFrom, otherTo := range sides(q.corners) {
			least = min(least, segmentDistance(from, to, otherFrom, otherTo))
		}
	}
	return least
}

// distanceThroughFace looks only at the sides of another piece that pierce p, and at the corners that are over it.
func (p *piece) distanceThroughFace(other *piece) float64 {
	least := math.Inf(1)
	for from, to := range sides(other.corners) {
		fromHeight, toHeight := p.height(from), p.height(to)
		if fromHeight*toHeight < 0 && p.margin(geometry.Lerp(from, to, fromHeight/(fromHeight-toHeight))) >= 0 {
			return 0
		}
		if math.Abs(toHeight) < least && p.margin(to) >= 0 {
			least = math.Abs(toHeight)
		}
	}
	return least
}

func (p *piece) distanceTo(point vec) float64 {
	if p.margin(point) >= 0 {
		return math.Abs(p.height(point))
	}
	least := math.Inf(1)
	for from, to := range sides(p.corners) {
		least = min(least, geometry.Lerp(from, to, nearestShare(point.Sub(from), to.Sub(from))).Sub(point).Len())
	}
	return least
}

// nearestShare projects a point onto a segment, and returns its position from 0 (the start) to 1 (the end). offset is the point minus
// the start, and run is the end minus the start.
func nearestShare(offset, run vec) float64 {
	if squared := run.Dot(run); squared > 0 {
		return min(max(offset.Dot(run)/squared, 0), 1)
	}
	return 0
}

func segmentDistance(a, b, c, d vec) float64 {
	first, second := b.Sub(a), d.Sub(c)
	share := 0.0
	if normal := first.Cross(second); normal.Dot(normal) > 0 {
		share = min(max(c.Sub(a).Cross(second).Dot(normal)/normal.Dot(normal), 0), 1)
	}
	// That is where the two lines are nearest. Going across and back again takes the segments' ends into account.
	onSecond := geometry.Lerp(c, d, nearestShare(geometry.Lerp(a, b, share).Sub(c), second))
	return geometry.Lerp(a, b, nearestShare(onSecond.Sub(a), first)).Sub(onSecond).Len()
}
