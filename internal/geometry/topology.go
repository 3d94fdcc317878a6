package geometry

import (
	"iter"
	"slices"
)

// Edge is two vertices, the lower number first.
type Edge [2]int

// EdgeOf returns the edge between two vertices.
func EdgeOf(a, b int) Edge { return Edge{min(a, b), max(a, b)} }

// Side is one face's use of an edge.
type Side struct {
	From, To int
	// Face has From as its corner at this position.
	Face, Corner int
}

// Edges yields each edge of the faces once, in order, with the sides that lie on it.
func (m Mesh) Edges() iter.Seq2[Edge, []Side] {
	return func(yield func(Edge, []Side) bool) {
		sides := m.sidesByEdge()
		for start, end := 0, 0; start < len(sides); start = end {
			edge := EdgeOf(sides[start].From, sides[start].To)
			for end < len(sides) && EdgeOf(sides[end].From, sides[end].To) == edge {
				end++
			}
			if !yield(edge, sides[start:end]) {
				return
			}
		}
	}
}

// sidesByEdge sorts all sides: by counting for the lower vertex, and then within each vertex's few.
func (m Mesh) sidesByEdge() []Side {
	ends := make([]int, len(m.Vertices)+1)
	for i := range m.Faces {
		for from, to := range m.Faces[i].Sides() {
			ends[min(from, to)+1]++
		}
	}
	for v := range m.Vertices {
		ends[v+1] += ends[v]
	}
	sides := make([]Side, ends[len(m.Vertices)])
	for i := range m.Faces {
		for corner, from := range m.Faces[i].Corners {
			to := m.Faces[i].Corner(corner + 1)
			sides[ends[min(from, to)]] = Side{from, to, i, corner}
			ends[min(from, to)]++
		}
	}
	start := 0
	for _, end := range ends {
		slices.SortStableFunc(sides[start:end], func(a, b Side) int { return max(a.From, a.To) - max(b.From, b.To) })
		start = end
	}
	return sides
}

// IsClosed reports whether the faces come in pairs at every edge, so that the mesh has a volume.
func (m Mesh) IsClosed() bool {
	for _, sides := range m.Edges() {
		if len(sides)%2 != 0 {
			return false
		}
	}
	return true
}

// IsOriented reports whether the mesh is closed, and its faces agree on which side is outside.
func (m Mesh) IsOriented() bool {
	for edge, sides := range m.Edges() {
		forward := 0
		for _, side := range sides {
			if side.From == edge[0] {
				forward++
			}
		}
		if 2*forward != len(sides) {
			return false
		}
	}
	return true
}

// Shells splits a mesh into the parts that share no vertex.
func (m Mesh) Shells() []Mesh {
	shellOf, count := m.ShellNumbers()
	shells := slices.Repeat([]Mesh{{Vertices: m.Vertices}}, count)
	for i, f := range m.Faces {
		shells[shellOf[i]].Faces = append(shells[shellOf[i]].Faces, f)
	}
	numbers := make([]int, len(m.Vertices))
	for i, shell := range shells {
		shells[i] = shell.compact(numbers)
	}
	return shells
}

// ShellNumbers returns for each face the position of its shell among the Shells, and how many of those there are.
func (m Mesh) ShellNumbers() (shellOf []int, count int) {
	groups := NewGroups(len(m.Vertices))
	for i := range m.Faces {
		for _, v := range m.Faces[i].Corners[1:] {
			groups.Join(m.Faces[i].Corners[0], v)
		}
	}
	shellOf, numbers := make([]int, len(m.Faces)), make([]int, len(m.Vertices))
	for i := range m.Faces {
		group := groups.Find(m.Faces[i].Corners[0])
		if numbers[group] == 0 {
			count++
			numbers[group] = count
		}
		shellOf[i] = numbers[group] - 1
	}
	return shellOf, count
}

// CrowdedEdge returns an edge at which more than two faces meet.
func (m Mesh) CrowdedEdge() (edge Edge, faces int) {
	for edge, sides := range m.Edges() {
		if len(sides) > 2 {
			return edge, len(sides)
		}
	}
	return edge, 0
}

// Groups is a union-find structure over the numbers from 0.
type Groups []int

// NewGroups returns n groups of one.
func NewGroups(n int) Groups {
	groups := make(Groups, n)
	for i := range groups {
		groups[i] = i
	}
	return groups
}

// Find returns the lowest member of i's group.
func (g Groups) Find(i int) int {
	for g[i] != i {
		g[i] = g[g[i]]
		i = g[i]
	}
	return i
}

// Join makes one group of those of a and b.
func (g Groups) Join(a, b int) {
	a, b = g.Find(a), g.Find(b)
	g[max(a, b)] = min(a, b)
}
