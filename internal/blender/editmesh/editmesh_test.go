package editmesh_test

import (
	"math"
	"testing"

	"wfc/internal/blender/editmesh"
	"wfc/internal/geometry"
)

type vec = geometry.Vec

func TestOperationsGiveClosedMeshes(t *testing.T) {
	sure := func(m editmesh.Mesh, isSure bool) editmesh.Mesh {
		t.Helper()
		if !isSure {
			t.Error("the result is a guess")
		}
		return m
	}
	raised := func(m editmesh.Mesh, by float64) editmesh.Mesh {
		return sure(m.Moved(geometry.Translation(vec{0, 0, by})))
	}
	cube, plane := editmesh.New(geometry.Cuboid(geometry.BoxOf(vec{0, 0, 0}, vec{2, 2, 2}))), editmesh.New(geometry.Grid(2, 1, 1))
	top := sure(cube.SelectedWithin(editmesh.Slab{Axis: 2, Low: 1.9, High: 2.1}, editmesh.Face))
	for _, c := range []struct {
		name            string
		mesh            editmesh.Mesh
		vertices, faces int
		volume          float64
	}{
		{"the top is raised", raised(top, 1), 8, 6, 12},
		{"the top is extruded", raised(top.Extruded(), 1), 12, 10, 12},
		{"a plane is extruded", raised(plane.Extruded(), 0.5), 8, 6, 2},
		{"a pocket is sunk into the top", raised(sure(top.Inset(0.5, 0)).Extruded(), -1), 16, 14, 7},
		{"a row of three", cube.Copy().Repeated(3, vec{3, 0, 0}), 24, 18, 24},
		{"a mirror away from the plane", sure(cube.Transformed(geometry.Translation(vec{1, 0, 0})).Mirrored(0, 0.001)), 16, 12, 16},
		{"a plane gets a thickness", sure(plane.Solidified(editmesh.Wall{Inner: -0.25, HasRim: true})), 8, 6, 1},
		{"a cube gets even walls", sure(cube.Solidified(editmesh.Wall{Inner: -0.5, IsEven: true})), 16, 12, 7},
	} {
		m := c.mesh.Mesh
		if len(m.Vertices) != c.vertices || len(m.Faces) != c.faces || math.Abs(m.Volume()-c.volume) > 1e-9 || !m.IsOriented() {
			t.Errorf("%s: got %d vertices, %d faces and the volume %g; oriented: %t", c.name, len(m.Vertices), len(m.Faces), m.Volume(), m.IsOriented())
		}
	}
	if !cube.IsAllSelected() || math.Abs(cube.Volume()-8) > 1e-9 || len(top.SelectedPoints()) != 4 {
		t.Error("the operations have changed the mesh that they started from")
	}
}

func TestAMirrorWeldsTheVerticesOnItsPlane(t *testing.T) {
	half := editmesh.New(geometry.Grid(2, 1, 1)).Transformed(geometry.Translation(vec{1, 0, 0}))
	if whole, _ := half.Mirrored(0, 0.001); len(whole.Vertices) != 6 || whole.Area() != 8 {
		t.Errorf("got %d vertices and the area %g", len(whole.Vertices), whole.Area())
	}
}
