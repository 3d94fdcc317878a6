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
	region := b.Bounds.Grown(grain.largest())
	budget.Spend(len(a.pieces))
	for _, p := range a.pieces {
		if !p.bounds.Meets(&region) {
			continue
		}
		near := p.bounds.Grown(grain.largest())
		b.index().Search(budget, near.Meets, func(i int) {
			q := b.pieces[i]
			if alike := p.normal.Dot(q.normal); math.Abs(alike) > 0.99 && p.liesUnder(q, &grain, budget) {
				found = append(found, FlushFaces{p.normal, p.corners[0], q.corners[0], alike > 0})
			}
		})
	}
	return found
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
