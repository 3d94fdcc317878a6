// Package editmesh does to one mesh what Blender's edit mode and modifiers do.
// It knows no calls and no objects: all is in the mesh's own space.
package editmesh

import (
	"slices"

	"wfc/internal/geometry"
)

type (
	vec  = geometry.Vec
	edge = geometry.Edge
)

// Mesh is a mesh with a selection. Operations return a new one and share what they leave alone.
// Only Append writes in place, past the ends of the slices, so a second owner takes a Copy.
type Mesh struct {
	geometry.Mesh
	wires    []edge // the edges that no face has
	selected []bool // for each vertex
	// picked is nil if the selected edges and faces are those whose vertices all are.
	picked *picked
}

// New returns a mesh that is wholly selected, as a new primitive is.
func New(m geometry.Mesh) Mesh {
	return Mesh{Mesh: m}.WithAll(true).Copy()
}

// Size is the measure of a mesh that limits apply to.
func (m Mesh) Size() int { return max(len(m.Faces), len(m.Vertices)) }

// Copy returns the mesh for a second owner.
func (m Mesh) Copy() Mesh {
	m.Vertices, m.Faces = slices.Clip(m.Vertices), slices.Clip(m.Faces)
	m.wires, m.selected = slices.Clip(m.wires), slices.Clip(m.selected)
	return m
}

// Append adds another mesh, with its selection. It welds nothing.
func (m *Mesh) Append(other Mesh) {
	first := len(m.Vertices)
	m.Mesh.Append(other.Mesh)
	for _, wire := range other.wires {
		m.wires = append(m.wires, edge{first + wire[0], first + wire[1]})
	}
	m.selected, m.picked = append(m.selected, other.selected...), nil
}

// Transformed returns the mesh with each vertex moved. A mirror turns it inside out.
func (m Mesh) Transformed(by geometry.Matrix) Mesh {
	m.Mesh = m.Mesh.Transformed(by)
	return m
}

// Painted returns the mesh with the material slots that a function gives to its faces.
func (m Mesh) Painted(slot func(old int32, isSelected bool) int32) Mesh {
	isSelected := m.selection().faces
	m.Faces = slices.Clone(m.Faces)
	for i := range m.Faces {
		m.Faces[i].Material = slot(m.Faces[i].Material, isSelected[i])
	}
	return m
}

// addVertex appends a selected vertex to a mesh that is being built.
func (m *Mesh) addVertex(at vec) int {
	m.Vertices, m.selected = append(m.Vertices, at), append(m.selected, true)
	return len(m.Vertices) - 1
}

// withoutOrphans drops the vertices that an operation has left without an edge. Those that had none before stay.
func (m Mesh) withoutOrphans(before Mesh) Mesh {
	had, has := before.connected(), m.connected()
	numbers := make([]int, len(m.Vertices))
	kept := Mesh{picked: &picked{edges: map[edge]bool{}, faces: m.picked.faces}}
	for v, at := range m.Vertices {
		if has[v] || v >= len(had) || !had[v] {
			numbers[v] = kept.addVertex(at)
			kept.selected[numbers[v]] = m.selected[v]
		}
	}
	if len(kept.Vertices) == len(m.Vertices) {
		return m
	}
	for _, f := range m.Faces {
		kept.Faces = append(kept.Faces, f.Renumbered(func(v int) int { return numbers[v] }))
	}
	for _, wire := range m.wires {
		kept.wires = append(kept.wires, edge{numbers[wire[0]], numbers[wire[1]]})
	}
	for e := range m.picked.edges {
		kept.picked.edges[edge{numbers[e[0]], numbers[e[1]]}] = true
	}
	return kept
}

// connected says of each vertex whether it has an edge.
func (m Mesh) connected() []bool {
	has := make([]bool, len(m.Vertices))
	for e := range m.allEdges {
		has[e[0]], has[e[1]] = true, true
	}
	return has
}

// allEdges yields each wire, and each edge once for each face that has it.
func (m Mesh) allEdges(yield func(edge) bool) {
	for i := range m.Faces {
		for from, to := range m.Faces[i].Sides() {
			if !yield(geometry.EdgeOf(from, to)) {
				return
			}
		}
	}
	slices.Values(m.wires)(yield)
}
