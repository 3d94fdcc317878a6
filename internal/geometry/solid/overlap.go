package solid

import (
	"math"
	"slices"

	"wfc/internal/geometry"
)

// Parts returns each shell of a mesh as a solid of its own, since shells may overlap and booleans take none that do.
// A mesh with a shell that is open or faces inwards, as a cavity does, stays whole.
func Parts(m geometry.Mesh, budget *geometry.Budget) []*Solid {
	shells := m.Shells()
	if slices.ContainsFunc(shells, func(shell geometry.Mesh) bool { return shell.Volume() < 0 || !shell.IsOriented() }) {
		shells = []geometry.Mesh{m}
	}
	parts := make([]*Solid, len(shells))
	for i, shell := range shells {
		parts[i] = New(shell, budget)
	}
	return parts
}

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

// IsTangled reports whether a closed mesh is inside out, or has shells that overlap or lie flush. A cavity is fine.
func IsTangled(m geometry.Mesh, budget *geometry.Budget) (isTangled bool) {
	shells := m.Shells()
	if len(shells) < 2 {
		return m.Volume() < 0
	}
	solids, isCavity, isEnclosed := make([]*Solid, len(shells)), make([]bool, len(shells)), make([]bool, len(shells))
	for i, shell := range shells {
		if isCavity[i] = shell.Volume() < 0; isCavity[i] {
			shell = shell.Flipped()
		}
		solids[i] = New(shell, budget)
	}
	tree := Index(solids)
	for i, s := range solids {
		near := s.Bounds.Grown(s.tolerance)
		tree.Search(budget, near.Meets, func(k int) {
			if k == i || isTangled || s.Volume() > solids[k].Volume() { // each pair is tried from its smaller shell
				return
			}
			shared, contact := Combine(s, solids[k], Intersection, budget)
			isHollow := isCavity[i] && !isCavity[k] && shared.Volume() > s.Volume()*(1-relativeTolerance)
			isEnclosed[i] = isEnclosed[i] || isHollow
			isTangled = contact.IsFlush || !shared.IsEmpty() && !isHollow
		})
	}
	return isTangled || !slices.Equal(isCavity, isEnclosed)
}
