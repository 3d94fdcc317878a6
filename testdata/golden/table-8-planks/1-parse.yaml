name: table
about:
  description: A table whose planks fill the same top at any count
parameters:
  table_width:
    type: float
    default: 0.8
    range: "[0.4, 1.5]"
  table_length:
    type: float
    default: 1.2
    range: "[0.6, 2.5]"
  table_height:
    type: float
    default: 0.75
    range: "[0.4, 1.1]"
  plank_max_width:
    type: float
    default: 0.15
    range: "[0.05, 0.3]"
  plank_count:
    type: int
    computed: "ceil(round(table_width / plank_max_width, 9))"
    range: "[1, 40]"
  plank_width:
    type: float
    computed: table_width / plank_count
  leg_height:
    type: float
    computed: table_height - plank_thickness
  plank_thickness:
    default: 0.03
  leg_size:
    default: 0.06
steps:
  - at: "workflows/table.yaml:23"
    loop:
      group: planks
      variables:
        - i
      ranges:
        - - "1"
          - plank_count
    tool: modeling_create_primitive
    params:
      primitive_type: CUBE
      size: 1
      name: "Plank_{i}"
  - at: "workflows/table.yaml:26"
    loop:
      group: planks
      variables:
        - i
      ranges:
        - - "1"
          - plank_count
    tool: modeling_transform_object
    params:
      name: "Plank_{i}"
      scale:
        - "$plank_width"
        - "$table_length"
        - "$plank_thickness"
      location:
        - "$CALCULATE(plank_width * ({i} - 0.5) - table_width / 2)"
        - 0
        - "$CALCULATE(table_height - plank_thickness / 2)"
  - at: "workflows/table.yaml:36"
    loop:
      group: legs
      variables:
        - x
        - "y"
      ranges:
        - - "0"
          - "1"
        - - "0"
          - "1"
    tool: modeling_create_primitive
    params:
      primitive_type: CUBE
      size: 1
      name: "Leg_{x}{y}"
  - at: "workflows/table.yaml:39"
    loop:
      group: legs
      variables:
        - x
        - "y"
      ranges:
        - - "0"
          - "1"
        - - "0"
          - "1"
    tool: modeling_transform_object
    params:
      name: "Leg_{x}{y}"
      scale:
        - "$leg_size"
        - "$leg_size"
        - "$leg_height"
      location:
        - "$CALCULATE((2 * {x} - 1) * (table_width / 2 - leg_size))"
        - "$CALCULATE((2 * {y} - 1) * (table_length / 2 - leg_size))"
        - "$CALCULATE(leg_height / 2)"
