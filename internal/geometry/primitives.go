package geometry

import "math"

// Cuboid returns the mesh of a box.
func Cuboid(b Box) Mesh {
	m := Mesh{Vertices: make([]Vec, 8), Faces: []Face{
		{Corners: []int{0, 1, 3, 2}}, {Corners: []int{2, 3, 7, 6}}, {Corners: []int{6, 7, 5, 4}},
		{Corners: []int{4, 5, 1, 0}}, {Corners: []int{2, 6, 4, 0}}, {Corners: []int{7, 3, 1, 5}},
	}}
	ends := [2]Vec{b.Min, b.Max}
	for i := range m.Vertices {
		m.Vertices[i] = Vec{ends[i/4][0], ends[i/2%2][1], ends[i%2][2]}
	}
	return m
}

// Grid returns a square around the origin that looks up, divided into columns and rows.
func Grid(side float64, columns, rows int) (m Mesh) {
	for row := range rows + 1 {
		for column := range columns + 1 {
			if v := len(m.Vertices); row > 0 && column > 0 {
				m.Faces = append(m.Faces, Face{Corners: []int{v - columns - 2, v - columns - 1, v, v - 1}})
			}
			m.Vertices = append(m.Vertices, Vec{float64(column)/float64(columns) - 0.5, float64(row)/float64(rows) - 0.5, 0}.Mul(side))
		}
	}
	return m
}

// Cylinder returns a prism around the Z axis, centred on the origin, with one face at each end.
func Cylinder(radius, height float64, segments int) Mesh {
	l := newLathe(segments)
	bottom, top := l.ring(radius, -height/2), l.ring(radius, height/2)
	l.band(bottom, top)
	l.Faces = append(l.Faces, Face{Corners: top}.Flipped(), Face{Corners: bottom})
	return l.Mesh
}

// Cone is Cylinder with a point in the place of the top.
func Cone(radius, height float64, segments int) Mesh {
	l := newLathe(segments)
	bottom := l.ring(radius, -height/2)
	l.band(bottom, l.pole(height/2))
	l.Faces = append(l.Faces, Face{Corners: bottom})
	return l.Mesh
}

// Sphere returns a globe with some segments around it, and some bands from pole to pole.
func Sphere(radius float64, segments, bands int) Mesh {
	l := newLathe(segments)
	below := l.pole(-radius)
	for i := 1; i < bands; i++ {
		sine, cosine := sincos(i, 2*bands)
		above := l.ring(radius*sine, -radius*cosine)
		l.band(below, above)
		below = above
	}
	l.band(below, l.pole(radius))
	return l.Mesh
}

// Torus returns a ring around the Z axis. The major radius is that of the middle of its tube.
func Torus(major, minor float64, majorSegments, minorSegments int) Mesh {
	l, rings := newLathe(majorSegments), make([][]int, minorSegments)
	for i := range rings {
		sine, cosine := sincos(i, minorSegments)
		rings[i] = l.ring(major+minor*cosine, minor*sine)
	}
	for i, ring := range rings {
		l.band(ring, rings[(i+1)%len(rings)])
	}
	return l.Mesh
}

// lathe builds a mesh from rings around the Z axis. Each ring starts at +Y, and goes towards +X.
type lathe struct {
	Mesh
	circle []Vec
}

func newLathe(segments int) *lathe {
	l := &lathe{circle: make([]Vec, segments)}
	for i := range l.circle {
		l.circle[i][0], l.circle[i][1] = sincos(i, segments)
	}
	return l
}

func sincos(step, stepsInCircle int) (sine, cosine float64) {
	sine, cosine = math.Sincos(2 * math.Pi * float64(step) / float64(stepsInCircle))
	return withoutNoise(sine), withoutNoise(cosine)
}

func (l *lathe) ring(radius, z float64) []int {
	ring := make([]int, len(l.circle))
	for i, p := range l.circle {
		ring[i], l.Vertices = len(l.Vertices), append(l.Vertices, Vec{radius * p[0], radius * p[1], z})
	}
	return ring
}

// pole is a ring that has only one vertex.
func (l *lathe) pole(z float64) []int {
	l.Vertices = append(l.Vertices, Vec{0, 0, z})
	return []int{len(l.Vertices) - 1}
}

func (l *lathe) band(below, above []int) {
	for i := range l.circle {
		corners := append(make([]int, 0, 4), below[i%len(below)], above[i%len(above)])
		for _, ring := range [][]int{above, below} {
			if len(ring) > 1 {
				corners = append(corners, ring[(i+1)%len(ring)])
			}
		}
		l.Faces = append(l.Faces, Face{Corners: corners})
	}
}
