# wfc expand recess.yaml --context recess.context.yaml
name: recess
description: Sinks a panel into the top of the active object, in proportion to its size

steps:
  - tool: system_set_mode
    condition: "current_mode != 'EDIT'"
    params: {mode: EDIT}

  # The scene calls its three sides width, height and depth: depth is along Z.
  - tool: mesh_select_targeted
    description: Take the top face, unless the user has chosen one
    condition: "not has_selection"
    params:
      action: by_location
      element_type: FACE
      axis: Z
      min_coord: "$CALCULATE(0.49 * depth)"
      max_coord: $depth

  - tool: mesh_inset
    params: {thickness: $AUTO_INSET_THICK}
  - tool: mesh_extrude_region
    params: {move: [0, 0, $AUTO_EXTRUDE_NEG]}
  - tool: system_set_mode
    params: {mode: OBJECT}
