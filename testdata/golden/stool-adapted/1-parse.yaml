name: stool
about:
  description: "A round stool, adapted to what the prompt asks for"
parameters:
  seat_height:
    type: float
    default: 0.45
    range: "[0.2, 0.9]"
  seat_radius:
    type: float
    default: 0.18
    range: "[0.12, 0.3]"
  legs:
    type: int
    default: 3
    range: "[3, 6]"
modifiers:
  bar:
    seat_height: 0.78
    legs: 4
  child:
    seat_height: 0.28
    seat_radius: 0.14
steps:
  - at: "workflows/stool.yaml:16"
    tool: modeling_create_primitive
    params:
      primitive_type: CYLINDER
      name: Seat
      radius: "$seat_radius"
      size: 0.04
      location:
        - 0
        - 0
        - "$CALCULATE(seat_height - 0.02)"
  - at: "workflows/stool.yaml:24"
    loop:
      variables:
        - i
      ranges:
        - - "1"
          - legs
    tool: modeling_create_primitive
    params:
      primitive_type: CYLINDER
      name: "Leg_{i}"
      radius: 0.02
      size: "$CALCULATE(seat_height - 0.04)"
      location:
        - "$CALCULATE(0.75 * seat_radius * cos(radians(360 * {i} / legs)))"
        - "$CALCULATE(0.75 * seat_radius * sin(radians(360 * {i} / legs)))"
        - "$CALCULATE((seat_height - 0.04) / 2)"
  - at: "workflows/stool.yaml:36"
    condition: "seat_height > 0.6"
    tool: modeling_create_primitive
    params:
      primitive_type: CYLINDER
      name: Footrest
      radius: "$seat_radius"
      size: 0.02
      location:
        - 0
        - 0
        - "$CALCULATE(seat_height / 3)"
    fields:
      description: A disc to rest the feet on
      optional: true
      tags:
        - footrest
        - bar
  - at: "workflows/stool.yaml:51"
    fields:
      description: A soft pad to sit on
      optional: true
      add_cushion: true
    steps:
      - at: "workflows/stool.yaml:53"
        tool: modeling_create_primitive
        params:
          primitive_type: SPHERE
          name: Cushion
          location:
            - 0
            - 0
            - "$seat_height"
      - at: "workflows/stool.yaml:55"
        tool: modeling_transform_object
        params:
          name: Cushion
          scale:
            - "$CALCULATE(0.95 * seat_radius)"
            - "$CALCULATE(0.95 * seat_radius)"
            - 0.035
