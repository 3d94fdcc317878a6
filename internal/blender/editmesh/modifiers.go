package editmesh

import (
	"math"
	"slices"

	"wfc/internal/geometry"
)

// Repeated returns some copies of the mesh, each a step from the last.
func (m Mesh) Repeated(count int, step vec) (row Mesh) {
	for i := 0; i < count && len(m.Vertices) > 0; i++ {
		row.Append(m.Transformed(geometry.Translation(step.Mul(float64(i)))))
	}
	return row
}

// Mirrored returns the mesh with its image along an axis. A vertex that is less than
// the threshold from its image is welded to it, and a face of such vertices stays single.
// isSure is false if a wide threshold pulls a vertex in from afar, where the versions of Blender differ in the faces that they drop.
func (m Mesh) Mirrored(axis int, threshold float64) (both Mesh, isSure bool) {
	both, isSure = m.Copy().Closed(), true
	both.Vertices = slices.Clone(m.Vertices)
	images := make([]int, len(m.Vertices))
	for v, at := range m.Vertices {
		if 2*math.Abs(at[axis]) < threshold {
			const harmless = 0.001 // the default threshold
			both.Vertices[v][axis], images[v], isSure = 0, v, isSure && 2*math.Abs(at[axis]) < harmless
			continue
		}
		at[axis] = -at[axis]
		images[v] = both.addVertex(at)
		both.selected[images[v]] = m.selected[v]
	}
	for _, f := range m.Faces {
		if image := f.Renumbered(func(v int) int { return images[v] }); !slices.Equal(image.Corners, f.Corners) {
			both.Faces = append(both.Faces, image.Flipped())
		}
	}
	for _, wire := range m.wires {
		if image := geometry.EdgeOf(images[wire[0]], images[wire[1]]); image != wire {
			both.wires = append(both.wires, image)
		}
	}
	return both, isSure
}

// Wall says how Solidified thickens a surface.
type Wall struct {
	// Outer and Inner are how far the two skins are along the vertex normals.
	Outer, Inner float64
	// IsEven makes them go farther at a corner, so that the faces move by those distances.
	IsEven bool
	HasRim bool
}

// Solidified returns the two skins of a wall, and the rim that joins their borders.
// isSure is false if the normals depend on how Blender has divided a face of a boolean, or on a face without an area,
// or if the mesh is not manifold.
func (m Mesh) Solidified(wall Wall) (skins Mesh, isSure bool) {
	normals := m.VertexNormals()
	for v, normal := range normals {
		if normal == (vec{}) { // Blender then takes the way from the origin
			normals[v] = geometry.Unit(m.Vertices[v])
		}
	}
	if wall.IsEven {
		// Unlike an inset, the modifier weighs each face by how far its outline turns at the vertex.
		turn := func(m geometry.Mesh, f *geometry.Face, corner int) float64 { return math.Pi - m.CornerAngle(f, corner) }
		for v, factor := range evenFactors(m.Mesh, normals, m.Normals(), turn) {
			normals[v] = normals[v].Mul(factor)
		}
	}
	inner, count := m, len(m.Vertices)
	inner.Mesh = m.Flipped()
	skins.Append(m)
	skins.Append(inner)
	for v, at := range m.Vertices {
		skins.Vertices[v], skins.Vertices[count+v] = at.Add(normals[v].Mul(wall.Outer)), at.Add(normals[v].Mul(wall.Inner))
	}
	isSure = true
	faceNormals := m.Normals()
	for _, sides := range m.Edges() {
		isSure = isSure && (len(sides) == 1 || len(sides) == 2 && sides[0].From == sides[1].To && !isFolded(sides, faceNormals))
		if side := sides[0]; len(sides) == 1 && wall.HasRim {
			corners := []int{side.To, side.From, count + side.From, count + side.To}
			skins.Faces = append(skins.Faces, geometry.Face{Corners: corners, Material: m.Faces[side.Face].Material})
		}
	}
	return skins, isSure && !slices.ContainsFunc(m.Faces, func(f geometry.Face) bool { return f.IsArbitrary || m.Normal(&f) == vec{} })
}
