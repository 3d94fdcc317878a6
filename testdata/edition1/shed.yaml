name: shed
description: A garden shed with a doorway, a row of windows and a pitched roof

parameters:
  shed_width: {type: float, default: 2.4, range: [1.6, 4], description: Across the gable}
  shed_length: {type: float, default: 3.2, range: [2.4, 6], description: Along the ridge}
  wall_height: {type: float, default: 2.1, range: [2, 2.8]}
  pitch: {type: float, default: 30, range: [15, 45], description: Of the roof in degrees}
  windows: {type: int, default: 2, range: [0, 6], description: In the wall towards +X}
  inner_length: {computed: "shed_length - 2 * board"}
  rise: {computed: "shed_width / 2 * tan(radians(pitch))", description: From the eaves to the ridge}

defaults:
  board: 0.05
  overhang: 0.2
  floor: 0.1
  window_width: 0.55

steps:
  - require: "windows * (window_width + 0.1) <= inner_length"
    message: "{windows} windows do not fit in a wall of {inner_length:.2f} m"

  - workflow: parts/box.yaml
    params: {name: Floor, size: [$shed_width, $shed_length, $floor]}

  - loop: {variable: side, values: [{name: Left, at: -1}, {name: Right, at: 1}]}
    workflow: parts/box.yaml
    params:
      name: "Wall_{side.name}"
      size: [$board, $inner_length, $wall_height]
      x: "$CALCULATE(side.at * (shed_width - board) / 2)"
      base: $floor

  # A gable is a wall whose top is pulled up, and then narrowed to the ridge.
  - loop: {variable: end, values: [{name: Front, at: -1}, {name: Back, at: 1}]}
    steps:
      - workflow: parts/box.yaml
        params:
          name: "Wall_{end.name}"
          size: [$shed_width, $board, $wall_height]
          y: "$CALCULATE(end.at * (shed_length - board) / 2)"
          base: $floor
      - tool: mesh_select_targeted
        params: {action: by_location, element_type: FACE, axis: Z, min_coord: 0.4, max_coord: 0.6}
      - tool: mesh_extrude_region
        params: {move: [0, 0, $rise]}
      - tool: mesh_transform_selected
        params: {scale: [0, 1, 1]}
      - tool: scene_set_mode
        params: {mode: OBJECT}

  - workflow: parts/opening.yaml
    params: {wall: Wall_Front, size: [0.8, 0.2, 2], y: "$CALCULATE(-shed_length / 2)", base: "$CALCULATE(floor - 0.1)"}

  - loop: {variable: i, range: "1..windows"}
    workflow: parts/opening.yaml
    params:
      wall: Wall_Right
      size: [0.2, $window_width, 0.6]
      x: "$CALCULATE(shed_width / 2)"
      y: "$CALCULATE(inner_length * ((i - 0.5) / windows - 0.5))"
      base: 1.1

  # Each half of the roof lies on the gables. The ridge is measured, and not worked out a second time.
  - loop: {variable: side, values: [{name: Left, at: -1}, {name: Right, at: 1}]}
    let:
      angle: "$CALCULATE(radians(pitch))"
      slope: "$CALCULATE(hypot(shed_width / 2, rise) + overhang)"
      ridge: "$CALCULATE(bounds('Wall_*').max[2])"
    steps:
      - tool: modeling_create_primitive
        params: {primitive_type: CUBE, size: 1, name: "Roof_{side.name}"}
      - tool: modeling_transform_object
        params:
          name: "Roof_{side.name}"
          scale: [$slope, "$CALCULATE(shed_length + 2 * overhang)", $board]
          rotation: [0, "$CALCULATE(side.at * angle)", 0]
          location:
            - "$CALCULATE(side.at * (slope * cos(angle) + board * sin(angle)) / 2)"
            - 0
            - "$CALCULATE(ridge - (slope * sin(angle) - board * cos(angle)) / 2)"

  - assert: "gap('Roof_Left', 'Roof_Right') < 0.001"
    message: The roof is open at the ridge

  - loop:
      variable: paint
      values:
        - {name: Pine, color: [0.72, 0.5, 0.26], objects: ["Wall_*", Floor]}
        - {name: Felt, color: [0.1, 0.18, 0.16], objects: "Roof_*"}
    steps:
      - tool: material_create
        params: {name: $paint.name, base_color: $paint.color}
      - tool: material_assign
        loop: {variable: object, values: "$CALCULATE(objects(paint.objects))"}
        params: {material_name: $paint.name, object_name: $object}
