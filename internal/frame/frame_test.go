package frame_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"wfc/internal/analysis/preview"
	"wfc/internal/blender"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/fixture"
)

func build(t *testing.T, text string) map[string]*blender.Shape {
	t.Helper()
	var diagnostics diag.List
	scene, err := preview.Build(t.Context(), compile.Job{Workflow: fixture.Workflow(t, text), Inputs: fixture.Inputs()}, &diagnostics)
	if err != nil || diagnostics.Failed() {
		t.Fatalf("%v\n%s\n%s", err, diag.Render(diagnostics.Sorted(), diag.NewPalette(false)), text)
	}
	shapes := map[string]*blender.Shape{}
	for _, shape := range scene.Shapes {
		shapes[shape.Name] = shape
	}
	return shapes
}

// isMoved reports whether a shape has the same area as another, and reaches as far in many directions once that is moved.
// Its vertices may differ, since a boolean can divide a face in several ways.
func isMoved(got, plain *blender.Shape, move mgl64.Mat4) bool {
	reach := func(shape *blender.Shape, move mgl64.Mat4, towards mgl64.Vec3) float64 {
		farthest := math.Inf(-1)
		for _, v := range shape.Mesh.Vertices {
			farthest = max(farthest, mgl64.TransformCoordinate(v, move).Dot(towards))
		}
		return farthest
	}
	for i := range 40 {
		towards := mgl64.SphericalToCartesian(1, float64(i), 2.4*float64(i))
		if math.Abs(reach(got, mgl64.Ident4(), towards)-reach(plain, move, towards)) > 1e-5 {
			return false
		}
	}
	return math.Abs(got.Mesh.Area()-plain.Mesh.Area()) < 1e-4 && math.Abs(got.Mesh.Volume()-plain.Mesh.Volume()) < 1e-4
}

func TestAStepBuildsTheSameInAnyFrame(t *testing.T) {
	fixture.Repeat(t, 300, func(r fixture.Random) {
		part := "]\n-- part.yaml --\n" + randomPart(r)
		const top, step = "wfc: 2\nsteps: [", "{workflow: part.yaml}"
		framed, prefix, move := inRandomFrames(r, step)
		plain, moved := build(t, top+step+part), build(t, top+framed+part)
		for name, shape := range plain {
			if got := moved[prefix+name]; got == nil || len(moved) != len(plain) || !isMoved(got, shape, move) {
				t.Fatalf("%s is not the same in\n%s", name, top+framed+part)
			}
		}
	})
}

func TestShapesHaveTheirVolume(t *testing.T) {
	const disc = 16 * 0.19509032201612825 // the area of Blender's circle of radius 1, which has 32 sides
	for shape, want := range map[string]float64{
		"box: {name: S, size: [1, 2, 3]}":                                     6,
		"cylinder: {name: S, radius: 1, height: 3}":                           3 * disc,
		"cylinder: {name: S, radius: 1, top_radius: 0, height: 3}":            disc,
		"cylinder: {name: S, radius: 1, top_radius: 2, height: 3}":            7 * disc,
		"rod: {name: S, start: [1, 1, 1], end: [1, 4, -3], radius: 1}":        5 * disc,
		"lathe: {name: S, profile: [[0, 0], [1, 3], [0, 6]]}":                 2 * disc,
		"lathe: {name: S, profile: [[1, 3], [1, 0]]}":                         3 * disc,
		"lathe: {name: S, profile: [[0, 0], [2, 0], [2, 2], [1, 2], [1, 1]]}": 7 * disc,
	} {
		got, isClosed := build(t, "wfc: 2\nsteps: [{"+shape+", rotate: [1, 2, 3]}]")["S"].Volume()
		if !isClosed || math.Abs(got-want) > 1e-5 {
			t.Errorf("%s holds %v, want %v", shape, got, want)
		}
	}
}

func TestQuarterTurnsAreExact(t *testing.T) {
	text := "wfc: 2\nsteps: [{rotate: 270deg, steps: [{box: {name: B, size: [1, 1, 1], anchor: center}, at: [1, 2, 0]}]}]"
	calls := fixture.Calls(t, fixture.Workflow(t, text), fixture.Inputs())
	if got := calls[0].Params().Field("location").String(); got != "[2, -1, 0]" || len(calls) != 2 {
		t.Errorf("%d calls, and the first is at %s", len(calls), got)
	}
}

func TestATurnedNormalStaysWithinBlendersRange(t *testing.T) {
	text := "wfc: 2\nsteps: [{tool: modeling_create_primitive}, {tool: mesh_bisect, params: {plane_no: [2, 1, 1]}, rotate: 45deg}]"
	normal := fixture.Calls(t, fixture.Workflow(t, text), fixture.Inputs())[1].Params().Field("plane_no").Items()
	if got := (mgl64.Vec3{normal[0].Float(), normal[1].Float(), normal[2].Float()}); got.Sub(mgl64.Vec3{0, 1, math.Sqrt(0.5)}).Len() > 1e-12 {
		t.Errorf("the normal is %v", got)
	}
}
