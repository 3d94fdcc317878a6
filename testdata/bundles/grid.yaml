# Written by wfc bundle from grid.yaml. Edit that file, and bundle it again.

name: grid
description: A chequered floor of square tiles

defaults:
  rows: 2
  columns: 3
  tile: 0.5

parameters:
  rows: {type: int, default: 2, range: [1, 20]}
  columns: {type: int, default: 3, range: [1, 20]}
  tile: {type: float, default: 0.5, range: [0.1, 1], description: Side of a tile in metres}

steps:
  - tool: material_create
    params: {name: Light, base_color: [0.9, 0.9, 0.85, 1]}
  - tool: material_create
    params: {name: Dark, base_color: [0.1, 0.1, 0.12, 1]}

  - tool: modeling_create_primitive
    loop: {group: tiles, variables: [row, column], ranges: ["1..rows", "1..columns"]}
    params:
      primitive_type: PLANE
      name: "Tile_{row}_{column}"
      size: "$tile"
      location: ["$CALCULATE(({column} - 0.5) * tile)", "$CALCULATE(({row} - 0.5) * tile)", 0]
  - tool: material_assign
    loop: {group: tiles, variables: [row, column], ranges: ["1..rows", "1..columns"]}
    condition: "({row} + {column}) % 2 != 0"
    params: {object_name: "Tile_{row}_{column}", material_name: Dark}
  - tool: material_assign
    loop: {group: tiles, variables: [row, column], ranges: ["1..rows", "1..columns"]}
    condition: "({row} + {column}) % 2 == 0"
    params: {object_name: "Tile_{row}_{column}", material_name: Light}
