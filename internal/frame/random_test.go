package frame_test

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"wfc/internal/fixture"
)

// writer makes up the steps of a workflow. Its numbers have three digits, so that no two faces are flush.
type writer struct {
	fixture.Random
	hasShapes bool
	steps     []string
	objects   []string
	made      int
}

func (w *writer) number(least, most float64) float64 {
	return float64(int((least+w.Float64()*(most-least))*1000)) / 1000
}

func (w *writer) vector(least, most float64) string {
	return fmt.Sprintf("[%v, %v, %v]", w.number(least, most), w.number(least, most), w.number(least, most))
}

func (w *writer) call(tool, params string, args ...any) {
	w.steps = append(w.steps, fmt.Sprintf("{tool: %s, params: {%s}}", tool, fmt.Sprintf(params, args...)))
}

func (w *writer) newName() string {
	w.made++
	return fmt.Sprint("O", w.made)
}

func (w *writer) take() string {
	i := w.IntN(len(w.objects))
	name := w.objects[i]
	w.objects = slices.Delete(w.objects, i, i+1)
	return name
}

func (w *writer) create() string {
	name := w.newName()
	if w.hasShapes && w.IntN(2) == 0 {
		shape := w.Pick(
			"box: {size: "+w.vector(0.5, 2)+", anchor: corner,", "cylinder: {radius: 41cm, top_radius: 23cm, height: 1.1m,",
			"rod: {start: "+w.vector(-1, 0)+", end: "+w.vector(0.1, 1)+", radius: 0.2,", "lathe: {profile: [[0, 0], [0.4, 0.3], [0.2, 0.9]],")
		w.steps = append(w.steps, fmt.Sprintf("{%s name: %s}, at: %s, rotate: %s}", shape, name, w.vector(-1, 1), w.vector(-3, 3)))
		return name
	}
	w.call("modeling_create_primitive", "primitive_type: %s, name: %s%s%s", w.Pick("CUBE", "CUBE", "CYLINDER", "CONE"), name,
		w.Pick("", ", location: "+w.vector(-1, 1)), w.Pick("", ", rotation: "+w.vector(-3, 3)))
	return name
}

// edit makes a cube, and changes it in edit mode.
func (w *writer) edit() string {
	name := w.newName()
	w.call("modeling_create_primitive", "primitive_type: CUBE, name: %s, location: %s%s", name, w.vector(-1, 1), w.Pick("", ", rotation: "+w.vector(-3, 3)))
	w.call("mesh_select_targeted", "action: by_location, axis: %s, min_coord: 0.5, max_coord: 2", w.Pick("X", "Y", "Z"))
	for range 1 + w.IntN(3) {
		switch w.IntN(4) {
		case 0:
			w.call("mesh_extrude_region", "move: %s", w.vector(0.1, 0.5))
		case 1:
			w.call("mesh_transform_selected", "translate: %s", w.vector(-0.2, 0.2))
		default:
			w.call("mesh_transform_selected", "scale: %s%s", w.vector(0.5, 1.5), w.Pick("", ", translate: "+w.vector(0, 0.2)))
		}
	}
	w.call("scene_set_mode", "mode: OBJECT")
	return name
}

// cut makes a cube, and takes a turned one from it.
func (w *writer) cut() string {
	name, cutter := w.newName(), w.newName()
	w.call("modeling_create_primitive", "primitive_type: CUBE, name: %s", name)
	w.call("modeling_create_primitive", "primitive_type: CUBE, name: %s, size: 1, location: %s, rotation: %s", cutter, w.vector(0.5, 1), w.vector(0.1, 1))
	w.call("modeling_add_modifier", "name: %s, modifier_type: BOOLEAN, properties: {object: %s, operation: %s}", name, cutter, w.Pick("DIFFERENCE", "UNION"))
	w.call("modeling_apply_modifier", "name: %s, modifier_name: BOOLEAN", name)
	w.call("scene_delete_object", "name: %s", cutter)
	return name
}

// change does something to an object that exists, and returns the names that it leaves.
func (w *writer) change(name string) []string {
	switch w.IntN(5) {
	case 0:
		copied := w.newName()
		w.call("scene_duplicate_object", "name: %s, translation: %s", name, w.vector(-2, 2))
		w.call("scene_rename_object", "old_name: %s.001, new_name: %s", name, copied)
		return []string{name, copied}
	case 1:
		if len(w.objects) > 0 {
			w.call("modeling_join_objects", "object_names: [%s, %s]", w.take(), name)
		}
	case 2:
		w.call("modeling_set_origin", "name: %s, type: ORIGIN_GEOMETRY", name)
	default:
		w.call("modeling_transform_object", "name: %s, %s: %s", name, w.Pick("location", "rotation", "scale"), w.vector(0.5, 2))
	}
	return []string{name}
}

// randomPart returns a workflow of either edition.
func randomPart(r fixture.Random) string {
	w := &writer{Random: r, hasShapes: r.IntN(2) == 0}
	for range 2 + r.IntN(6) {
		if len(w.objects) > 0 && r.IntN(2) == 0 {
			changed := w.change(w.take())
			w.objects = append(w.objects, changed...)
		} else {
			w.objects = append(w.objects, []func() string{w.create, w.edit, w.cut}[r.IntN(3)]())
		}
	}
	if r.IntN(2) == 0 { // Blender names these
		w.call("scene_duplicate_object", "name: %s", w.take())
		w.call("modeling_create_primitive", "primitive_type: CUBE")
	}
	text := "steps:\n  - " + strings.Join(w.steps, "\n  - ") + "\n"
	if w.hasShapes {
		return "wfc: 2\n" + text
	}
	return text
}

// inRandomFrames puts a step in up to three frames, and returns what they do together.
func inRandomFrames(r fixture.Random, step string) (framed, prefix string, move mgl64.Mat4) {
	w := writer{Random: r}
	framed, move = step, mgl64.Ident4()
	for range 1 + r.IntN(3) {
		keys := ""
		if r.IntN(4) > 0 {
			var angles mgl64.Vec3
			for i := range angles {
				angles[i] = []float64{0, mgl64.DegToRad(90 * float64(r.IntN(4))), w.number(-3, 3)}[r.IntN(3)]
			}
			keys += fmt.Sprintf(", rotate: [%v, %v, %v]", angles[0], angles[1], angles[2])
			move = mgl64.HomogRotate3DZ(angles[2]).Mul4(mgl64.HomogRotate3DY(angles[1])).Mul4(mgl64.HomogRotate3DX(angles[0])).Mul4(move)
		}
		if r.IntN(4) > 0 {
			x, y, z := w.number(-5, 5), w.number(-5, 5), w.number(-5, 5)
			keys, move = keys+fmt.Sprintf(", at: [%v, %v, %v]", x, y, z), mgl64.Translate3D(x, y, z).Mul4(move)
		}
		if own := r.Pick("", "A_", "B"); own != "" {
			keys, prefix = keys+", prefix: "+own, own+prefix
		}
		framed = "{steps: [" + framed + "]" + keys + "}"
	}
	return framed, prefix, move
}
