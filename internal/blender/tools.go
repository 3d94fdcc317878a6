package blender

import "slices"

// Tool is what wfc knows about one tool of blender-ai-mcp. The zero Tool, which
// stands for any that is not in the table, has no effect on the scene.
type Tool struct {
	name string
	// objects says what the tool does to the objects that some arguments name. Arguments
	// such as object_name, which mean the same in every tool, need no entry.
	objects []objectArgument
	effect  effect
	// unnamedSubject is set if the argument "name" does not say what the call is about.
	unnamedSubject bool
}

type objectArgument struct {
	name   string
	action Action
	key    string // set if the argument is a map, which has the object's name under this key
}

// effect is what a tool does to the scene, beyond the objects that it names.
type effect uint8

const (
	noEffect          effect = iota
	setsMode                 // to its argument "mode"
	selectsAllOrNone         // by its argument "action"
	selectsSome              // and so leaves a selection
	addsPrimitive            // which Blender names after its type, if the call gives no name
	addsLightOrCamera        // if its argument "action" says so
	deletesObject            // the one that it names
	cleansScene              // which may spare the lights and cameras
	startsNewFile            // which removes every object
	addsUnnamed              // it brings back or makes objects whose names it does not give
	restoresSnapshot         // like addsUnnamed, if its argument "action" is restore
)

var (
	createsName = []objectArgument{{name: "name", action: Create}}
	usesName    = []objectArgument{{name: "name", action: Use}}
)

var tools = []Tool{
	{name: "modeling_create_primitive", objects: createsName, effect: addsPrimitive},
	{name: "modeling_transform_object", objects: usesName},
	{name: "modeling_add_modifier", objects: []objectArgument{{name: "name", action: Use}, {name: "properties", action: Use, key: "object"}}},
	{name: "modeling_apply_modifier", objects: usesName},
	{name: "modeling_convert_to_mesh", objects: usesName},
	{name: "modeling_list_modifiers", objects: usesName},
	{name: "modeling_set_origin", objects: usesName},
	{name: "modeling_separate_object", objects: usesName, effect: addsUnnamed},
	{name: "modeling_join_objects", objects: []objectArgument{{name: "object_names", action: Join}}},

	{name: "scene_create", objects: createsName, effect: addsLightOrCamera},
	{name: "scene_set_active_object", objects: usesName},
	{name: "scene_duplicate_object", objects: []objectArgument{{name: "name", action: Copy}}},
	{name: "scene_delete_object", objects: []objectArgument{{name: "name", action: Delete}}, effect: deletesObject},
	{name: "scene_rename_object", objects: []objectArgument{{name: "old_name", action: Rename}, {name: "new_name", action: Create}}},
	{name: "scene_clean_scene", effect: cleansScene},
	{name: "scene_set_mode", effect: setsMode},

	{name: "system_set_mode", effect: setsMode},
	{name: "system_new_file", effect: startsNewFile},
	{name: "system_undo", effect: addsUnnamed},
	{name: "system_redo", effect: addsUnnamed},
	{name: "system_snapshot", effect: restoresSnapshot},

	{name: "mesh_select", effect: selectsAllOrNone},
	{name: "mesh_select_targeted", effect: selectsSome},
	{name: "mesh_create_vertex_group", unnamedSubject: true},

	{name: "text_create", objects: createsName},
	{name: "metaball_create", objects: createsName},
	{name: "lattice_create", objects: createsName},
	{name: "armature_create", objects: createsName},
	{name: "skin_create_skeleton", objects: createsName},
	{name: "import_image_as_plane", objects: createsName},
	{name: "import_obj", effect: addsUnnamed},
	{name: "import_fbx", effect: addsUnnamed},
	{name: "import_glb", effect: addsUnnamed},
}

var unknownTool Tool

// FindTool returns the row of a tool, or one without any effect.
func FindTool(name string) *Tool {
	for i := range tools {
		if tools[i].name == name {
			return &tools[i]
		}
	}
	return &unknownTool
}

// ChangesObjects reports whether some call of a tool changes which objects there are.
func ChangesObjects(name string) bool {
	t := FindTool(name)
	switch t.effect {
	case cleansScene, startsNewFile, addsUnnamed, restoresSnapshot:
		return true
	}
	return slices.ContainsFunc(t.objects, func(argument objectArgument) bool { return argument.action != Use })
}
