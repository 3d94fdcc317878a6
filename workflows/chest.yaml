wfc: 2
description: A chest of drawers

parameters:
  chest_width: {default: 80cm, range: [30cm, 1.6m]}
  chest_depth: {default: 45cm, range: [30cm, 60cm]}
  drawers:
    fields: {name: Drawer, height: {type: length, range: [5cm, 1m]}, knob: true}
    default:
      - {name: Linen, height: 25cm}
      - {name: Socks, height: 125mm, knob: false}
state: {z: 0}

steps:
  - for: {d: =drawers}
    at: [0, 0, =z]
    prefix: Drawer_{loop.iteration:02d}_
    steps:
      - box: {name: =d.name, size: [=chest_width, =chest_depth, =d.height]}
      - sphere: {name: "{d.name}_Knob", radius: 15mm, anchor: center}
        at: =[0, -chest_depth / 2, d.height / 2]
        condition: d.knob
      - set: {z: =z + d.height}
  - box: {name: Top, size: [=chest_width + 4cm, =chest_depth + 4cm, 2cm]}
    at: [0, 0, =z]
  - tool: modeling_join_objects
    params:
      object_names: =objects(['Drawer_*', 'Top'])
