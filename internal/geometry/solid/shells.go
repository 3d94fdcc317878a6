package solid

import (
	"wfc/internal/geometry"
)

// shell is a connected part of a mesh.
type shell struct {
	mesh geometry.Mesh
	// solid faces outwards, even if the mesh is inside out.
	solid       *Solid
	volume      float64
	isInsideOut bool
}

func shellsOf(meshes []geometry.Mesh, budget *geometry.Budget) ([]shell, *geometry.Tree) {
	shells, solids := make([]shell, len(meshes)), make([]*Solid, len(meshes))
	for i, m := range meshes {
		s := shell{mesh: m, volume: m.Volume()}
		s.isInsideOut = s.volume < 0 && m.IsOriented()
		if s.isInsideOut {
			m, s.volume = m.Flipped(), -s.volume
		}
		s.solid = New(m, budget)
		shells[i], solids[i] = s, s.solid
	}
	return shells, Index(solids)
}

// meet says whether a closed shell is a cavity in another, and whether the two share any space or surface.
func (s *shell) meet(other *shell, budget *geometry.Budget) (isCavity, isFlush, overlaps bool) {
	shared, contact := Combine(s.solid, other.solid, Intersection, budget)
	return s.isInsideOut && !other.isInsideOut && shared.Volume() > s.volume*(1-relativeTolerance), contact.IsFlush, !shared.IsEmpty()
}

// Shells returns each shell of a mesh as a solid of its own, since shells may overlap and booleans take none that do.
// A shell that is inside out is a cavity of the smallest one that holds it. If none does, it fills its space like any other.
func Shells(m geometry.Mesh, budget *geometry.Budget) (parts []*Solid) {
	shells, tree := shellsOf(m.Shells(), budget)
	cavities, isCavity := map[int][]geometry.Mesh{}, make([]bool, len(shells))
	for i := range shells {
		holder := -1
		tree.Search(budget, func(b *box) bool { return shells[i].isInsideOut && b.Meets(&shells[i].solid.Bounds) }, func(k int) {
			if !shells[k].isInsideOut && shells[k].solid.IsClosed && (holder < 0 || shells[k].volume < shells[holder].volume) {
				if isHeld, _, _ := shells[i].meet(&shells[k], budget); isHeld {
					holder = k
				}
			}
		})
		isCavity[i] = holder >= 0
		if isCavity[i] {
			cavities[holder] = append(cavities[holder], shells[i].mesh)
		}
	}
	for i, s := range shells {
		if cavities[i] != nil {
			var hollow geometry.Mesh
			for _, skin := range append(cavities[i], s.mesh) {
				hollow.Append(skin)
			}
			s.solid = New(hollow, budget)
		}
		if !isCavity[i] {
			parts = append(parts, s.solid)
		}
	}
	return parts
}

// IsTangled reports whether a closed mesh is inside out, or has shells that overlap or lie flush. A cavity is fine.
func IsTangled(m geometry.Mesh, budget *geometry.Budget) (isTangled bool) {
	meshes := m.Shells()
	if len(meshes) < 2 {
		return m.Volume() < 0
	}
	shells, tree := shellsOf(meshes, budget)
	for i := range shells {
		s, isHeld := &shells[i], false
		near := s.solid.Bounds.Grown(s.solid.tolerance)
		tree.Search(budget, near.Meets, func(k int) {
			if k != i && !isTangled && s.volume <= shells[k].volume { // each pair is tried from its smaller shell
				isCavity, isFlush, overlaps := s.meet(&shells[k], budget)
				isHeld, isTangled = isHeld || isCavity, isFlush || overlaps && !isCavity
			}
		})
		isTangled = isTangled || s.isInsideOut && !isHeld
	}
	return isTangled
}
