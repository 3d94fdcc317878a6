name: chest
about:
  description: A chest of drawers
parameters:
  chest_width:
    type: length
    default: 0.8
    range: "[0.3, 1.6]"
  chest_depth:
    type: length
    default: 0.45
    range: "[0.3, 0.6]"
  drawers:
    type: list
    default:
      - name: Linen
        height: 0.25
      - name: Socks
        height: 0.125
        knob: false
    fields:
      name:
        type: string
        default: Drawer
      height:
        type: length
        range: "[0.05, 1]"
      knob:
        type: bool
        default: true
state:
  z: 0
steps:
  - at: "workflows/chest.yaml:18"
    loop:
      variables:
        - d
      values: "=drawers"
    frame:
      at:
        - 0
        - 0
        - "=z"
      prefix: "Drawer_{loop.iteration:02d}_"
    steps:
      - at: "workflows/chest.yaml:19"
        part: box
        params:
          name: "=d.name"
          size:
            - "=chest_width"
            - "=chest_depth"
            - "=d.height"
      - at: "workflows/chest.yaml:20"
        frame:
          at: "=[0, -chest_depth / 2, d.height / 2]"
        condition: d.knob
        part: sphere
        params:
          name: "{d.name}_Knob"
          radius: 0.015
          anchor: center
      - at: "workflows/chest.yaml:23"
        set:
          z: "=z + d.height"
  - at: "workflows/chest.yaml:24"
    frame:
      at:
        - 0
        - 0
        - "=z"
    part: box
    params:
      name: Top
      size:
        - "=chest_width + 4cm"
        - "=chest_depth + 4cm"
        - 0.02
  - at: "workflows/chest.yaml:26"
    tool: modeling_join_objects
    params:
      object_names: "=objects(['Drawer_*', 'Top'])"
