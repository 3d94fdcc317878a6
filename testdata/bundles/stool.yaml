# Written by wfc bundle from stool.yaml. Edit that file, and bundle it again.

# wfc expand stool.yaml --prompt "a bar stool with a cushion" --confidence medium
name: stool
description: "A round stool, adapted to what the prompt asks for"

defaults:
  seat_height: 0.45
  seat_radius: 0.18
  legs: 3

parameters:
  seat_height: {type: float, default: 0.45, range: [0.2, 0.9]}
  seat_radius: {type: float, default: 0.18, range: [0.12, 0.3]}
  legs: {type: int, default: 3, range: [3, 6]}

modifiers:
  bar: {seat_height: 0.78, legs: 4}
  child: {seat_height: 0.28, seat_radius: 0.14}

steps:
  # The size of a CYLINDER is its height.
  - tool: modeling_create_primitive
    params:
      primitive_type: CYLINDER
      name: Seat
      radius: "$seat_radius"
      size: 0.04
      location: [0, 0, "$CALCULATE(seat_height - 0.02)"]

  - tool: modeling_create_primitive
    loop: {variable: i, range: "1..legs"}
    params:
      primitive_type: CYLINDER
      name: "Leg_{i}"
      radius: 0.02
      size: "$CALCULATE(seat_height - 0.04)"
      location:
        - "$CALCULATE(0.75 * seat_radius * cos(radians(360 * {i} / legs)))"
        - "$CALCULATE(0.75 * seat_radius * sin(radians(360 * {i} / legs)))"
        - "$CALCULATE((seat_height - 0.04) / 2)"

  - tool: modeling_create_primitive
    condition: "seat_height > 0.6"
    params:
      primitive_type: CYLINDER
      name: Footrest
      radius: "$seat_radius"
      size: 0.02
      location: [0, 0, "$CALCULATE(seat_height / 3)"]
    description: A disc to rest the feet on
    optional: true
    tags: [footrest, bar]

  # A new primitive takes no scale, so flattening the sphere is a call of its own.
  - tool: modeling_create_primitive
    params: {primitive_type: SPHERE, name: Cushion, location: [0, 0, "$seat_height"]}
    optional: true
    add_cushion: true
    description: A soft pad to sit on
  - tool: modeling_transform_object
    params: {name: Cushion, scale: ["$CALCULATE(0.95 * seat_radius)", "$CALCULATE(0.95 * seat_radius)", 0.035]}
    optional: true
    add_cushion: true
    description: A soft pad to sit on
