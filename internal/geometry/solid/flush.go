package solid

import (
	"math"
	"slices"

	"wfc/internal/geometry"
)

// FlushFaces is a place where a face of one solid lies on a face of another, to within a grain.
type FlushFaces struct {
	// Normal is that of the first solid's face. First and Second are a point on each.
	Normal, First, Second vec
	areAlike              bool // they look the same way
}

// MayLeaveSkin reports whether a hair's breadth between the two decides if a boolean leaves a skin or a crack.
// Otherwise it decides only if there is a step of that height.
func (f FlushFaces) MayLeaveSkin(op Operation) bool { return f.areAlike == (op == Difference) }

// FindFlush returns all such places.
func FindFlush(a, b *Solid, grain Grain, budget *geometry.Budget) (found []FlushFaces) {
	region := b.Bounds.GrownBy(vec(grain))
	// An edge of a that touches b from within is flush too, since it may stay as a needle. Each of its two faces finds it.
	type touch struct {
		from, to vec
		piece    int
	}
	touches := map[touch]bool{}
	budget.Spend(len(a.pieces) / 4)
	for _, p := range a.pieces {
		if !p.bounds.Meets(&region) {
			continue
		}
		near := p.bounds.GrownBy(vec(grain))
		b.index().Search(budget, near.Meets, func(i int) {
			q := b.pieces[i]
			if alike := p.normal.Dot(q.normal); math.Abs(alike) > 0.99 && p.liesUnder(q, &grain, budget) {
				found = append(found, FlushFaces{p.normal, p.corners[0], q.corners[0], alike > 0})
			} else if from, to, isTouching := p.touchesFromBehind(q, &grain); isTouching && touches[touch{to, from, i}] {
				found = append(found, FlushFaces{q.normal, from, q.corners[0], true})
			} else if isTouching {
				touches[touch{from, to, i}] = true
			}
		})
	}
	return found
}

// touchesFromBehind returns a side of p that lies on another piece, if the rest of p is behind that.
func (p *piece) touchesFromBehind(other *piece, grain *Grain) (from, to vec, isTouching bool) {
	thickness := grain.across(other.normal)
	if slices.ContainsFunc(p.corners, func(corner vec) bool { return other.height(corner) > thickness }) {
		return from, to, false
	}
	d := divider{normal: other.normal}
	for from, to := range sides(p.corners) {
		if min(other.height(from), other.height(to)) >= -thickness && d.reachesInto(other.corners, &cut{from: from, to: to}) {
			return from, to, true
		}
	}
	return from, to, false
}

// liesUnder reports whether some part of another piece is over p, and all of that part within a grain of it.
func (p *piece) liesUnder(other *piece, grain *Grain, budget *geometry.Budget) bool {
	over := other.corners
	for from, to := range sides(p.corners) {
		side := planeThrough(from, geometry.Unit(p.normal.Cross(to.Sub(from))))
		side.offset += grain.across(side.normal)
		if over, _ = split(over, &side, 0); over == nil || !budget.Spend(len(over)) {
			return false
		}
	}
	return !slices.ContainsFunc(over, func(corner vec) bool { return math.Abs(p.height(corner)) > grain.across(p.normal) })
}
