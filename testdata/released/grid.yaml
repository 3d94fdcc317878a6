name: grid
description: A chequered floor of square tiles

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
    loop: &tiles {group: tiles, variables: [row, column], ranges: ["1..rows", "1..columns"]}
    params:
      primitive_type: PLANE
      name: "Tile_{row}_{column}"
      size: $tile
      location: ["$CALCULATE(({column} - 0.5) * tile)", "$CALCULATE(({row} - 0.5) * tile)", 0]
  - tool: material_assign
    loop: *tiles
    params:
      object_name: "Tile_{row}_{column}"
      material_name: "$CALCULATE('Dark' if ({row} + {column}) % 2 else 'Light')"
