wfc: 2
description: Two gables that are edited in their own frames, for the golden files
parameters:
  span: 2m
  half: =span / 2
parts:
  gable:
    parameters: {rise: 50cm}
    steps:
      - {tool: modeling_create_primitive, params: {primitive_type: CUBE, name: Wall, size: 1}}
      - {tool: mesh_select_targeted, params: {action: by_location, axis: Z, min_coord: 0.4, max_coord: 0.6}}
      - {tool: mesh_extrude_region, params: {move: [0, 0, =rise]}}
      - {tool: mesh_transform_selected, params: {scale: [0, 1, 1]}}
      - {tool: scene_set_mode, params: {mode: OBJECT}}
steps:
  - for: {end: [Front, Back]}
    rotate: =90deg * loop.iteration
    prefix: "{end}_"
    steps:
      - {gable: {rise: 30cm}, at: [0, =half, 0]}
      - box: {name: Step, size: [1, 30cm, 15cm]}
