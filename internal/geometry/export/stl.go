// Package export writes meshes in the formats that viewers and slicers read.
package export

import (
	"encoding/binary"
	"math"

	"wfc/internal/geometry"
)

// Object is a mesh in the world, in metres and with Z up.
type Object struct {
	Name   string
	Origin geometry.Vec
	Mesh   geometry.Mesh
	// Materials has one for each material of the mesh's faces, or is nil.
	Materials []Material
}

// Material is how a surface looks. The last channel of its colour is its opacity.
type Material struct {
	Name                string
	Color               geometry.Color
	Metallic, Roughness float64
}

// STL returns a binary STL file. Each face's triangles use all its sides, so a closed mesh stays watertight.
// The result means nothing if the budget is used up.
// The format has no unit. The file's is named in its header, and is some metres long.
func STL(objects []Object, unit string, metres float64, budget *geometry.Budget) []byte {
	const headerSize = 80
	out, count := make([]byte, headerSize+4), uint32(0)
	copy(out, "wfc, in "+unit)
	for _, o := range objects {
		for i := range o.Mesh.Faces {
			for _, t := range o.Mesh.Triangles(&o.Mesh.Faces[i], budget) {
				out = appendVec(out, o.Mesh.Normal(&geometry.Face{Corners: t[:]}))
				for _, v := range t {
					out = appendVec(out, o.Mesh.Vertices[v].Mul(1/metres))
				}
				out, count = append(out, 0, 0), count+1
			}
		}
	}
	binary.LittleEndian.PutUint32(out[headerSize:], count)
	return out
}

func appendVec(out []byte, v geometry.Vec) []byte {
	for _, coordinate := range v {
		// Adding 0 turns -0 into 0, since some readers weld vertices by their bytes.
		out = binary.LittleEndian.AppendUint32(out, math.Float32bits(float32(coordinate)+0))
	}
	return out
}
