name: recess
description: "Sinks a panel into the top of the active box, in proportion to its size"
steps:
  - tool: system_set_mode
    params:
      mode: EDIT
  - tool: mesh_select_targeted
    params:
      action: by_location
      element_type: FACE
      axis: Z
      min_coord: 0.0001
      max_coord: 1000
    description: "Take the top face, unless the user has chosen one"
  - tool: mesh_inset
    params:
      thickness: 0
  - tool: mesh_transform_selected
    params:
      scale: [0.9375, 0.9, 1]
  - tool: mesh_extrude_region
    params:
      move: [0, 0, -0.010000000000000002]
  - tool: system_set_mode
    params:
      mode: OBJECT
