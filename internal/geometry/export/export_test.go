package export_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"math"
	"testing"

	"wfc/internal/fixture"
	"wfc/internal/geometry"
	"wfc/internal/geometry/export"
)

// brick is 1 by 2 by 3 metres, and has its origin at its lowest corner.
func brick() export.Object {
	origin := geometry.Vec{10, 20, 30}
	return export.Object{Name: `a "brick"`, Origin: origin, Mesh: geometry.Cuboid(geometry.BoxOf(origin, geometry.Vec{11, 22, 33}))}
}

func TestAnSTLFileEnclosesTheVolume(t *testing.T) {
	file := bytes.NewReader(export.STL([]export.Object{brick()}, "m", 1, nil))
	var content struct {
		Header    [80]byte
		Count     uint32
		Triangles [12]struct {
			Normal  [3]float32
			Corners [3][3]float32
			Unused  uint16
		}
	}
	fixture.Check(t, binary.Read(file, binary.LittleEndian, &content))
	volume := 0.0
	for _, triangle := range content.Triangles {
		var corners [3]geometry.Vec
		for i, c := range triangle.Corners {
			corners[i] = geometry.Vec{float64(c[0]), float64(c[1]), float64(c[2])}
		}
		volume += corners[0].Dot(corners[1].Cross(corners[2])) / 6
	}
	// Readers take a file that starts with "solid" for text.
	if content.Count != 12 || file.Len() > 0 || math.Abs(volume-6) > 1e-9 || bytes.HasPrefix(content.Header[:], []byte("solid")) {
		t.Errorf("got %d triangles that enclose %g, and %d more bytes", content.Count, volume, file.Len())
	}
}

func TestAGLBFileHasYUp(t *testing.T) {
	file, err := export.GLB([]export.Object{brick()}, nil)
	fixture.Check(t, err)
	length, jsonLength := binary.LittleEndian.Uint32(file[8:]), binary.LittleEndian.Uint32(file[12:])
	if string(file[:4]) != "glTF" || int(length) != len(file) || jsonLength%4 != 0 {
		t.Fatalf("the header is %q", file[:20])
	}
	type vec = [3]float64
	var scene struct {
		Nodes []struct {
			Name        string
			Translation vec
		}
		Accessors []struct{ Min, Max vec }
	}
	fixture.Check(t, json.Unmarshal(file[20:20+jsonLength], &scene))
	node, positions := scene.Nodes[0], scene.Accessors[0]
	if node.Name != `a "brick"` || node.Translation != (vec{10, 30, -20}) || positions.Min != (vec{0, 0, -2}) || positions.Max != (vec{1, 3, 0}) {
		t.Errorf("got %+v", scene)
	}
}

func TestBuffersHaveOnlyTheEdgesOfACutter(t *testing.T) {
	var buffers export.Buffers
	buffers.Add(brick(), 0, true, nil)
	buffers.Add(brick(), 1, false, nil)
	if triangles, edges := len(buffers.Triangles)/12, len(buffers.Edges)/8; triangles != 12 || edges != 24 {
		t.Errorf("got %d triangles and %d edges", triangles, edges)
	}
}
