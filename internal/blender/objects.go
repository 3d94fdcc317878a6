package blender

import (
	"cmp"
	"strings"

	"wfc/internal/value"
)

// Action is what a call does to an object that it names.
type Action uint8

// The actions.
const (
	Use Action = iota
	Create
	Copy // it makes NAME.001
	Delete
	Rename // the name ends; the call's Create is the new one
	Join   // it becomes part of another
)

// Mention is one object that a call names.
type Mention struct {
	Action   Action
	Object   string
	Argument string
	Item     int // the position in the argument, if that is a list
}

// Mentions lists the objects that a call names, with any that it creates last.
func Mentions(tool string, params value.Value) []Mention {
	var mentions, created []Mention
	for argument, v := range params.Entries() {
		action, isObject := actionOf(tool, argument)
		if argument == "properties" && tool == "modeling_add_modifier" {
			v, isObject = v.Field("object"), true
		}
		switch {
		case !isObject:
		case v.AsString() != "" && action == Create:
			created = append(created, Mention{action, v.AsString(), argument, 0})
		case v.AsString() != "":
			mentions = append(mentions, Mention{action, v.AsString(), argument, 0})
		case v.Kind() == value.KindList:
			for i, item := range v.Items() {
				if action == Join && i == v.Len()-1 {
					action = Use // the last object takes in the others
				}
				mentions = append(mentions, Mention{action, item.AsString(), argument, i})
			}
		}
	}
	return append(mentions, created...)
}

func actionOf(tool, argument string) (action Action, isObject bool) {
	switch argument {
	case "name":
		return actionOnName(tool)
	case "old_name":
		return Rename, tool == "scene_rename_object"
	case "new_name":
		return Create, tool == "scene_rename_object"
	case "object_names":
		if tool == "modeling_join_objects" {
			return Join, true
		}
		return Use, true
	case "object_name", "armature_name", "mesh_name", "lattice_name", "metaball_name", "high_poly_source":
		return Use, true
	case "anchor_object": // it says "left" or "right"
		return Use, false
	}
	return Use, strings.HasSuffix(argument, "_object") || strings.HasSuffix(argument, "_objects")
}

func actionOnName(tool string) (action Action, isObject bool) {
	switch tool {
	case "modeling_create_primitive", "text_create", "metaball_create", "lattice_create", "armature_create",
		"skin_create_skeleton", "scene_create", "import_image_as_plane":
		return Create, true
	case "scene_duplicate_object":
		return Copy, true
	case "scene_delete_object":
		return Delete, true
	case "modeling_transform_object", "modeling_add_modifier", "modeling_apply_modifier", "modeling_convert_to_mesh",
		"modeling_list_modifiers", "modeling_separate_object", "modeling_set_origin", "scene_set_active_object":
		return Use, true
	}
	return Use, false
}

// Clears reports whether a call removes every object, and if so whether lights and cameras are spared.
func Clears(tool string, params value.Value) (clears, sparesRig bool) {
	if tool != "scene_clean_scene" {
		return tool == "system_new_file", false
	}
	for key, keep := range params.Entries() {
		if strings.HasPrefix(key, "keep_") && keep.Truth() {
			return true, true
		}
	}
	return true, params.Len() == 0
}

// MakesRig reports whether a call creates a light or a camera.
func MakesRig(tool string, params value.Value) bool {
	action := params.Field("action").AsString()
	return tool == "scene_create" && (action == "light" || action == "camera")
}

// InvalidatesObjects reports whether a call brings back or makes objects whose names it does not give.
func InvalidatesObjects(tool string, params value.Value) bool {
	switch tool {
	case "system_undo", "system_redo", "modeling_separate_object", "import_obj", "import_fbx", "import_glb":
		return true
	}
	return tool == "system_snapshot" && params.Field("action").AsString() == "restore"
}

// ChangesObjects reports whether some call of a tool changes which objects there are.
func ChangesObjects(tool string) bool {
	action, _ := actionOnName(tool)
	clears, _ := Clears(tool, value.Value{})
	return action != Use || clears || InvalidatesObjects(tool, value.Value{}) ||
		tool == "scene_rename_object" || tool == "modeling_join_objects" || tool == "system_snapshot"
}

// DefaultName returns what Blender calls a primitive that is created without a name, and else "".
func DefaultName(tool string, params value.Value) string {
	shape := params.Field("primitive_type").AsString()
	if tool != "modeling_create_primitive" || shape == "" || params.Field("name").AsString() != "" {
		return ""
	}
	return strings.ToUpper(shape[:1]) + strings.ToLower(shape[1:])
}

// Subject returns the name of the thing that a call is about, or "".
func Subject(tool string, params value.Value) string {
	if name := params.Field("name").AsString(); name != "" && tool != "mesh_create_vertex_group" {
		return name
	}
	if mentions := Mentions(tool, params); len(mentions) > 0 {
		if mentions[0].Action == Join {
			return mentions[len(mentions)-1].Object
		}
		return mentions[0].Object
	}
	return cmp.Or(params.Field("material_name").AsString(), params.Field("collection_name").AsString())
}
