package editmesh

import (
	"math"
	"slices"

	"wfc/internal/geometry"
)

// Smoothed returns the mesh after some levels of Catmull-Clark subdivision, with its vertices on the surface that more and more
// levels would lead to. Nothing can be said of it unless exactly two faces meet at each edge, and all are Blender's own.
func (m Mesh) Smoothed(levels int) (Mesh, Fit) {
	if !m.isManifold() {
		return m, Fit{Within: math.Inf(1), IsRough: true}
	}
	fine := m.Mesh
	for range levels {
		fine = subdivided(fine)
	}
	return New(onLimitSurface(fine)), Fit{Within: m.smoothingBound()}
}

func (m Mesh) isManifold() bool {
	for _, sides := range m.Edges() {
		if len(sides) != 2 || sides[0].From != sides[1].To || m.Faces[sides[0].Face].IsArbitrary || m.Faces[sides[1].Face].IsArbitrary {
			return false
		}
	}
	return len(m.wires) == 0 && len(m.Faces) > 0 && len(m.Compact().Vertices) == len(m.Vertices)
}

// smoothingBound is measured. Blender is exact where four quads meet. Elsewhere it stops after three levels, and fits patches to the rest.
func (m Mesh) smoothingBound() (bound float64) {
	valences := make([]int, len(m.Vertices))
	for _, f := range m.Faces {
		for _, v := range f.Corners {
			valences[v]++
		}
	}
	for i := range m.Faces {
		f := &m.Faces[i]
		most := len(f.Corners)
		for _, v := range f.Corners {
			most = max(most, valences[v])
		}
		share := 0.0004
		if most > 5 {
			share = 0.008
		}
		box := geometry.BoxOf(m.Points(f)...)
		bound = max(bound, share*box.Size().Len())
	}
	return bound
}

// subdivided does one level. The old vertices come first, then one for each face, and then one for each edge.
func subdivided(m geometry.Mesh) geometry.Mesh {
	count := len(m.Vertices)
	fine := geometry.Mesh{Vertices: make([]vec, count, 4*count)}
	valences, firstSide := make([]float64, count), make([]int, len(m.Faces)+1)
	for i := range m.Faces {
		middle := m.Middle(&m.Faces[i])
		fine.Vertices, firstSide[i+1] = append(fine.Vertices, middle), firstSide[i]+len(m.Faces[i].Corners)
		for from, to := range m.Faces[i].Sides() {
			fine.Vertices[from] = fine.Vertices[from].Add(middle).Add(m.Vertices[to])
			valences[from]++
		}
	}
	for v, n := range valences {
		fine.Vertices[v] = m.Vertices[v].Mul((n - 2) / n).Add(fine.Vertices[v].Mul(1 / (n * n)))
	}
	onSide := make([]int, firstSide[len(m.Faces)])
	for e, sides := range m.Edges() {
		sum := m.Vertices[e[0]].Add(m.Vertices[e[1]])
		for _, side := range sides {
			sum, onSide[firstSide[side.Face]+side.Corner] = sum.Add(fine.Vertices[count+side.Face]), len(fine.Vertices)
		}
		fine.Vertices = append(fine.Vertices, sum.Mul(0.25))
	}
	for i := range m.Faces {
		f, sides := &m.Faces[i], onSide[firstSide[i]:firstSide[i+1]]
		for k, v := range f.Corners {
			corners := []int{v, sides[k], count + i, sides[(k+len(sides)-1)%len(sides)]}
			if len(sides) == 4 { // the parts of a quad all start at the same side, which decides along which diagonal they bend
				corners = slices.Concat(corners[4-k:], corners[:4-k])
			}
			fine.Faces = append(fine.Faces, f.With(corners...))
		}
	}
	return fine
}

// onLimitSurface moves each vertex of a mesh of quads to where it would end up.
func onLimitSurface(m geometry.Mesh) geometry.Mesh {
	sums, valences := make([]vec, len(m.Vertices)), make([]float64, len(m.Vertices))
	for i := range m.Faces {
		f := &m.Faces[i]
		for k, v := range f.Corners {
			sums[v] = sums[v].Add(m.Vertices[f.Corner(k+1)].Mul(4)).Add(m.Vertices[f.Corner(k+2)])
			valences[v]++
		}
	}
	for v, n := range valences {
		sums[v] = sums[v].Add(m.Vertices[v].Mul(n * n)).Mul(1 / (n * (n + 5)))
	}
	return geometry.Mesh{Vertices: sums, Faces: m.Faces}
}
