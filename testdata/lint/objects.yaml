parameters: {legs: {type: int, default: 4, range: [3, 4]}}
steps:
  - {tool: scene_create, params: {action: light, name: Sun}}
  - {tool: modeling_transform_object, params: {name: Top}}    ### unknown-object `Top` not there yet
  - {tool: modeling_create_primitive, params: {name: Top}}
  - {tool: modeling_create_primitive, loop: {range: "1..legs"}, params: {name: "Leg_{item}"}}
  - {tool: modeling_transform_object, params: {name: Leg_4}}  ### unknown-object `Leg_4` with --set legs=3
  - {tool: scene_rename_object, params: {old_name: Leg_1, new_name: Top}} ### duplicate-object `Top` "Top.001"
  - {tool: scene_hide_object, params: {object_name: Leg_1}}   ### unknown-object `Leg_1` renamed
  - {tool: modeling_join_objects, params: {object_names: [Leg_2, Top]}}
  - {tool: modeling_join_objects, params: {object_names: [Leg_3, Leg_2, Top]}} ### unknown-object `Leg_2` joined
  - {tool: scene_duplicate_object, params: {name: Top}}
  - {tool: scene_delete_object, params: {name: Top.002}}
  - {tool: modeling_add_modifier, params: {name: Top, properties: {object: Top.002}}} ### unknown-object `Top.002` deleted
  - {tool: material_create, params: {name: Top}}
  - {tool: scene_clean_scene}
  - {tool: scene_set_active_object, params: {name: Sun}}
  - {tool: scene_set_active_object, params: {name: Top}}      ### unknown-object `Top` cleared away
  - {tool: system_undo}
  - {tool: scene_set_active_object, params: {name: Top}}
