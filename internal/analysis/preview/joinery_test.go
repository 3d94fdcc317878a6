package preview_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"testing"

	"wfc/internal/analysis/preview"
	"wfc/internal/blender"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/fixture"
	"wfc/internal/geometry"
	"wfc/internal/geometry/solid"
)

// joiner makes up the calls for a piece of ordinary joinery, in whole millimetres.
type joiner struct {
	fixture.Random
	calls []json.RawMessage
	size  geometry.Vec // of the piece, which is named A and is centred on the origin
}

func (j *joiner) call(tool, params string, args ...any) {
	j.calls = append(j.calls, json.RawMessage(fmt.Sprintf(`{"tool":%q,"params":{%s}}`, tool, fmt.Sprintf(params, args...))))
}

func (j *joiner) mm(least, most int) float64 { return float64(least+j.IntN(most-least+1)) / 1000 }

func list(v geometry.Vec) string { return fmt.Sprintf("[%v,%v,%v]", v[0], v[1], v[2]) }

func (j *joiner) box(name string, size, center geometry.Vec) {
	j.call("modeling_create_primitive", `"primitive_type":"CUBE","name":%q,"size":1,"location":%s`, name, list(center))
	if j.IntN(2) == 0 {
		j.call("mesh_transform_selected", `"scale":%s`, list(size))
	} else {
		j.call("modeling_transform_object", `"name":%q,"scale":%s`, name, list(size))
	}
}

func (j *joiner) modify(kind, properties string, args ...any) {
	j.call("modeling_add_modifier", `"name":"A","modifier_type":%q,"properties":{%s}`, kind, fmt.Sprintf(properties, args...))
	j.call("modeling_apply_modifier", `"name":"A","modifier_name":%q`, kind)
}

func (j *joiner) stock() {
	j.size = geometry.Vec{j.mm(200, 1200), j.mm(60, 600), j.mm(18, 80)}
	if j.IntN(3) > 0 {
		j.box("A", j.size, geometry.Vec{})
	} else {
		radius := j.mm(20, 300)
		j.size = geometry.Vec{2 * radius, 2 * radius, j.mm(20, 700)}
		j.call("modeling_create_primitive", `"primitive_type":"CYLINDER","name":"A","radius":%v,"size":%v`, radius, j.size[2])
	}
	if j.IntN(4) == 0 {
		taper := j.mm(500, 950)
		j.call("mesh_select_targeted", `"action":"by_location","axis":"Z","min_coord":0.001,"max_coord":9,"element_type":"FACE"`)
		j.call("mesh_transform_selected", `"scale":%s`, list(geometry.Vec{taper, []float64{taper, taper, 1}[j.IntN(3)], 1}))
		j.call("mesh_select", `"action":"all"`)
		j.call("scene_set_mode", `"mode":"OBJECT"`)
	}
}

// cut makes a hole, a mortise, a groove, a rebate or a tenon. Along each axis it lies within the piece, is flush with a face, or stands out.
func (j *joiner) cut() {
	var low, high geometry.Vec
	for axis, size := range j.size {
		half := int(size * 500)
		low[axis], high[axis] = -j.mm(2, half-2), j.mm(2, half-2)
		if axis == 2 || j.IntN(3) == 0 {
			high[axis] = size/2 + []float64{0, 0.001, 0.01}[j.IntN(3)]
		}
		if j.IntN(5) == 0 {
			low[axis] = -size/2 - []float64{0, 0.001, 0.01}[j.IntN(3)]
		}
	}
	size, center := high.Sub(low), geometry.Lerp(low, high, 0.5)
	operation := j.Pick("DIFFERENCE", "DIFFERENCE", "DIFFERENCE", "UNION")
	if j.IntN(8) == 0 { // it only rests on the piece
		center[2] = (j.size[2] + size[2]) / 2
	}
	if j.IntN(3) == 0 {
		j.call("modeling_create_primitive", `"primitive_type":"CYLINDER","name":"B","radius":%v,"size":%v,"location":%s,"rotation":[%s,0,0]`,
			j.mm(2, 15), size[2], list(center), j.Pick("0", "0", "0.2", "1.5707963267948966"))
	} else {
		j.box("B", size, center)
	}
	j.modify("BOOLEAN", `"object":"B","operation":%q`, operation)
	j.call("scene_delete_object", `"name":"B"`)
}

func (j *joiner) round() {
	width, segments := j.mm(1, 6), 1+j.IntN(6)
	switch j.IntN(6) {
	case 0:
		j.modify("SUBSURF", `"levels":%d`, 1+j.IntN(3))
	case 1, 2:
		j.call("mesh_select", `"action":"all"`)
		if element := j.Pick("", "FACE", "EDGE"); element != "" {
			j.call("mesh_select_targeted", `"action":"by_location","axis":"Z","min_coord":%s,"max_coord":%s,"element_type":%q`,
				map[string]string{"FACE": "0.001", "EDGE": "-0.001"}[element], map[string]string{"FACE": "9", "EDGE": "0.001"}[element], element)
		}
		j.call("mesh_bevel", `"offset":%v,"segments":%d`, width, segments)
		j.call("mesh_select", `"action":"all"`)
		j.call("scene_set_mode", `"mode":"OBJECT"`)
	default:
		j.modify("BEVEL", `"width":%v,"segments":%d`, width, segments)
	}
}

