# Written by wfc bundle from recess.yaml. Edit that file, and bundle it again.

# wfc expand recess.yaml --context recess.context.yaml
name: recess
description: "Sinks a panel into the top of the active box, in proportion to its size"

steps:
  - tool: system_set_mode
    condition: "current_mode != 'EDIT'"
    params: {mode: EDIT}

  # by_location sees the mesh before its object is scaled, so the dimensions are of no use here.
  # Of a box that is centred on its origin, only the top face has its middle above 0.
  - tool: mesh_select_targeted
    condition: not has_selection
    params: {action: by_location, element_type: FACE, axis: Z, min_coord: 0.0001, max_coord: 1000}
    description: "Take the top face, unless the user has chosen one"

  # An inset's thickness would be scaled too, whereas the next two calls work in the world's metres.
  # The scene calls the sides along X and Y width and height.
  - tool: mesh_inset
    params: {thickness: 0}
  - tool: mesh_transform_selected
    params:
      scale:
        - "$CALCULATE(1 - 2 * (min(width, height) * 0.05) / width)"
        - "$CALCULATE(1 - 2 * (min(width, height) * 0.05) / height)"
        - 1
  - tool: mesh_extrude_region
    params: {move: [0, 0, "$AUTO_EXTRUDE_NEG"]}
  - tool: system_set_mode
    params: {mode: OBJECT}
