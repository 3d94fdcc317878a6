name: recess
description: "Sinks a panel into the top of the active object, in proportion to its size"
steps:
  - tool: system_set_mode
    params:
      mode: EDIT
  - tool: mesh_select_targeted
    params:
      action: by_location
      element_type: FACE
      axis: Z
      min_coord: 0.049
      max_coord: 0.1
    description: "Take the top face, unless the user has chosen one"
  - tool: mesh_inset
    params:
      thickness: 0.0125
  - tool: mesh_extrude_region
    params:
      move: [0, 0, -0.010000000000000002]
  - tool: system_set_mode
    params:
      mode: OBJECT
