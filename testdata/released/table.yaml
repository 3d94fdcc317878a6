name: table
description: A table whose planks fill the same top at any count

parameters:
  table_width: {type: float, default: 0.8, range: [0.4, 1.5], description: Width of the top in metres}
  table_length: {type: float, default: 1.2, range: [0.6, 2.5], description: Length of the top in metres}
  table_height: {type: float, default: 0.75, range: [0.4, 1.1], description: Height of the top's upper face}
  plank_max_width: {type: float, default: 0.15, range: [0.05, 0.3], description: No plank is wider than this}
  plank_count:
    type: int
    range: [1, 40]
    computed: "ceil(round(table_width / plank_max_width, 9))"
    description: Set it to choose the count yourself
  plank_width: {type: float, computed: "table_width / plank_count"}
  leg_height: {type: float, computed: "table_height - plank_thickness"}

defaults:
  plank_thickness: 0.03
  leg_size: 0.06

steps:
  # A CUBE of size 1 is as many metres long as its scale says.
  - tool: modeling_create_primitive
    loop: &planks {group: planks, variable: i, range: "1..plank_count"}
    params: {primitive_type: CUBE, size: 1, name: "Plank_{i}"}
  - tool: modeling_transform_object
    loop: *planks
    params:
      name: "Plank_{i}"
      scale: [$plank_width, $table_length, $plank_thickness]
      location:
        - "$CALCULATE(plank_width * ({i} - 0.5) - table_width / 2)"
        - 0
        - "$CALCULATE(table_height - plank_thickness / 2)"

  - tool: modeling_create_primitive
    loop: &legs {group: legs, variables: [x, y], ranges: ["0..1", "0..1"]}
    params: {primitive_type: CUBE, size: 1, name: "Leg_{x}{y}"}
  - tool: modeling_transform_object
    loop: *legs
    params:
      name: "Leg_{x}{y}"
      scale: [$leg_size, $leg_size, $leg_height]
      location:
        - "$CALCULATE((2 * {x} - 1) * (table_width / 2 - leg_size))"
        - "$CALCULATE((2 * {y} - 1) * (table_length / 2 - leg_size))"
        - "$CALCULATE(leg_height / 2)"
