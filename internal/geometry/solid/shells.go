package solid

import (
	"slices"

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
		holder := holderOf(i, shells, tree, budget)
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
	if isApart, isInsideOut := surveyShells(m, budget); isApart {
		return isInsideOut
	}
	shells, tree := shellsOf(m.Shells(), budget)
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

// surveyShells reports whether the boxes of a mesh's shells keep clear of each other, and whether some shell has a negative volume.
// That settles most questions about the shells at a small part of the cost of building them.
func surveyShells(m geometry.Mesh, budget *geometry.Budget) (areApart, hasNegative bool) {
	shellOf, count := m.ShellNumbers()
	boxes, volumes, origins := slices.Repeat([]box{geometry.BoxOf()}, count), make([]float64, count), make([]vec, count)
	budget.Spend(8 * len(m.Faces))
	for i := range m.Faces {
		f, shell := &m.Faces[i], shellOf[i]
		if boxes[shell].IsEmpty() {
			origins[shell] = m.Vertices[f.Corners[0]]
		}
		volumes[shell] += m.AreaVector(f).Dot(m.Middle(f).Sub(origins[shell]))
		for _, v := range f.Corners {
			boxes[shell].Add(m.Vertices[v])
		}
	}
	tree, areApart := geometry.NewTree(boxes), true
	for i := 0; i < count && areApart; i++ {
		near := boxes[i].Grown(relativeTolerance * boxes[i].Reach())
		tree.Search(budget, near.Meets, func(k int) { areApart = areApart && k == i })
	}
	return areApart, slices.ContainsFunc(volumes, func(volume float64) bool { return volume < 0 })
}

// InsideOut returns the closed shells of a mesh whose faces point inwards, and that are no cavity of another.
func InsideOut(m geometry.Mesh, budget *geometry.Budget) (found []geometry.Mesh) {
	if !HasInwardShell(m, budget) {
		return nil
	}
	shells, tree := shellsOf(m.Shells(), budget)
	for i, s := range shells {
		size := s.solid.Bounds.Size().Len()
		if s.isInsideOut && s.volume > relativeTolerance*size*size*size && holderOf(i, shells, tree, budget) < 0 {
			found = append(found, s.mesh)
		}
	}
	return found
}

// holderOf returns the smallest shell of which one is a cavity, or -1.
func holderOf(i int, shells []shell, tree *geometry.Tree, budget *geometry.Budget) int {
	holder := -1
	tree.Search(budget, func(b *box) bool { return shells[i].isInsideOut && b.Meets(&shells[i].solid.Bounds) }, func(k int) {
		if !shells[k].isInsideOut && shells[k].solid.IsClosed && (holder < 0 || shells[k].volume < shells[holder].volume) {
			if isHeld, _, _ := shells[i].meet(&shells[k], budget); isHeld {
				holder = k
			}
		}
	})
	return holder
}

// HasInwardShell reports whether some shell of a closed mesh has a negative volume, as a cavity has too.
func HasInwardShell(m geometry.Mesh, budget *geometry.Budget) bool {
	_, hasNegative := surveyShells(m, budget)
	return hasNegative
}
