package preview_test

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"wfc/internal/analysis/preview"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/files"
	"wfc/internal/fixture"
	"wfc/internal/unit"
)

func draw(t *testing.T, text, view string) image.Image {
	t.Helper()
	content, err := build(t, text).PNG(preview.Views(view), 400, 300)
	fixture.Check(t, err)
	picture, err := png.Decode(bytes.NewReader(content))
	fixture.Check(t, err)
	return picture
}

// share returns how much of a picture is clearly of one of the colours red, green and blue.
func share(picture image.Image, channel int) float64 {
	count := 0
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			r, g, b, _ := picture.At(x, y).RGBA()
			if c := [3]uint32{r, g, b}; 2*c[channel] > 3*c[(channel+1)%3] && 2*c[channel] > 3*c[(channel+2)%3] {
				count++
			}
		}
	}
	return float64(count) / float64(picture.Bounds().Dx()*picture.Bounds().Dy())
}

const redBeforeGreen = `
steps:
  - loop: {values: [{name: Red, y: -2, color: [1, 0, 0]}, {name: Green, y: 2, color: [0, 1, 0]}]}
    steps:
      - {tool: material_create, params: {name: $item.name, base_color: $item.color}}
      - {tool: modeling_create_primitive, params: {primitive_type: CUBE, name: $item.name, location: [0, $item.y, 1]}}
      - {tool: material_assign, params: {material_name: $item.name}}
`

func TestPictureHidesWhatIsBehind(t *testing.T) {
	front, top := draw(t, redBeforeGreen, "front"), draw(t, redBeforeGreen, "top")
	if share(front, 0) < 0.3 || share(front, 1) > 0 {
		t.Errorf("from the front: red %v, green %v", share(front, 0), share(front, 1))
	}
	if red, green := share(top, 0), share(top, 1); red < 0.03 || green < 0.95*red || green > 1.05*red {
		t.Errorf("from the top: red %v, green %v", red, green)
	}
}

func TestPictureMarksGuesses(t *testing.T) {
	exact, guessed := draw(t, redBeforeGreen, "iso"), draw(t, redBeforeGreen+"  - {tool: mesh_smooth}", "iso")
	if share(guessed, 1)/share(guessed, 0) > 0.8*share(exact, 1)/share(exact, 0) {
		t.Error("only the green cube should be hatched")
	}
}

func TestSTLOfAPlateWithHolesIsWatertight(t *testing.T) {
	content, err := build(t, holes).STL(unit.Metre)
	fixture.Check(t, err)
	const header, record = 84, 50
	surplus := map[[2]string]int{}
	for at := header; at < len(content); at += record {
		corner := func(i int) string { return string(content[at+12+12*(i%3):][:12]) }
		for i := range 3 {
			surplus[[2]string{corner(i), corner(i + 1)}]++
			surplus[[2]string{corner(i + 1), corner(i)}]--
		}
	}
	for _, count := range surplus {
		if count != 0 {
			t.Fatal("a side has no triangle that runs back along it")
		}
	}
	if count := int(binary.LittleEndian.Uint32(content[80:])); count < 1000 || header+count*record != len(content) {
		t.Errorf("%d triangles in %d bytes", count, len(content))
	}
}

const holes = `
defaults: {n: 9}
steps:
  - {tool: modeling_create_primitive, params: {primitive_type: CUBE, name: Plate, size: 1}}
  - {tool: modeling_transform_object, params: {name: Plate, scale: [40, 40, 0.1]}}
  - loop: {variable: i, range: "1..n"}
    steps:
      - tool: modeling_create_primitive
        params: {primitive_type: CYLINDER, name: Drill, radius: 0.3, location: ["$CALCULATE(i % 32 - 16)", "$CALCULATE(i // 32 - 16)", 0]}
      - {tool: modeling_add_modifier, params: {name: Plate, modifier_type: BOOLEAN, properties: {object: Drill}}}
      - {tool: modeling_apply_modifier, params: {name: Plate, modifier_name: BOOLEAN}}
      - {tool: scene_delete_object, params: {name: Drill}}
`

// BenchmarkPreview loads, builds and writes. The "workflow" is that in BENCH_WORKFLOW, or else the shed.
func BenchmarkPreview(b *testing.B) {
	holesPath := filepath.Join(b.TempDir(), "holes.yaml")
	fixture.Check(b, os.WriteFile(holesPath, []byte(holes), 0o666))
	workflow, planks := cmp.Or(os.Getenv("BENCH_WORKFLOW"), "../../../workflows/shed.yaml"), "../../../bench/planks.yaml"
	for _, c := range []struct {
		name, path string
		inputs     compile.Inputs
	}{
		{"workflow", workflow, fixture.Inputs()},
		{"planks/1000", planks, fixture.Inputs("n=1000")}, {"planks/10000", planks, fixture.Inputs("n=10000")},
		{"holes/100", holesPath, fixture.Inputs("n=100")}, {"holes/1000", holesPath, fixture.Inputs("n=1000")},
	} {
		load := func(b *testing.B) *preview.Scene {
			b.Helper()
			job, err := new(compile.Compiler).Prepare(b.Context(), new(files.Disk), c.path, c.inputs, new(diag.List))
			fixture.Check(b, err)
			return buildJob(b, job)
		}
		b.Run(c.name+"/json", func(b *testing.B) {
			for b.Loop() {
				load(b).JSON()
			}
		})
		b.Run(c.name+"/png", func(b *testing.B) {
			for b.Loop() {
				_, err := load(b).PNG(preview.Views("iso"), 1024, 768)
				fixture.Check(b, err)
			}
		})
	}
}
