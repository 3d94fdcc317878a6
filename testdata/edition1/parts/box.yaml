name: box
description: A named box that stands on a given height

parameters:
  name: {type: string, default: Box}
  size: {type: list, default: [1, 1, 1], description: "Extent along x, y and z in metres"}
  x: {type: float, default: 0, description: Position of the centre}
  y: {type: float, default: 0, description: Position of the centre}
  base: {type: float, default: 0, description: Height of the lower face}
  top: {type: float, computed: "base + size[2]", description: Height of the upper face}

steps:
  - tool: modeling_create_primitive
    params: {primitive_type: CUBE, size: 1, name: $name}
  - tool: modeling_transform_object
    params:
      name: $name
      scale: $size
      location: [$x, $y, "$CALCULATE((base + top) / 2)"]
