name: frames
description: "Two gables that are edited in their own frames, for the golden files"
steps:
  - tool: modeling_create_primitive
    params:
      primitive_type: CUBE
      name: Front_Wall
      size: 1
      location: [-1, 0, 0]
      rotation: [0, 0, 1.5707963267948966]
  - tool: mesh_select_targeted
    params:
      action: by_location
      axis: Z
      min_coord: 0.4
      max_coord: 0.6
  - tool: mesh_extrude_region
    params:
      move: [0, 0, 0.3]
  - tool: modeling_transform_object
    params:
      name: Front_Wall
      rotation: [0, 0, 0]
  - tool: mesh_transform_selected
    params:
      scale: [0, 1, 1]
  - tool: scene_set_mode
    params:
      mode: OBJECT
  - tool: modeling_transform_object
    params:
      name: Front_Wall
      rotation: [0, 0, 1.5707963267948966]
  - tool: modeling_create_primitive
    params:
      primitive_type: CUBE
      name: Front_Step
      size: 1
      location: [0, 0, 0.075]
      rotation: [0, 0, 1.5707963267948966]
  - tool: modeling_transform_object
    params:
      name: Front_Step
      scale: [1, 0.3, 0.15]
  - tool: modeling_create_primitive
    params:
      primitive_type: CUBE
      name: Back_Wall
      size: 1
      location: [0, -1, 0]
      rotation: [0, 0, 3.141592653589793]
  - tool: mesh_select_targeted
    params:
      action: by_location
      axis: Z
      min_coord: 0.4
      max_coord: 0.6
  - tool: mesh_extrude_region
    params:
      move: [0, 0, 0.3]
  - tool: modeling_transform_object
    params:
      name: Back_Wall
      rotation: [0, 0, 0]
  - tool: mesh_transform_selected
    params:
      scale: [0, 1, 1]
  - tool: scene_set_mode
    params:
      mode: OBJECT
  - tool: modeling_transform_object
    params:
      name: Back_Wall
      rotation: [0, 0, 3.141592653589793]
  - tool: modeling_create_primitive
    params:
      primitive_type: CUBE
      name: Back_Step
      size: 1
      location: [0, 0, 0.075]
      rotation: [0, 0, 3.141592653589793]
  - tool: modeling_transform_object
    params:
      name: Back_Step
      scale: [1, 0.3, 0.15]
