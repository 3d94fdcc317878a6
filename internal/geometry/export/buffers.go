package export

import (
	"encoding/binary"
	"math"

	"wfc/internal/geometry"
)

// Buffers holds many meshes as a graphics card takes them, so that it can draw all in one call. All numbers are little-endian.
type Buffers struct {
	// Vertices has, for each, three float32 of position, the uint32 number of its object, and four bytes of sRGB colour.
	Vertices []byte
	// Triangles has three uint32 vertices for each, and Edges two.
	Triangles, Edges []byte
}

const vertexSize = 20

// Add appends an object. Without its faces, only its edges are drawn.
func (b *Buffers) Add(o Object, number int, withFaces bool, budget *geometry.Budget) {
	// A vertex has one colour, so each material that is used gets its own copy of them.
	firsts := map[int32]int{}
	first := func(material int32) int {
		if _, isThere := firsts[material]; !isThere {
			firsts[material] = len(b.Vertices) / vertexSize
			b.addVertices(o, number, material)
		}
		return firsts[material]
	}
	for i := 0; withFaces && i < len(o.Mesh.Faces); i++ {
		base := first(o.Mesh.Faces[i].Material)
		for _, t := range o.Mesh.Triangles(&o.Mesh.Faces[i], budget) {
			b.Triangles = appendIndexes(b.Triangles, base, t[:]...)
		}
	}
	for _, edge := range creases(o.Mesh) {
		b.Edges = appendIndexes(b.Edges, first(o.Mesh.Faces[0].Material), edge[:]...)
	}
}

func appendIndexes(out []byte, base int, vertices ...int) []byte {
	for _, v := range vertices {
		out = binary.LittleEndian.AppendUint32(out, uint32(base+v))
	}
	return out
}

func (b *Buffers) addVertices(o Object, number int, material int32) {
	color := geometry.Unpainted
	if o.Materials != nil {
		color = o.Materials[material].Color
	}
	channel := func(i int) byte { return byte(255*math.Pow(min(color[i], 1), 1/2.2) + 0.5) }
	tail := append(binary.LittleEndian.AppendUint32(nil, uint32(number)), channel(0), channel(1), channel(2), 255)
	for _, v := range o.Mesh.Vertices {
		for _, coordinate := range v {
			b.Vertices = binary.LittleEndian.AppendUint32(b.Vertices, math.Float32bits(float32(coordinate)))
		}
		b.Vertices = append(b.Vertices, tail...)
	}
}

// creases lists the edges at which a surface bends sharply, or ends.
func creases(m geometry.Mesh) (edges [][2]int) {
	unpaired := make(map[[2]int]geometry.Vec, 2*len(m.Faces))
	for i := range m.Faces {
		normal := m.Normal(&m.Faces[i])
		for from, to := range m.Faces[i].Sides() {
			other, isPaired := unpaired[[2]int{to, from}]
			if !isPaired {
				unpaired[[2]int{from, to}] = normal
			} else if delete(unpaired, [2]int{to, from}); normal.Dot(other) < geometry.SmoothCosine {
				edges = append(edges, [2]int{from, to})
			}
		}
	}
	for edge := range unpaired {
		edges = append(edges, edge)
	}
	return edges
}
