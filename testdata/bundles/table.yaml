# Written by wfc bundle from table.yaml. Edit that file, and bundle it again.

name: table
description: A table whose planks fill the same top at any count

parameters:
  table_width: {type: float, default: 0.8, range: [0.4, 1.5], description: Width of the top in metres}
  table_length: {type: float, default: 1.2, range: [0.6, 2.5], description: Length of the top in metres}
  table_height: {type: float, default: 0.75, range: [0.4, 1.1], description: "Height of the top's upper face"}
  plank_max_width: {type: float, default: 0.15, range: [0.05, 0.3], description: No plank is wider than this}
  plank_count:
    type: int
    range: [1, 40]
    computed: "ceil(round(table_width / plank_max_width, 9))"
    depends_on: [plank_max_width, table_width]
    description: Set it to choose the count yourself
  leg_height: {type: float, computed: table_height - plank_thickness, depends_on: [plank_thickness, table_height]}

defaults:
  plank_thickness: 0.03
  leg_size: 0.06
  table_width: 0.8
  table_length: 1.2
  table_height: 0.75
  plank_max_width: 0.15

steps:
  # A CUBE of size 1 is as many metres long as its scale says.
  - tool: modeling_create_primitive
    loop: {group: planks, variable: i, range: "1..plank_count"}
    params: {primitive_type: CUBE, size: 1, name: "Plank_{i}"}
  - tool: modeling_transform_object
    loop: {group: planks, variable: i, range: "1..plank_count"}
    params:
      name: "Plank_{i}"
      scale: ["$CALCULATE(table_width / plank_count)", "$table_length", "$plank_thickness"]
      location:
        - "$CALCULATE(table_width / plank_count * ({i} - 0.5) - table_width / 2)"
        - 0
        - "$CALCULATE(table_height - plank_thickness / 2)"

  - tool: modeling_create_primitive
    loop: {group: legs, variables: [x, "y"], ranges: ["0..1", "0..1"]}
    params: {primitive_type: CUBE, size: 1, name: "Leg_{x}{y}"}
  - tool: modeling_transform_object
    loop: {group: legs, variables: [x, "y"], ranges: ["0..1", "0..1"]}
    params:
      name: "Leg_{x}{y}"
      scale: ["$leg_size", "$leg_size", "$leg_height"]
      location:
        - "$CALCULATE((2 * {x} - 1) * (table_width / 2 - leg_size))"
        - "$CALCULATE((2 * {y} - 1) * (table_length / 2 - leg_size))"
        - "$CALCULATE(leg_height / 2)"
