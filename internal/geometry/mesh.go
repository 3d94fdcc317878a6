package geometry

import (
	"iter"
	"slices"
)

// Mesh is a set of polygons over shared vertices. Meshes share their slices, so only
// the code that is building one may change it.
type Mesh struct {
	Vertices []Vec
	Faces    []Face
}

// Face is a polygon. It may be concave or bent. A hole is part of the one outline,
// which goes out to the hole and comes back along the same edge.
type Face struct {
	// Corners are vertices, anticlockwise as seen from outside.
	Corners []int
	// Material is a number that the face keeps through every operation.
	Material int32
	// Piece is another, which says from which of several joined meshes it comes. A face that an operation adds may have 0.
	Piece int32
	// IsArbitrary marks a face from a boolean that could as well be divided in another way, as one with a hole can.
	IsArbitrary bool
}

// Sides yields the vertices at the start and the end of each side.
func (f *Face) Sides() iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for i, from := range f.Corners {
			if !yield(from, f.Corner(i+1)) {
				return
			}
		}
	}
}

// Corner returns the vertex at a position, which wraps around in both directions.
func (f *Face) Corner(i int) int { return f.Corners[(i+len(f.Corners))%len(f.Corners)] }

// With returns a face of the same material and piece that has other corners.
func (f *Face) With(corners ...int) Face {
	return Face{Corners: corners, Material: f.Material, Piece: f.Piece}
}

// Renumbered returns the face over other vertices.
func (f Face) Renumbered(vertex func(old int) int) Face {
	f.Corners = slices.Clone(f.Corners)
	for i, old := range f.Corners {
		f.Corners[i] = vertex(old)
	}
	return f
}

// Flipped returns the face seen from its other side.
func (f Face) Flipped() Face {
	f.Corners = slices.Clone(f.Corners)
	slices.Reverse(f.Corners[1:])
	return f
}

// Transformed returns the mesh with each vertex moved. A mirror turns it inside out.
func (m Mesh) Transformed(by Matrix) Mesh {
	moved := make([]Vec, len(m.Vertices))
	for i, v := range m.Vertices {
		moved[i] = Apply(&by, v)
	}
	return Mesh{moved, m.Faces}
}

// Flipped returns the mesh inside out.
func (m Mesh) Flipped() Mesh {
	faces := make([]Face, len(m.Faces))
	for i, f := range m.Faces {
		faces[i] = f.Flipped()
	}
	return Mesh{m.Vertices, faces}
}

// Placed returns the mesh in the world, with its outside still out.
func (m Mesh) Placed(p Placement) Mesh {
	if p.Mirrors() {
		m = m.Flipped()
	}
	return m.Transformed(p.Matrix())
}

// Append adds another mesh to one that is being built. It welds nothing.
func (m *Mesh) Append(other Mesh) {
	first := len(m.Vertices)
	m.Vertices = append(m.Vertices, other.Vertices...)
	for _, f := range other.Faces {
		m.Faces = append(m.Faces, f.Renumbered(func(v int) int { return first + v }))
	}
}

// Compact returns the mesh without the vertices that no face uses.
func (m Mesh) Compact() Mesh { return m.compact(make([]int, len(m.Vertices))) }

// compact takes a zero for each vertex that the faces use, and leaves there its new number plus 1.
func (m Mesh) compact(numbers []int) Mesh {
	compact := Mesh{Faces: make([]Face, len(m.Faces))}
	for i, f := range m.Faces {
		compact.Faces[i] = f.Renumbered(func(old int) int {
			if numbers[old] == 0 {
				compact.Vertices = append(compact.Vertices, m.Vertices[old])
				numbers[old] = len(compact.Vertices)
			}
			return numbers[old] - 1
		})
	}
	return compact
}

// Points returns the places of a face's corners.
func (m Mesh) Points(f *Face) []Vec {
	points := make([]Vec, len(f.Corners))
	for i, v := range f.Corners {
		points[i] = m.Vertices[v]
	}
	return points
}
