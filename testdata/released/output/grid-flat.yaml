name: grid
description: A chequered floor of square tiles
steps:
  - tool: material_create
    params:
      name: Light
      base_color: [0.9, 0.9, 0.85, 1]
  - tool: material_create
    params:
      name: Dark
      base_color: [0.1, 0.1, 0.12, 1]
  - tool: modeling_create_primitive
    params:
      primitive_type: PLANE
      name: Tile_1_1
      size: 0.5
      location: [0.25, 0.25, 0]
  - tool: material_assign
    params:
      object_name: Tile_1_1
      material_name: Light
  - tool: modeling_create_primitive
    params:
      primitive_type: PLANE
      name: Tile_1_2
      size: 0.5
      location: [0.75, 0.25, 0]
  - tool: material_assign
    params:
      object_name: Tile_1_2
      material_name: Dark
  - tool: modeling_create_primitive
    params:
      primitive_type: PLANE
      name: Tile_2_1
      size: 0.5
      location: [0.25, 0.75, 0]
  - tool: material_assign
    params:
      object_name: Tile_2_1
      material_name: Dark
  - tool: modeling_create_primitive
    params:
      primitive_type: PLANE
      name: Tile_2_2
      size: 0.5
      location: [0.75, 0.75, 0]
  - tool: material_assign
    params:
      object_name: Tile_2_2
      material_name: Light
