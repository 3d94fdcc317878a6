package editmesh_test

import (
	"math"
	"testing"

	"wfc/internal/blender/editmesh"
	"wfc/internal/geometry"
)

// The figures are Blender's.
func TestBevelsAndSubdivision(t *testing.T) {
	cube := func(x, y, z float64) editmesh.Mesh {
		return editmesh.New(geometry.Cuboid(geometry.BoxOf(geometry.Vec{-x / 2, -y / 2, -z / 2}, geometry.Vec{x / 2, y / 2, z / 2})))
	}
	top, _ := cube(2, 2, 2).SelectedWithin(editmesh.Slab{Axis: 2, Low: 0.9, High: 1.1}, editmesh.Face)
	check := func(name string, vertices, faces int, volume float64) func(editmesh.Mesh, editmesh.Fit) {
		return func(m editmesh.Mesh, fit editmesh.Fit) {
			if len(m.Vertices) != vertices || len(m.Faces) != faces || math.Abs(m.Volume()/volume-1) > 1e-3 || !m.IsOriented() || fit.IsRough {
				t.Errorf("%s has %d vertices, %d faces and the volume %v: %+v", name, len(m.Vertices), len(m.Faces), m.Volume(), fit)
			}
		}
	}
	sharp := func(width float64, segments int) editmesh.Bevel {
		return editmesh.Bevel{Width: width, Segments: segments, Angle: math.Pi / 6}
	}
	check("a box", 152, 150, 0.0989259)(cube(0.456, 0.266, 0.816).Bevelled(sharp(0.006, 4)))
	check("a box with an odd number", 96, 98, 0.442964)(cube(0.902, 0.417, 1.178).Bevelled(sharp(0.007, 3)))
	check("a cylinder", 448, 418, 0.68186)(editmesh.New(geometry.Cylinder(0.561, 0.695, 32)).Bevelled(sharp(0.024, 6)))
	check("a top", 16, 14, 7.99629)(top.Bevelled(editmesh.Bevel{Width: 0.04, Segments: 2, IsForSelection: true}))
	check("a smooth box", 26, 24, 0.0281682)(cube(0.55, 0.365, 0.556).Smoothed(1))

	if _, fit := cube(0.1, 0.1, 0.1).Bevelled(sharp(0.161, 3)); !math.IsInf(fit.Within, 1) {
		t.Errorf("a clamped bevel is claimed to within %v", fit.Within)
	}
}
