package editmesh

import (
	"math"
	"slices"

	"wfc/internal/geometry"
)

// Inset returns the mesh with the border of its selected faces moved in by a thickness, and a quad on
// each border edge. The faces then move by a depth along their normals, and are the new selection.
// isSure is false if more than two faces meet at an edge of theirs, or some face has no area, where Blender has rules of its own.
func (m Mesh) Inset(thickness, depth float64) (result Mesh, isSure bool) {
	in := inset{from: m, isPicked: m.selection().faces, to: m.Copy().deselected(), faceNormals: m.Normals(), normals: map[int]vec{}}
	in.to.Vertices, in.to.Faces = slices.Clone(m.Vertices), slices.Clone(m.Faces)
	isSure = in.findBorder() && !slices.Contains(in.faceNormals, vec{})
	in.detach(thickness)
	for _, side := range in.border {
		inner := &in.to.Faces[side.Face]
		corners := []int{side.From, side.To, inner.Corner(side.Corner + 1), inner.Corner(side.Corner)}
		in.to.Faces = append(in.to.Faces, geometry.Face{Corners: corners, Material: inner.Material})
		in.to.picked.faces = append(in.to.picked.faces, false)
	}
	for i, isPicked := range in.isPicked {
		if isPicked {
			in.to.selectFace(i)
		}
	}
	if depth != 0 {
		in.raise(depth)
	}
	return in.to, isSure
}

type inset struct {
	from, to    Mesh
	isPicked    []bool
	faceNormals []vec
	border      []geometry.Side
	// A fan is the corners of selected faces that reach each other around a vertex without crossing
	// the border. Where two areas touch at a vertex, it has two fans, which move apart.
	fans        geometry.Groups
	firstCorner []int       // the number of each face's first corner among all corners
	normals     map[int]vec // for each new vertex, the sum of the normals of the faces at its border edges
}

func (in *inset) corner(face, corner int) int {
	return in.firstCorner[face] + corner%len(in.from.Faces[face].Corners)
}

// cornerAt returns the corner at one end of a side.
func (in *inset) cornerAt(side geometry.Side, vertex int) int {
	if vertex == side.From {
		return in.corner(side.Face, side.Corner)
	}
	return in.corner(side.Face, side.Corner+1)
}

func (in *inset) findBorder() (isManifold bool) {
	corners := 0
	for _, f := range in.from.Faces {
		in.firstCorner, corners = append(in.firstCorner, corners), corners+len(f.Corners)
	}
	in.fans, isManifold = geometry.NewGroups(corners), true
	for e, sides := range in.from.Edges() {
		inside := slices.DeleteFunc(slices.Clone(sides), func(side geometry.Side) bool { return !in.isPicked[side.Face] })
		if len(inside) == 1 {
			in.border = append(in.border, inside[0])
		}
		for _, side := range inside {
			for _, v := range e {
				in.fans.Join(in.cornerAt(inside[0], v), in.cornerAt(side, v))
			}
		}
		isManifold = isManifold && (len(inside) == 0 || len(sides) <= 2) && !isFolded(inside, in.faceNormals)
	}
	return isManifold
}

// isFolded reports whether the two faces at an edge lie back to back, so that the normals of its vertices are a matter of rounding.
func isFolded(sides []geometry.Side, normals []vec) bool {
	return len(sides) == 2 && normals[sides[0].Face].Dot(normals[sides[1].Face]) < -0.9999
}

// detach gives each fan on the border a vertex of its own, as far in as keeps both its edges at the thickness.
func (in *inset) detach(thickness float64) {
	vertices, inwards := map[int]int{}, map[int][]vec{}
	for _, side := range in.border {
		normal := in.faceNormals[side.Face]
		inward := geometry.Unit(normal.Cross(in.from.Vertices[side.To].Sub(in.from.Vertices[side.From])))
		for _, old := range []int{side.From, side.To} {
			fan := in.fans.Find(in.cornerAt(side, old))
			if _, isKnown := vertices[fan]; !isKnown {
				vertices[fan] = in.to.addVertex(in.from.Vertices[old])
			}
			v := vertices[fan]
			inwards[v], in.normals[v] = append(inwards[v], inward), in.normals[v].Add(normal)
		}
	}
	for v, directions := range inwards {
		middle := geometry.Unit(geometry.Mean(directions))
		in.to.Vertices[v] = in.to.Vertices[v].Add(middle.Mul(thickness * secant(middle, directions[0])))
	}
	for i := range in.to.Faces {
		if f := &in.to.Faces[i]; in.isPicked[i] {
			f.Corners = slices.Clone(f.Corners)
			for corner := range f.Corners {
				if v, isOnBorder := vertices[in.fans.Find(in.corner(i, corner))]; isOnBorder {
					f.Corners[corner] = v
				}
			}
		}
	}
}

// raise moves the selected vertices along their normals. A new quad counts with the normal of the face that it borders.
func (in *inset) raise(depth float64) {
	normals := append(in.from.VertexNormals(), make([]vec, len(in.normals))...)
	for v, sum := range in.normals {
		normals[v] = geometry.Unit(sum)
	}
	for _, side := range in.border {
		in.faceNormals = append(in.faceNormals, in.faceNormals[side.Face])
	}
	factors := evenFactors(in.to.Mesh, normals, in.faceNormals, cornerWeight)
	for v, isSelected := range in.to.selected {
		if isSelected {
			in.to.Vertices[v] = in.to.Vertices[v].Add(normals[v].Mul(depth * factors[v]))
		}
	}
}

// evenFactors returns how far each vertex must go along its normal for its faces to move by 1, in a weighted mean.
func evenFactors(m geometry.Mesh, normals, faceNormals []vec, weigh func(geometry.Mesh, *geometry.Face, int) float64) []float64 {
	factors, angles := make([]float64, len(m.Vertices)), make([]float64, len(m.Vertices))
	for i, normal := range faceNormals {
		for corner, v := range m.Faces[i].Corners {
			angle := weigh(m, &m.Faces[i], corner)
			factors[v], angles[v] = factors[v]+angle*secant(normals[v], normal), angles[v]+angle
		}
	}
	for v, angle := range angles {
		factors[v] /= angle
		if angle == 0 {
			factors[v] = 1
		}
	}
	return factors
}

// cornerWeight is the angle at a corner. Blender's formula gives 60 degrees where a side has no length.
func cornerWeight(m geometry.Mesh, f *geometry.Face, corner int) float64 {
	if tip := m.Vertices[f.Corners[corner]]; tip == m.Vertices[f.Corner(corner-1)] || tip == m.Vertices[f.Corner(corner+1)] {
		return math.Pi / 3
	}
	return m.CornerAngle(f, corner)
}

// secant returns how far one must go in one direction to advance by 1 in another, or 1 if they are at right angles.
func secant(a, b vec) float64 {
	if cosine := math.Abs(a.Dot(b)); cosine > 1e-8 {
		return 1 / cosine
	}
	return 1
}
