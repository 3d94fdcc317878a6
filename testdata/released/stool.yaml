# wfc expand stool.yaml --prompt "a bar stool with a cushion" --confidence medium
name: stool
description: A round stool, adapted to what the prompt asks for

parameters:
  seat_height: {type: float, default: 0.45, range: [0.2, 0.9]}
  seat_radius: {type: float, default: 0.18, range: [0.12, 0.3]}
  legs: {type: int, default: 3, range: [3, 6]}

modifiers:
  bar: {seat_height: 0.78, legs: 4}
  child: {seat_height: 0.28, seat_radius: 0.14}

steps:
  # A CYLINDER of radius 1 and size 2 reaches 1 m each way, so its scale is half its extent.
  - tool: modeling_create_primitive
    params:
      primitive_type: CYLINDER
      name: Seat
      scale: [$seat_radius, $seat_radius, 0.02]
      location: [0, 0, $seat_height]

  - tool: modeling_create_primitive
    loop: {variable: i, range: "1..legs"}
    params:
      primitive_type: CYLINDER
      name: "Leg_{i}"
      scale: [0.02, 0.02, "$CALCULATE(seat_height / 2)"]
      location:
        - "$CALCULATE(0.75 * seat_radius * cos(radians(360 * {i} / legs)))"
        - "$CALCULATE(0.75 * seat_radius * sin(radians(360 * {i} / legs)))"
        - "$CALCULATE(seat_height / 2)"

  - tool: modeling_create_primitive
    description: A disc to rest the feet on
    optional: true
    tags: [footrest, bar]
    condition: "seat_height > 0.6"
    params:
      primitive_type: CYLINDER
      name: Footrest
      scale: [$seat_radius, $seat_radius, 0.01]
      location: [0, 0, "$CALCULATE(seat_height / 3)"]

  - tool: modeling_create_primitive
    description: A soft pad to sit on
    optional: true
    add_cushion: true
    params:
      primitive_type: SPHERE
      name: Cushion
      scale: [$seat_radius, $seat_radius, 0.04]
      location: [0, 0, "$CALCULATE(seat_height + 0.02)"]
