wfc: 2
description: A shed with a doorway, windows and a pitched roof

parameters:
  shed_width: {default: 2.4m, range: [1.6m, 4m]}
  shed_length: {default: 3.2m, range: [2.4m, 6m]}
  wall_height: {default: 2.1m, range: [2m, 2.8m]}
  pitch: {type: float, default: 30, range: [15, 45], description: In degrees}
  windows: {default: 2, type: int, range: [0, 6]}
  board: 5cm
  floor: 10cm
  overhang: 20cm
  window_width: 55cm
  inner: =shed_length - 2 * board
  rise: =shed_width / 2 * tan(radians(pitch))

steps:
  - require: windows * (window_width + 10cm) <= inner
    message: "{windows} windows do not fit"
  - box: {name: Floor, size: [=shed_width, =shed_length, =floor]}

  - for: {side: [Right, Left]}
    rotate: =180deg * loop.index
    steps:
      - box: {name: "Wall_{side}", size: [=board, =inner, =wall_height]}
        at: =[(shed_width - board) / 2, 0, floor]
      - box:
          name: Roof_{side}
          size: =[hypot(shed_width / 2, rise) + overhang, shed_length + 2 * overhang, board]
          anchor: [-1, 0, -1]
        at: =[0, 0, floor + wall_height + rise]
        rotate: =[0, radians(pitch), 0]

  - for: {end: [Front, Back]}
    at: =[0, (loop.index - 0.5) * (shed_length - board), floor]
    steps:
      - box: {name: "Wall_{end}", size: [=shed_width, =board, =wall_height]}
      # The top is pulled up, and narrowed to the ridge.
      - {tool: mesh_select_targeted, params: {action: by_location, axis: Z, min_coord: 0.4, max_coord: 1}}
      - {tool: mesh_extrude_region, params: {move: [0, 0, =rise]}}
      - {tool: mesh_transform_selected, params: {scale: [0, 1, 1]}}
      - {tool: scene_set_mode, params: {mode: OBJECT}}

  - box: {name: Door, size: [0.8, 0.2, 2]}
    at: =[0, -shed_length / 2, floor - 0.1]
  - cut: {object: Wall_Front, cutter: Door}
  - for: {i: 1..windows}
    at: =[shed_width / 2, inner * ((i - 0.5) / windows - 0.5), 1.1]
    steps:
      - box: {name: Pane, size: [0.2, =window_width, 0.6]}
      - cut: {object: Wall_Right, cutter: Pane}

  - {tool: material_create, params: {name: Pine, base_color: [0.72, 0.5, 0.26]}}
  - {tool: material_create, params: {name: Felt, base_color: [0.1, 0.18, 0.16]}}
  - for: {part: "=objects(['Wall_*', 'Roof_*', 'Floor'])"}
    tool: material_assign
    params: {object_name: =part, material_name: ='Felt' if 'Roof' in part else 'Pine'}
