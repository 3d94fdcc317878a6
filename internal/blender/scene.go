package blender

import (
	"slices"
	"strings"

	"wfc/internal/value"
)

const proportionPrefix = "proportions_"

// Sides are the scene names for the dimensions x, y and z.
func Sides() []string { return []string{"width", "height", "depth"} }

// Counts are the scene names that are 0 in an empty scene.
func Counts() []string {
	return []string{
		"object_count", "selected_verts", "selected_edges", "selected_faces",
		"total_verts", "total_edges", "total_faces",
	}
}

// IsMeasured reports whether name is a standard scene name that an empty scene lacks.
func IsMeasured(name string) bool {
	switch name {
	case "dimensions", "min_dim", "max_dim", "proportions":
		return true
	}
	return slices.Contains(Sides(), name) || strings.HasPrefix(name, proportionPrefix)
}

// Derived is a scene name that follows from others.
type Derived struct {
	Name  string
	Value value.Value
	From  []string // the given names it follows from; none for the empty scene's value
}

// Derive returns the standard names for a context, which is a map.
// A name that the context gives itself takes precedence over these.
func Derive(context value.Value) []Derived {
	first := func(name string, empty value.Value, from string) Derived {
		if given := context.Field(from); !given.IsNull() {
			return Derived{name, given, []string{from}}
		}
		return Derived{name, empty, nil}
	}
	selection := first("has_selection", value.Int(0), "selected_verts")
	selection.Value = value.Bool(selection.Value.Float() > 0)
	derived := []Derived{
		first("current_mode", value.String("OBJECT"), "mode"),
		first("mode", value.String("OBJECT"), "current_mode"),
		selection,
		{"active_object", value.String(""), nil},
	}
	for _, name := range Counts() {
		derived = append(derived, Derived{name, value.Int(0), nil})
	}
	for key, proportion := range context.Field("proportions").Entries() {
		derived = append(derived, Derived{proportionPrefix + key, proportion, []string{"proportions"}})
	}
	return append(derived, deriveSizes(context)...)
}

func deriveSizes(context value.Value) []Derived {
	dimensions, from := context.Field("dimensions"), []string{"dimensions"}
	if dimensions.IsNull() {
		from = Sides()
		dimensions = value.List(context.Field(from[0]), context.Field(from[1]), context.Field(from[2]))
	}
	d, ok := ReadDimensions(dimensions)
	if !ok {
		return nil
	}
	sides := dimensions.Items()
	derived := []Derived{
		{"dimensions", dimensions, from},
		{"min_dim", sides[slices.Index(d[:], slices.Min(d[:]))], from},
		{"max_dim", sides[slices.Index(d[:], slices.Max(d[:]))], from},
	}
	for i, name := range Sides() {
		derived = append(derived, Derived{name, sides[i], from})
	}
	return derived
}

// Effects is what the calls so far did to the scene.
type Effects struct {
	mode, selection value.Value // null until a call sets them
	objects         float64
	counted         bool
}

// NewEffects starts from a scene with this many objects.
func NewEffects(objectCount value.Value) Effects {
	return Effects{objects: objectCount.Float()}
}

// Apply records the effect of one call.
func (e *Effects) Apply(tool string, params value.Value) {
	switch tool {
	case "system_set_mode", "scene_set_mode":
		if mode := params.Field("mode"); !mode.IsNull() {
			e.mode = mode
		}
	case "mesh_select":
		if action := params.Field("action").AsString(); action == "all" || action == "none" {
			e.selection = value.Bool(action == "all")
		}
	case "mesh_select_targeted":
		e.selection = value.Bool(true)
	case "modeling_create_primitive":
		e.objects, e.counted = e.objects+1, true
	case "scene_delete_object":
		e.objects, e.counted = max(e.objects-1, 0), true
	}
}

// Changed returns the present value of a scene name that a call has changed.
func (e *Effects) Changed(name string) (value.Value, bool) {
	switch name {
	case "current_mode", "mode":
		return e.mode, !e.mode.IsNull()
	case "has_selection":
		return e.selection, !e.selection.IsNull()
	case "object_count":
		return value.Number(e.objects), e.counted
	}
	return value.Value{}, false
}

// IsStandard reports whether name is one that any scene may have.
func IsStandard(name string) bool {
	switch name {
	case "mode", "current_mode", "has_selection", "active_object":
		return true
	}
	return IsMeasured(name) || slices.Contains(Counts(), name)
}
