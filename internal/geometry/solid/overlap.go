package solid

import (
	"math"

	"wfc/internal/geometry"
)

// Index returns a tree over the bounds of some solids.
func Index(solids []*Solid) *geometry.Tree {
	boxes := make([]box, len(solids))
	for i, s := range solids {
		boxes[i] = s.Bounds
	}
	return geometry.NewTree(boxes)
}

// Shared returns the pieces of space that some solid of one set has in common with some solid of another.
// They may overlap. Open solids hold no space.
func Shared(first, second []*Solid, budget *geometry.Budget) (shared []*Solid) {
	tree := Index(second)
	for _, a := range first {
		inner := a.Bounds.Grown(-a.tolerance)
		tree.Search(budget, inner.Meets, func(i int) {
			if !a.IsClosed || !second[i].IsClosed {
				return
			}
			if both, _ := Combine(a, second[i], Intersection, budget); !both.IsEmpty() {
				shared = append(shared, both)
			}
		})
	}
	return shared
}

// UnionVolume returns the space that some solids fill. What several of them fill counts once.
func UnionVolume(solids []*Solid, budget *geometry.Budget) (sum float64) {
	tree := Index(solids)
	for i, own := range solids {
		inner := own.Bounds.Grown(-own.tolerance)
		tree.Search(budget, inner.Meets, func(earlier int) {
			if earlier < i && !own.IsEmpty() {
				own, _ = Combine(own, solids[earlier], Difference, budget)
			}
		})
		sum += own.Volume()
	}
	return sum
}

// Thickness returns the least width of a closed solid across any of its faces. A bent or scattered solid is
// wide in every direction, so the answer is at most 6 volumes over the area, which no convex solid exceeds by much.
func (s *Solid) Thickness(budget *geometry.Budget) float64 {
	const triedFaces = 64
	area := 0.0
	for _, p := range s.pieces {
		area += p.area
	}
	least := 6 * math.Abs(s.Volume()) / area
	for i := 0; i < len(s.pieces) && budget.Spend(4*len(s.pieces)); i += len(s.pieces)/triedFaces + 1 {
		lowest, highest := 0.0, 0.0
		for _, p := range s.pieces {
			for _, corner := range p.corners {
				height := s.pieces[i].height(corner)
				lowest, highest = min(lowest, height), max(highest, height)
			}
		}
		least = min(least, highest-lowest)
	}
	return least
}
