name: opening
description: Cuts a box out of an object, and leaves no cutter behind

parameters:
  wall: {type: string, default: Wall, description: The object to cut}
  size: {type: list, default: [0.8, 0.5, 2], description: "Extent along x, y and z in metres"}
  x: {type: float, default: 0, description: Position of the centre}
  y: {type: float, default: 0, description: Position of the centre}
  base: {type: float, default: 0, description: Height of the lower face}

steps:
  - workflow: box.yaml
    params: {name: Cutter, size: $size, x: $x, y: $y, base: $base}
  - tool: modeling_add_modifier
    params: {name: $wall, modifier_type: BOOLEAN, properties: {object: Cutter}}
  # Until a boolean is applied, deleting its cutter undoes it.
  - tool: modeling_apply_modifier
    params: {name: $wall, modifier_name: BOOLEAN}
  - tool: scene_delete_object
    params: {name: Cutter}
