parameters: {gold: {type: bool, default: true}}
steps:
  - {tool: material_assign, params: {material_name: Oak, object_name: Given}} ### unknown-material `Oak` not there yet
  - {tool: material_create, params: {name: Oak, base_color: [1, 0]}} ### failing-call `[1, 0]` but has 2
  - {tool: material_create, condition: gold, params: {name: Gold}}
  - {tool: material_set_params, params: {material_name: Gold}} ### unknown-material `Gold` with gold = false
  - {tool: modeling_create_primitive, params: {primitive_type: Cub, name: Shelf_1}} ### failing-call `Cub` did you mean "CUBE"
  - {tool: modeling_create_primitive, params: {primitive_type: sphere, size: 3, name: Ball}} ### ignored-argument `size` give it a radius
  - {tool: modeling_create_primitive, params: {primitive_type: CUBE, size: 0, radius: 1, name: Box}} ### degenerate-object `0` size is zero
  - {tool: modeling_transform_object, params: {name: Shlef_1}} ### unknown-object `Shlef_1` did you mean "Shelf_1"
  - {tool: modeling_transform_object, params: {name: Shelf_2, location: up}} ### failing-call `up` not the text
  - {tool: modeling_transform_object, params: {name: Box, location: ["$CALCULATE(cos(60))", 0, 0]}} ### degrees-as-radians `60` 1.0472
  - {tool: material_assign, params: {material_name: Oak}}
  - {tool: material_assign, params: {material_name: Oak}}
  - {tool: material_assign, params: {material_name: Steel}} ### ignored-argument `Steel` already has "Oak"
  - {tool: material_assign, params: {material_name: Glass, slot_index: 0}}
  - tool: modeling_add_modifier
    params:
      name: Box
      modifier_type: boolean
      properties:
        operation: union ### ignored-argument `union` in capitals
        solvr: EXACT ### ignored-argument `solvr` did you mean "solver"
        object: Box ### failing-call `Box` its own cutter
  - {tool: modeling_add_modifier, params: {name: Box, modifier_type: MIRROR, properties: '{"use_axis": [0, 1, 0]}'}} ### ignored-argument `'{"use_axis": [0, 1, 0]}'` true or false
  - {tool: modeling_add_modifier, params: {name: Box, modifier_type: LATTICE, properties: {object: Ball}}} ### ignored-argument `Ball` cutter of a boolean
  - {tool: modeling_apply_modifier, params: {name: Box, modifier_name: BOOLEAN}} ### failing-call `BOOLEAN` no cutter
  - {tool: modeling_apply_modifier, params: {name: Box, modifier_name: Bevel}} ### failing-call `Bevel` LATTICE, MIRROR
  - {tool: modeling_apply_modifier, params: {name: Given, modifier_name: Bevel}}
  - {tool: mesh_select, params: {action: all}}
  - {tool: modeling_join_objects, params: {object_names: [Ball, Box]}} ### failing-call `modeling_join_objects` since calls:30
  - {tool: scene_delete_object, params: {name: Box}}
  - {tool: mesh_inset} ### failing-call `mesh_inset` none is active since calls:32
  - {tool: macro_unheard_of}
  - {tool: modeling_set_origin, params: {name: Shelf_1, type: ORIGIN_CURSOR}}
  - {tool: material_assign, params: {material_name: Oak}}
  - {tool: material_assign, params: {material_name: Steel, assign_to_selection: true}} ### ignored-argument `true` not in edit mode
  - {tool: material_assign, params: {material_name: Steel, slot_index: 0}} ### ignored-argument `0` in slot 1
  - {tool: mesh_select, params: {action: all}}
  # A step that lint must pass over may have left edit mode.
  - {tool: scene_set_mode, params: {mode: $scene.unknown}}
  - {tool: modeling_create_primitive, params: {primitive_type: CUBE, name: Last}}
