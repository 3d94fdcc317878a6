package geometry_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"wfc/internal/fixture"
	"wfc/internal/geometry"
)

type vec = geometry.Vec

func isNear(got, want float64) bool { return math.Abs(got-want) <= 1e-9 }

func brick() geometry.Mesh { return geometry.Cuboid(geometry.BoxOf(vec{0, 0, 0}, vec{1, 2, 3})) }

func TestSolidsHaveTheVolumesOfTheirFormulas(t *testing.T) {
	hexagon := 1.5 * math.Sqrt(3) // its area, at radius 1
	for _, c := range []struct {
		name   string
		mesh   geometry.Mesh
		volume float64
	}{
		{"brick", brick(), 6},
		{"six-sided prism", geometry.Cylinder(1, 2, 6), 2 * hexagon},
		{"six-sided pyramid", geometry.Cone(1, 2, 6), 2 * hexagon / 3},
		{"octahedron", geometry.Sphere(1, 4, 2), 4.0 / 3},
		{"square ring", geometry.Torus(3, 1, 4, 4), 24},
		{"mirrored brick", brick().Placed(geometry.Placement{Rotation: vec{1, 2, 3}, Scale: vec{-1, 1, 2}}), 12},
	} {
		if got := c.mesh.Volume(); !isNear(got, c.volume) || !c.mesh.IsOriented() {
			t.Errorf("%s: its volume is %g, want %g; oriented: %t", c.name, got, c.volume, c.mesh.IsOriented())
		}
	}
	if grid := geometry.Grid(2, 3, 4); grid.IsClosed() || !isNear(grid.Area(), 4) || len(grid.Faces) != 12 {
		t.Errorf("the grid has %d faces and the area %g", len(grid.Faces), grid.Area())
	}
}

func TestAPlacementScalesThenTurnsThenMoves(t *testing.T) {
	placement := geometry.Placement{Location: vec{10, 0, 0}, Rotation: vec{math.Pi / 2, 0, math.Pi / 2}, Scale: vec{1, 2, 1}}
	there := geometry.Apply(new(placement.Matrix()), vec{1, 1, 0})
	inverse, _ := placement.Inverse()
	if back := geometry.Apply(&inverse, there); !isNear(there.Sub(vec{10, 1, 2}).Len(), 0) || !isNear(back.Sub(vec{1, 1, 0}).Len(), 0) {
		t.Errorf("the point goes to %v, and back to %v", there, back)
	}
}

func TestShellsAndCentres(t *testing.T) {
	var pair geometry.Mesh
	pair.Append(brick())
	pair.Append(brick().Placed(geometry.At(vec{4, 0, 0})))
	center, isDefined := pair.CenterOfVolume()
	if len(pair.Shells()) != 2 || !isDefined || !isNear(center.Sub(vec{2.5, 1, 1.5}).Len(), 0) {
		t.Errorf("got %d shells, with their centre at %v", len(pair.Shells()), center)
	}
}

func TestTrianglesCoverAConcaveFace(t *testing.T) {
	fixture.Repeat(t, 200, func(random fixture.Random) {
		star := geometry.Mesh{Faces: make([]geometry.Face, 1)}
		corners := 5 + random.IntN(20)
		for i := range corners {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(corners))
			star.Vertices = append(star.Vertices, vec{cos, sin}.Mul(0.2+random.Float64()))
			star.Faces[0].Corners = append(star.Faces[0].Corners, i)
		}
		divided := geometry.Mesh{Vertices: star.Vertices}
		for _, triangle := range star.Triangles(&star.Faces[0], nil) {
			divided.Faces = append(divided.Faces, geometry.Face{Corners: triangle[:]})
		}
		if len(divided.Faces) != corners-2 || !isNear(divided.Area(), star.Area()) {
			t.Fatalf("%d triangles cover %g of %g: %v", len(divided.Faces), divided.Area(), star.Area(), star.Vertices)
		}
	})
}

func TestATreeFindsWhatLookingAtEveryBoxFinds(t *testing.T) {
	fixture.Repeat(t, 50, func(random fixture.Random) {
		boxes := make([]geometry.Box, 2+random.IntN(100))
		for i := range boxes {
			corner := vec{random.Float64(), random.Float64(), random.Float64()}.Mul(5)
			boxes[i] = geometry.BoxOf(corner, corner.Add(vec{1, 1, 1}))
		}
		probe, others := &boxes[0], boxes[1:]
		var want, got []int
		wantDistance, gotDistance := math.Inf(1), math.Inf(1)
		for i := range others {
			wantDistance = min(wantDistance, probe.Distance(&others[i]))
			if probe.Meets(&others[i]) {
				want = append(want, i)
			}
		}
		tree := geometry.NewTree(others)
		tree.Search(nil, probe.Meets, func(i int) { got = append(got, i) })
		tree.Nearest(nil, probe, &gotDistance, func(i int) { gotDistance = min(gotDistance, probe.Distance(&others[i])) })
		slices.Sort(got)
		if !slices.Equal(got, want) || gotDistance != wantDistance {
			t.Fatalf("got %v at %g, want %v at %g", got, gotDistance, want, wantDistance)
		}
	})
}

func TestABudgetEnds(t *testing.T) {
	budget := geometry.NewBudget(t.Context(), 10)
	if !budget.Spend(10) || budget.Spend(1) || !errors.Is(budget.Err(), geometry.ErrOverBudget) {
		t.Errorf("got %v", budget.Err())
	}
}
