# Written by wfc bundle from dining.yaml. Edit that file, and bundle it again.

name: dining
description: A round table with chairs all about it

defaults:
  seats: 6
  diameter: 1.4

parameters:
  seats: {type: int, default: 6, range: [2, 8]}
  diameter: {type: float, default: 1.4, range: [1.1, 1.8]}

  # What the steps calculate more than once
  radius: {computed: diameter / 2, depends_on: [diameter]}

steps:
  - tool: modeling_create_primitive
    params: {primitive_type: CYLINDER, name: Foot, radius: 0.32, size: 0.03, location: [0, 0, 0.015]}
  - tool: mesh_select_targeted
    params: {action: by_location, axis: Z, min_coord: 0.0075, max_coord: 0.03}
  - tool: mesh_transform_selected
    params: {scale: [0.8750000000000001, 0.8750000000000001, 1]}
  - tool: mesh_select
    params: {action: all}
  - tool: scene_set_mode
    params: {mode: OBJECT}
  - tool: modeling_create_primitive
    params: {primitive_type: CYLINDER, name: Column, radius: 0.07, size: 0.68, location: [0, 0, 0.37]}
  - tool: modeling_create_primitive
    params: {primitive_type: CYLINDER, name: Top, radius: "$radius", size: 0.03, location: [0, 0, 0.725]}

  - tool: modeling_create_primitive
    loop: {group: i, variable: i, range: "1..seats"}
    params:
      primitive_type: CUBE
      name: "Chair{i}_Leg1"
      size: 1
      location:
        - "$CALCULATE(-((radius + 0.12) * sin(6.283185307179586 * {i} / seats)) + (-0.202 * cos(6.283185307179586 * {i} / seats) - -0.192 * sin(6.283185307179586 * {i} / seats)))"
        - "$CALCULATE((radius + 0.12) * cos(6.283185307179586 * {i} / seats) + (-0.202 * sin(6.283185307179586 * {i} / seats) + -0.192 * cos(6.283185307179586 * {i} / seats)))"
        - 0.216
      rotation: [0, 0, "$CALCULATE(6.283185307179586 * {i} / seats)"]
  - tool: modeling_transform_object
    loop: {group: i, variable: i, range: "1..seats"}
    params: {name: "Chair{i}_Leg1", scale: [0.036, 0.036, 0.432]}
  - tool: modeling_create_primitive
    loop: {group: i, variable: i, range: "1..seats"}
    params:
      primitive_type: CUBE
      name: "Chair{i}_Leg2"
      size: 1
      location:
        - "$CALCULATE(-((radius + 0.12) * sin(6.283185307179586 * {i} / seats)) + (-0.202 * cos(6.283185307179586 * {i} / seats) - 0.192 * sin(6.283185307179586 * {i} / seats)))"
        - "$CALCULATE((radius + 0.12) * cos(6.283185307179586 * {i} / seats) + (-0.202 * sin(6.283185307179586 * {i} / seats) + 0.192 * cos(6.283185307179586 * {i} / seats)))"
        - 0.216
      rotation: [0, 0, "$CALCULATE(6.283185307179586 * {i} / seats)"]
  - tool: modeling_transform_object
    loop: {group: i, variable: i, range: "1..seats"}
    params: {name: "Chair{i}_Leg2", scale: [0.036, 0.036, 0.432]}
  - tool: modeling_create_primitive
    loop: {group: i, variable: i, range: "1..seats"}
    params:
      primitive_type: CUBE
      name: "Chair{i}_Leg3"
      size: 1
      location:
        - "$CALCULATE(-((radius + 0.12) * sin(6.283185307179586 * {i} / seats)) + (0.202 * cos(6.283185307179586 * {i} / seats) - -0.192 * sin(6.283185307179586 * {i} / seats)))"
        - "$CALCULATE((radius + 0.12) * cos(6.283185307179586 * {i} / seats) + (0.202 * sin(6.283185307179586 * {i} / seats) + -0.192 * cos(6.283185307179586 * {i} / seats)))"
        - 0.216
      rotation: [0, 0, "$CALCULATE(6.283185307179586 * {i} / seats)"]
  - tool: modeling_transform_object
    loop: {group: i, variable: i, range: "1..seats"}
    params: {name: "Chair{i}_Leg3", scale: [0.036, 0.036, 0.432]}
  - tool: modeling_create_primitive
    loop: {group: i, variable: i, range: "1..seats"}
    params:
      primitive_type: CUBE
      name: "Chair{i}_Leg4"
      size: 1
      location:
        - "$CALCULATE(-((radius + 0.12) * sin(6.283185307179586 * {i} / seats)) + (0.202 * cos(6.283185307179586 * {i} / seats) - 0.192 * sin(6.283185307179586 * {i} / seats)))"
        - "$CALCULATE((radius + 0.12) * cos(6.283185307179586 * {i} / seats) + (0.202 * sin(6.283185307179586 * {i} / seats) + 0.192 * cos(6.283185307179586 * {i} / seats)))"
        - 0.216
      rotation: [0, 0, "$CALCULATE(6.283185307179586 * {i} / seats)"]
  - tool: modeling_transform_object
    loop: {group: i, variable: i, range: "1..seats"}
    params: {name: "Chair{i}_Leg4", scale: [0.036, 0.036, 0.432]}
  - tool: modeling_create_primitive
    loop: {group: i, variable: i, range: "1..seats"}
    params:
      primitive_type: CUBE
      name: "Chair{i}_Side1"
      size: 1
      location:
        - "$CALCULATE(-((radius + 0.12) * sin(6.283185307179586 * {i} / seats)) + -0.202 * cos(6.283185307179586 * {i} / seats))"
        - "$CALCULATE((radius + 0.12) * cos(6.283185307179586 * {i} / seats) + -0.202 * sin(6.283185307179586 * {i} / seats))"
        - 0.402
      rotation: [0, 0, "$CALCULATE(6.283185307179586 * {i} / seats)"]
  - tool: modeling_transform_object
    loop: {group: i, variable: i, range: "1..seats"}
    params: {name: "Chair{i}_Side1", scale: [0.018, 0.348, 0.06]}
  - tool: modeling_create_primitive
    loop: {group: i, variable: i, range: "1..seats"}
    params:
      primitive_type: CUBE
      name: "Chair{i}_Apron1"
      size: 1
      location:
        - "$CALCULATE(-((radius + 0.12) * sin(6.283185307179586 * {i} / seats)) + -(-0.192 * sin(6.283185307179586 * {i} / seats)))"
        - "$CALCULATE((radius + 0.12) * cos(6.283185307179586 * {i} / seats) + -0.192 * cos(6.283185307179586 * {i} / seats))"
        - 0.402
      rotation: [0, 0, "$CALCULATE(6.283185307179586 * {i} / seats)"]
  - tool: modeling_transform_object
    loop: {group: i, variable: i, range: "1..seats"}
    params: {name: "Chair{i}_Apron1", scale: [0.368, 0.018, 0.06]}
  - tool: modeling_create_primitive
    loop: {group: i, variable: i, range: "1..seats"}
    params:
      primitive_type: CUBE
      name: "Chair{i}_Side2"
      size: 1
      location:
        - "$CALCULATE(-((radius + 0.12) * sin(6.283185307179586 * {i} / seats)) + 0.202 * cos(6.283185307179586 * {i} / seats))"
        - "$CALCULATE((radius + 0.12) * cos(6.283185307179586 * {i} / seats) + 0.202 * sin(6.283185307179586 * {i} / seats))"
        - 0.402
      rotation: [0, 0, "$CALCULATE(6.283185307179586 * {i} / seats)"]
  - tool: modeling_transform_object
    loop: {group: i, variable: i, range: "1..seats"}
    params: {name: "Chair{i}_Side2", scale: [0.018, 0.348, 0.06]}
  - tool: modeling_create_primitive
    loop: {group: i, variable: i, range: "1..seats"}
    params:
      primitive_type: CUBE
      name: "Chair{i}_Apron2"
      size: 1
      location:
        - "$CALCULATE(-((radius + 0.12) * sin(6.283185307179586 * {i} / seats)) + -(0.192 * sin(6.283185307179586 * {i} / seats)))"
        - "$CALCULATE((radius + 0.12) * cos(6.283185307179586 * {i} / seats) + 0.192 * cos(6.283185307179586 * {i} / seats))"
        - 0.402
      rotation: [0, 0, "$CALCULATE(6.283185307179586 * {i} / seats)"]
  - tool: modeling_transform_object
    loop: {group: i, variable: i, range: "1..seats"}
    params: {name: "Chair{i}_Apron2", scale: [0.368, 0.018, 0.06]}
  - tool: modeling_create_primitive
    loop: {group: i, variable: i, range: "1..seats"}
    params:
      primitive_type: CUBE
      name: "Chair{i}_Slat1"
      size: 1
      location:
        - "$CALCULATE(-((radius + 0.12) * sin(6.283185307179586 * {i} / seats)) + -(-0.1605 * sin(6.283185307179586 * {i} / seats)))"
        - "$CALCULATE((radius + 0.12) * cos(6.283185307179586 * {i} / seats) + -0.1605 * cos(6.283185307179586 * {i} / seats))"
        - 0.441
      rotation: [0, 0, "$CALCULATE(6.283185307179586 * {i} / seats)"]
  - tool: modeling_transform_object
    loop: {group: i, variable: i, range: "1..seats"}
    params: {name: "Chair{i}_Slat1", scale: [0.44, 0.099, 0.018]}
  - tool: modeling_create_primitive
    loop: {group: i, variable: i, range: "1..seats"}
    params:
      primitive_type: CUBE
      name: "Chair{i}_Slat2"
      size: 1
      location:
        - "$CALCULATE(-((radius + 0.12) * sin(6.283185307179586 * {i} / seats)) + -(-0.0535 * sin(6.283185307179586 * {i} / seats)))"
        - "$CALCULATE((radius + 0.12) * cos(6.283185307179586 * {i} / seats) + -0.0535 * cos(6.283185307179586 * {i} / seats))"
        - 0.441
      rotation: [0, 0, "$CALCULATE(6.283185307179586 * {i} / seats)"]
  - tool: modeling_transform_object
    loop: {group: i, variable: i, range: "1..seats"}
    params: {name: "Chair{i}_Slat2", scale: [0.44, 0.099, 0.018]}
  - tool: modeling_create_primitive
    loop: {group: i, variable: i, range: "1..seats"}
    params:
      primitive_type: CUBE
      name: "Chair{i}_Slat3"
      size: 1
      location:
        - "$CALCULATE(-((radius + 0.12) * sin(6.283185307179586 * {i} / seats)) + -(0.0535 * sin(6.283185307179586 * {i} / seats)))"
        - "$CALCULATE((radius + 0.12) * cos(6.283185307179586 * {i} / seats) + 0.0535 * cos(6.283185307179586 * {i} / seats))"
        - 0.441
      rotation: [0, 0, "$CALCULATE(6.283185307179586 * {i} / seats)"]
  - tool: modeling_transform_object
    loop: {group: i, variable: i, range: "1..seats"}
    params: {name: "Chair{i}_Slat3", scale: [0.44, 0.099, 0.018]}
  - tool: modeling_create_primitive
    loop: {group: i, variable: i, range: "1..seats"}
    params:
      primitive_type: CUBE
      name: "Chair{i}_Slat4"
      size: 1
      location:
        - "$CALCULATE(-((radius + 0.12) * sin(6.283185307179586 * {i} / seats)) + -(0.1605 * sin(6.283185307179586 * {i} / seats)))"
        - "$CALCULATE((radius + 0.12) * cos(6.283185307179586 * {i} / seats) + 0.1605 * cos(6.283185307179586 * {i} / seats))"
        - 0.441
      rotation: [0, 0, "$CALCULATE(6.283185307179586 * {i} / seats)"]
  - tool: modeling_transform_object
    loop: {group: i, variable: i, range: "1..seats"}
    params: {name: "Chair{i}_Slat4", scale: [0.44, 0.099, 0.018]}
  - tool: modeling_create_primitive
    loop: {group: i, variable: i, range: "1..seats"}
    params:
      primitive_type: CUBE
      name: "Chair{i}_Post1"
      size: 1
      location:
        - "$CALCULATE(-((radius + 0.12) * sin(6.283185307179586 * {i} / seats)) + -(0.21 * sin(6.283185307179586 * {i} / seats)) + (-0.202 * cos(6.283185307179586 * {i} / seats) - -0.0176066568132085 * sin(6.283185307179586 * {i} / seats)) + -(0.04366145507172946 * sin(6.283185307179586 * {i} / seats)))"
        - "$CALCULATE((radius + 0.12) * cos(6.283185307179586 * {i} / seats) + 0.21 * cos(6.283185307179586 * {i} / seats) + (-0.202 * sin(6.283185307179586 * {i} / seats) + -0.0176066568132085 * cos(6.283185307179586 * {i} / seats)) + 0.04366145507172946 * cos(6.283185307179586 * {i} / seats))"
        - 0.6591534065888188
      rotation: [-0.20943951023931956, 0, "$CALCULATE(6.283185307179586 * {i} / seats)"]
  - tool: modeling_transform_object
    loop: {group: i, variable: i, range: "1..seats"}
    params: {name: "Chair{i}_Post1", scale: [0.036, 0.036, 0.42]}
  - tool: modeling_create_primitive
    loop: {group: i, variable: i, range: "1..seats"}
    params:
      primitive_type: CUBE
      name: "Chair{i}_Post2"
      size: 1
      location:
        - "$CALCULATE(-((radius + 0.12) * sin(6.283185307179586 * {i} / seats)) + -(0.21 * sin(6.283185307179586 * {i} / seats)) + (0.202 * cos(6.283185307179586 * {i} / seats) - -0.0176066568132085 * sin(6.283185307179586 * {i} / seats)) + -(0.04366145507172946 * sin(6.283185307179586 * {i} / seats)))"
        - "$CALCULATE((radius + 0.12) * cos(6.283185307179586 * {i} / seats) + 0.21 * cos(6.283185307179586 * {i} / seats) + (0.202 * sin(6.283185307179586 * {i} / seats) + -0.0176066568132085 * cos(6.283185307179586 * {i} / seats)) + 0.04366145507172946 * cos(6.283185307179586 * {i} / seats))"
        - 0.6591534065888188
      rotation: [-0.20943951023931956, 0, "$CALCULATE(6.283185307179586 * {i} / seats)"]
  - tool: modeling_transform_object
    loop: {group: i, variable: i, range: "1..seats"}
    params: {name: "Chair{i}_Post2", scale: [0.036, 0.036, 0.42]}
  - tool: modeling_create_primitive
    loop: {group: i, variable: i, range: "1..seats"}
    params:
      primitive_type: CUBE
      name: "Chair{i}_Rail1"
      size: 1
      location:
        - "$CALCULATE(-((radius + 0.12) * sin(6.283185307179586 * {i} / seats)) + -(0.21 * sin(6.283185307179586 * {i} / seats)) + -(0.02605479825852096 * sin(6.283185307179586 * {i} / seats)) + -(-0.005197792270443984 * sin(6.283185307179586 * {i} / seats)))"
        - "$CALCULATE((radius + 0.12) * cos(6.283185307179586 * {i} / seats) + 0.21 * cos(6.283185307179586 * {i} / seats) + 0.02605479825852096 * cos(6.283185307179586 * {i} / seats) + -0.005197792270443984 * cos(6.283185307179586 * {i} / seats))"
        - 0.6346997165704736
      rotation: [-0.20943951023931956, 0, "$CALCULATE(6.283185307179586 * {i} / seats)"]
  - tool: modeling_transform_object
    loop: {group: i, variable: i, range: "1..seats"}
    params: {name: "Chair{i}_Rail1", scale: [0.368, 0.018, 0.05]}
  - tool: modeling_create_primitive
    loop: {group: i, variable: i, range: "1..seats"}
    params:
      primitive_type: CUBE
      name: "Chair{i}_Rail2"
      size: 1
      location:
        - "$CALCULATE(-((radius + 0.12) * sin(6.283185307179586 * {i} / seats)) + -(0.21 * sin(6.283185307179586 * {i} / seats)) + -(0.047885525794385694 * sin(6.283185307179586 * {i} / seats)) + -(-0.005197792270443984 * sin(6.283185307179586 * {i} / seats)))"
        - "$CALCULATE((radius + 0.12) * cos(6.283185307179586 * {i} / seats) + 0.21 * cos(6.283185307179586 * {i} / seats) + 0.047885525794385694 * cos(6.283185307179586 * {i} / seats) + -0.005197792270443984 * cos(6.283185307179586 * {i} / seats))"
        - 0.7374052146475233
      rotation: [-0.20943951023931956, 0, "$CALCULATE(6.283185307179586 * {i} / seats)"]
  - tool: modeling_transform_object
    loop: {group: i, variable: i, range: "1..seats"}
    params: {name: "Chair{i}_Rail2", scale: [0.368, 0.018, 0.05]}
  - tool: modeling_create_primitive
    loop: {group: i, variable: i, range: "1..seats"}
    params:
      primitive_type: CUBE
      name: "Chair{i}_Rail3"
      size: 1
      location:
        - "$CALCULATE(-((radius + 0.12) * sin(6.283185307179586 * {i} / seats)) + -(0.21 * sin(6.283185307179586 * {i} / seats)) + -(0.06971625333025042 * sin(6.283185307179586 * {i} / seats)) + -(-0.005197792270443984 * sin(6.283185307179586 * {i} / seats)))"
        - "$CALCULATE((radius + 0.12) * cos(6.283185307179586 * {i} / seats) + 0.21 * cos(6.283185307179586 * {i} / seats) + 0.06971625333025042 * cos(6.283185307179586 * {i} / seats) + -0.005197792270443984 * cos(6.283185307179586 * {i} / seats))"
        - 0.8401107127245728
      rotation: [-0.20943951023931956, 0, "$CALCULATE(6.283185307179586 * {i} / seats)"]
  - tool: modeling_transform_object
    loop: {group: i, variable: i, range: "1..seats"}
    params: {name: "Chair{i}_Rail3", scale: [0.368, 0.018, 0.05]}
