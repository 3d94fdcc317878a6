package geometry

import (
	"math"
	"slices"
)

// Bounds returns the box around all the vertices.
func (m Mesh) Bounds() Box { return BoxOf(m.Vertices...) }

// AreaVector returns a face's normal, at the length of its area. For a bent face that is the area of its largest shadow.
func (m Mesh) AreaVector(f *Face) (sum Vec) {
	first := m.Vertices[f.Corners[0]]
	for i := 2; i < len(f.Corners); i++ {
		sum = sum.Add(m.Vertices[f.Corners[i-1]].Sub(first).Cross(m.Vertices[f.Corners[i]].Sub(first)))
	}
	return sum.Mul(0.5)
}

// Normal returns the direction that a face looks in, or zero if it has no area.
func (m Mesh) Normal(f *Face) Vec { return Unit(m.AreaVector(f)) }

// Normals returns the normal of each face. A face may have thousands of corners, so work on corners looks it up here.
func (m Mesh) Normals() []Vec {
	normals := make([]Vec, len(m.Faces))
	for i := range m.Faces {
		normals[i] = m.Normal(&m.Faces[i])
	}
	return normals
}

// Middle returns the mean of a face's corners.
func (m Mesh) Middle(f *Face) (sum Vec) {
	for _, v := range f.Corners {
		sum = sum.Add(m.Vertices[v])
	}
	return sum.Mul(1 / float64(len(f.Corners)))
}

// CornerAngle returns the smaller angle between the two sides at a face's corner.
func (m Mesh) CornerAngle(f *Face, corner int) float64 {
	tip := m.Vertices[f.Corners[corner]]
	return Angle(m.Vertices[f.Corner(corner-1)].Sub(tip), m.Vertices[f.Corner(corner+1)].Sub(tip))
}

// Area returns the area of all faces.
func (m Mesh) Area() (sum float64) {
	for i := range m.Faces {
		sum += m.AreaVector(&m.Faces[i]).Len()
	}
	return sum
}

// Volume returns what a closed mesh holds. Shells that overlap count twice, and one that is inside out subtracts.
func (m Mesh) Volume() (sum float64) {
	for i := range m.Faces {
		// Measuring from a vertex keeps the digits of a small mesh that is far from the origin.
		sum += m.AreaVector(&m.Faces[i]).Dot(m.Middle(&m.Faces[i]).Sub(m.Vertices[0]))
	}
	return sum / 3
}

// Mean returns the mean of some points, or the origin for none.
func Mean(points []Vec) (sum Vec) {
	for _, p := range points {
		sum = sum.Add(p)
	}
	return sum.Mul(1 / float64(max(len(points), 1)))
}

// CenterOfArea returns the point on which the surface would balance. It is not defined if that depends on how a bent face is divided.
func (m Mesh) CenterOfArea() (center Vec, isDefined bool) {
	center, _, isDefined = m.centroid(func(normal, a, b, c Vec) (float64, Vec) {
		doubled := b.Sub(a).Cross(c.Sub(a))
		return math.Copysign(doubled.Len(), doubled.Dot(normal)), a.Add(b).Add(c).Mul(1.0 / 3)
	})
	return center, isDefined
}

// CenterOfVolume is the same for the solid. Nor is it defined if its shells cancel, or if its faces do not enclose it.
func (m Mesh) CenterOfVolume() (center Vec, isDefined bool) {
	center, weight, isDefined := m.centroid(func(_, a, b, c Vec) (float64, Vec) { return a.Dot(b.Cross(c)), a.Add(b).Add(c).Mul(1.0 / 4) })
	return center, isDefined && (weight == 0 || m.IsOriented())
}

// centroid weighs the triangles that fan out from each face's first corner. Their corners
// are measured from the mean of the vertices, which is also the answer if they weigh nothing.
func (m Mesh) centroid(weigh func(normal, a, b, c Vec) (weight float64, at Vec)) (center Vec, total float64, isDefined bool) {
	mean, sum, absolute, isFlat := Mean(m.Vertices), Vec{}, 0.0, true
	for _, f := range m.Faces {
		normal, points := m.Normal(&f), m.Points(&f)
		for i := 2; i < len(points); i++ {
			weight, at := weigh(normal, points[0].Sub(mean), points[i-1].Sub(mean), points[i].Sub(mean))
			sum, total, absolute = sum.Add(at.Mul(weight)), total+weight, absolute+math.Abs(weight)
		}
		isFlat = isFlat && !m.IsBent(&f)
	}
	if math.Abs(total) <= 1e-6*absolute {
		return mean, 0, absolute == 0
	}
	return mean.Add(sum.Mul(1 / total)), total, isFlat
}

// IsBent reports whether the corners of a face are out of one plane, by more than rounding explains.
func (m Mesh) IsBent(f *Face) bool {
	area, first := m.AreaVector(f), m.Vertices[f.Corners[0]]
	normal, tolerance := Unit(area), 1e-6*math.Sqrt(area.Len())
	return slices.ContainsFunc(f.Corners, func(v int) bool { return math.Abs(m.Vertices[v].Sub(first).Dot(normal)) > tolerance })
}

// BendNear returns how far the corners of a bent face in some region are from one plane, at most. It is 0 if all there are flat.
func (m Mesh) BendNear(region *Box) (most float64) {
	for i := range m.Faces {
		f := &m.Faces[i]
		if bounds := BoxOf(m.Points(f)...); len(f.Corners) > 3 && bounds.Meets(region) && m.IsBent(f) {
			normal, heights := m.Normal(f), BoxOf()
			for _, v := range f.Corners {
				heights.Add(Vec{normal.Dot(m.Vertices[v])})
			}
			most = max(most, heights.Size()[0])
		}
	}
	return most
}

// VertexNormals returns for each vertex the mean direction of its faces, each weighted by its angle there.
func (m Mesh) VertexNormals() []Vec {
	normals := make([]Vec, len(m.Vertices))
	for i := range m.Faces {
		f := &m.Faces[i]
		normal := m.Normal(f)
		for corner, v := range f.Corners {
			normals[v] = normals[v].Add(normal.Mul(m.CornerAngle(f, corner)))
		}
	}
	for v, sum := range normals {
		normals[v] = Unit(sum)
	}
	return normals
}
