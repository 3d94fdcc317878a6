package editmesh

import (
	"slices"

	"wfc/internal/geometry"
)

// picked is the edges and faces that are selected. Within one stay in edit mode they
// need not follow from the vertices: a face's corners can be selected while it is not.
type picked struct {
	edges map[edge]bool
	faces []bool
}

func (m Mesh) selection() *picked {
	if m.picked != nil {
		return m.picked
	}
	p := &picked{edges: map[edge]bool{}, faces: make([]bool, len(m.Faces))}
	for e := range m.allEdges {
		if m.selected[e[0]] && m.selected[e[1]] {
			p.edges[e] = true
		}
	}
	for i, f := range m.Faces {
		p.faces[i] = !slices.ContainsFunc(f.Corners, func(v int) bool { return !m.selected[v] })
	}
	return p
}

// Closed returns the mesh as leaving edit mode does, which keeps only the selection of vertices.
func (m Mesh) Closed() Mesh {
	m.picked = nil
	return m
}

// WithAll returns the mesh with everything selected, or nothing.
func (m Mesh) WithAll(isSelected bool) Mesh {
	m.selected, m.picked = slices.Repeat([]bool{isSelected}, len(m.Vertices)), nil
	return m
}

// IsAllSelected reports whether every vertex is selected.
func (m Mesh) IsAllSelected() bool { return !slices.Contains(m.selected, false) }

// deselected returns a mesh on which a selection can be built, element by element.
func (m Mesh) deselected() Mesh {
	m.selected, m.picked = make([]bool, len(m.Vertices)), &picked{edges: map[edge]bool{}, faces: make([]bool, len(m.Faces))}
	return m
}

func (m *Mesh) selectEdge(a, b int) {
	m.selected[a], m.selected[b], m.picked.edges[geometry.EdgeOf(a, b)] = true, true, true
}

func (m *Mesh) selectFace(i int) {
	m.picked.faces[i] = true
	for from, to := range m.Faces[i].Sides() {
		m.selectEdge(from, to)
	}
}

// SelectedPoints returns the places of the selected vertices.
func (m Mesh) SelectedPoints() (points []geometry.Vec) {
	for v, at := range m.Vertices {
		if m.selected[v] {
			points = append(points, at)
		}
	}
	return points
}

// HasSelectedFaces reports whether any face is selected.
func (m Mesh) HasSelectedFaces() bool { return slices.Contains(m.selection().faces, true) }

// Element is what a selection tests.
type Element uint8

// The elements. An edge is tested at its middle, and a face at the mean of its corners.
const (
	Vertex Element = iota
	Edge
	Face
)

// Slab is the space from Low to High along an axis, with both ends.
type Slab struct {
	Axis      int
	Low, High float64
}

// holds tests the mean of some vertices. It works in float32 as Blender does, in which 0.1 is above 0.1.
func (s Slab) holds(m *Mesh, vertices ...int) bool {
	var sum float32
	for _, v := range vertices {
		sum += float32(m.Vertices[v][s.Axis])
	}
	mean := float64(sum * (1 / float32(len(vertices))))
	return s.Low <= mean && mean <= s.High
}

// SelectedWithin returns the mesh with the elements in a slab as its selection.
// isSure is false if that depends on how Blender has divided a face of a boolean.
func (m Mesh) SelectedWithin(s Slab, element Element) (result Mesh, isSure bool) {
	m = m.deselected()
	switch element {
	case Vertex:
		for v := range m.Vertices {
			m.selected[v] = s.holds(&m, v)
		}
		return m, true
	case Edge:
		for e := range m.allEdges {
			if s.holds(&m, e[0], e[1]) {
				m.selectEdge(e[0], e[1])
			}
		}
	case Face:
		for i, f := range m.Faces {
			if s.holds(&m, f.Corners...) {
				m.selectFace(i)
			}
		}
	}
	return m, !slices.ContainsFunc(m.Faces, func(f geometry.Face) bool { return f.IsArbitrary && s.cutsThrough(m.Points(&f)) })
}

// IsBorderline reports whether other elements could be in a slab if the vertices were off by some distance.
func (m Mesh) IsBorderline(s Slab, element Element, off float64) bool {
	if off == 0 {
		return false
	}
	fewest, _ := m.SelectedWithin(Slab{s.Axis, s.Low + off, s.High - off}, element)
	most, _ := m.SelectedWithin(Slab{s.Axis, s.Low - off, s.High + off}, element)
	return !slices.Equal(fewest.selected, most.selected)
}

// cutsThrough reports whether a slab holds some, but not all, of the zone where the middle of a part of a face can be.
func (s Slab) cutsThrough(corners []vec) bool {
	box := geometry.BoxOf(corners...)
	margin := box.Size()[s.Axis] / 8
	low, high := box.Min[s.Axis]+margin, box.Max[s.Axis]-margin
	return s.Low <= high && low <= s.High && (s.Low > low || s.High < high)
}

// SplitsArbitraryFace reports whether the selected vertices span a part of a boolean's face, which in Blender may be a face of its own.
func (m Mesh) SplitsArbitraryFace() bool {
	if m.picked != nil {
		return false
	}
	return slices.ContainsFunc(m.Faces, func(f geometry.Face) bool {
		part := geometry.Face{Corners: slices.DeleteFunc(slices.Clone(f.Corners), func(v int) bool { return !m.selected[v] })}
		if !f.IsArbitrary || len(part.Corners) < 3 || len(part.Corners) == len(f.Corners) {
			return false
		}
		// The outline of a hole goes around the other way, and spans no part of the face.
		whole := m.AreaVector(&f)
		return m.AreaVector(&part).Dot(whole) > 1e-9*whole.Dot(whole)
	})
}

// Moved returns the mesh with its selected vertices transformed.
// isSure is false if that bends a face of a boolean, whose shape then depends on how Blender has divided it.
func (m Mesh) Moved(by geometry.Matrix) (result Mesh, isSure bool) {
	m.Vertices = slices.Clone(m.Vertices)
	for v, at := range m.Vertices {
		if m.selected[v] {
			m.Vertices[v] = geometry.Apply(&by, at)
		}
	}
	return m, !slices.ContainsFunc(m.Faces, func(f geometry.Face) bool { return f.IsArbitrary && m.IsBent(&f) })
}
