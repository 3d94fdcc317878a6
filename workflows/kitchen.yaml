wfc: 2
description: A run of kitchen cabinets under one worktop

parameters:
  units:
    description: From left to right. A unit without drawers has a door.
    fields:
      width: {default: 600mm, range: [300mm, 1200mm]}
      drawers: {type: int, default: 0, range: [0, 5]}
    default: [{width: 400mm}, {width: 800mm, drawers: 3}, {}, {width: 500mm, drawers: 4}]
  height: {default: 720mm, range: [600mm, 800mm], description: Without the plinth}
  depth: {default: 560mm, range: [400mm, 650mm]}
  plinth: 120mm
  run: =sum(unit.width for unit in units)

parts:
  front: # Its origin is the middle of its top edge, at the back.
    parameters: {width: 600mm, height: 200mm}
    steps:
      - box: {name: Front, size: [=width - 4mm, 19mm, =height - 4mm], anchor: [0, 1, 1], bevel: 2mm, material: Paint}
        at: [0, 0, -2mm]
      - at: [0, -19mm, -50mm]
        steps:
          - rod: {name: Handle, start: [-90mm, -30mm, 0], end: [90mm, -30mm, 0], radius: 6mm, material: Brass}
          - for: {x: [-64mm, 64mm]}
            rod: {name: "Post{loop.iteration}", start: [=x, 0, 0], end: [=x, -30mm, 0], radius: 4mm, material: Brass}

steps:
  - {tool: material_create, params: {name: Paint, base_color: [0.16, 0.3, 0.27]}}
  - {tool: material_create, params: {name: Brass, base_color: [0.8, 0.6, 0.25]}}
  - {tool: material_create, params: {name: Oak, base_color: [0.72, 0.55, 0.34]}}

  - box: {name: Plinth, size: [=run, =depth - 60mm, =plinth], anchor: corner, material: Paint}
    at: [0, 60mm, 0]
  - for: {unit: =units}
    let:
      fronts: =max(unit.drawers, 1)
      left: =sum(units[i].width for i in range(loop.index))
    at: [=left + unit.width / 2, 0, =plinth]
    prefix: Unit{loop.iteration}_
    steps:
      - box: {name: Carcass, size: [=unit.width, =depth, =height], anchor: [0, -1, -1], material: Paint}
      - for: {row: 1..fronts}
        front: {width: =unit.width, height: =height / fronts}
        at: [0, 0, =height * row / fronts]
        prefix: Row{row}_
  - box: {name: Worktop, size: [=run, =depth + 40mm, 30mm], anchor: corner, bevel: 3mm, material: Oak}
    at: [0, -40mm, =plinth + height]