func joinery(r fixture.Random) []json.RawMessage {
	j := &joiner{Random: r}
	j.stock()
	for range 1 + r.IntN(3) {
		[]func(){j.cut, j.round}[r.IntN(2)]()
	}
	switch r.IntN(6) {
	case 0:
		j.call("scene_duplicate_object", `"name":"A","translation":[0,%v,0]`, j.mm(700, 900))
		j.call("modeling_transform_object", `"name":"A.001","rotation":[0,0.3,1]`)
		j.call("modeling_join_objects", `"object_names":["A.001","A"]`)
	case 1:
		j.modify("ARRAY", `"count":3,"relative_offset_displace":[1.1,0,0]`)
	}
	j.call("modeling_transform_object", `"name":"A","location":%s,"rotation":[0,0,%s]`, list(geometry.Vec{j.mm(0, 3000), 0, j.mm(0, 900)}), j.Pick("0", "0.5"))
	return j.calls
}

// falseClaim says how a shape differs from Blender's by more than it admits, or returns "".
func falseClaim(s *blender.Shape, built figures) string {
	const rounding = 2e-6
	reach := s.Within + rounding
	volume, isClosed := s.Volume()
	switch {
	case s.Doubt != nil:
	case s.Bounds.Min.Sub(geometry.Vec(built.Min)).Len() > 2*reach || s.Bounds.Max.Sub(geometry.Vec(built.Max)).Len() > 2*reach:
		return fmt.Sprint("its bounds are ", s.Bounds, " and not ", built.Min, built.Max)
	case built.Volume != nil && isClosed && math.Abs(volume-*built.Volume) > built.Area*(rounding+s.Within/10):
		return fmt.Sprint("its volume is ", volume, " and not ", *built.Volume)
	case s.IsExact() && math.Abs(s.Mesh.Area()-built.Area) > 1e-3*built.Area:
		return fmt.Sprint("its area is ", s.Mesh.Area(), " and not ", built.Area)
	case built.Mesh != nil && len(built.Mesh.Faces) < 1500:
		if theirs := solid.New(*built.Mesh, nil); !theirs.Covers(s.Solid(nil), reach, nil) || !s.Solid(nil).Covers(theirs, reach, nil) {
			return fmt.Sprint("its surface is more than ", s.Within, " off")
		}
	}
	return ""
}

func checkClaims(t *testing.T, c measured) *preview.Scene {
	t.Helper()
	job := compile.Job{Workflow: fixture.Workflow(t, "steps: "+marshal(t, c.Calls)), Inputs: fixture.Inputs()}
	scene, err := preview.Build(t.Context(), job, new(diag.List))
	if scene == nil {
		t.Fatalf("%v\n%s", err, marshal(t, c.Calls))
	}
	for _, s := range scene.Shapes {
		built := c.Objects[slices.IndexFunc(c.Objects, func(f figures) bool { return f.Name == s.Name })]
		if problem := falseClaim(s, built); problem != "" {
			built.Mesh = nil
			t.Errorf("%s: %s\n%s", s.Name, problem, marshal(t, measured{Calls: c.Calls, Objects: []figures{built}}))
		}
	}
	return scene
}

// testdata/joinery.jsonl has the scenes in which TestJoineryInBlender has found a false claim. It prints each as such a line.
func TestJoineryThatWasClaimedFalsely(t *testing.T) {
	for _, c := range readLines(t, "testdata/joinery.jsonl") {
		checkClaims(t, c)
	}
}

// TestJoineryInBlender is a part of "make e2e". JOINERY_SCENES asks for more scenes.
func TestJoineryInBlender(t *testing.T) {
	if os.Getenv("GLTF_VALIDATOR") == "" {
		t.Skip("make e2e runs this")
	}
	count, err := strconv.ParseUint(cmp.Or(os.Getenv("JOINERY_SCENES"), "100"), 10, 32)
	fixture.Check(t, err)
	var jobs []measured
	fixture.Repeat(t, count, func(r fixture.Random) { jobs = append(jobs, measured{Calls: joinery(r), WithMesh: true}) })
	for _, c := range readLines(t, "testdata/joinery.jsonl") {
		jobs = append(jobs, measured{Calls: c.Calls, WithMesh: true})
	}
	exact, known := 0, 0
	for i, result := range measureInBlender(t, t.TempDir(), jobs) {
		result.Calls = jobs[i].Calls
		if s := checkClaims(t, result).Shapes[0]; s.IsExact() {
			exact++
		} else if s.Doubt == nil {
			known++
		}
	}
	t.Logf("of %d scenes, %d are exact, and %d more are known to within a bound", len(jobs), exact, known)
	if 3*(exact+known) < len(jobs) {
		t.Error("the model claims too little")
	}
}
