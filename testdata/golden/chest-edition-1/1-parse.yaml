name: chest
about:
  description: "A chest of drawers, as tall as its list of drawers makes it"
parameters:
  chest_width:
    type: float
    default: 0.8
    range: "[0.3, 1.6]"
  chest_depth:
    type: float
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
state:
  z: 0
  made: []
steps:
  - at: "testdata/edition1/chest.yaml:19"
    require: "all([drawer.height >= 0.05 for drawer in drawers])"
    message: A drawer needs a height of at least 5 cm
  - at: "testdata/edition1/chest.yaml:25"
    loop:
      variables:
        - drawer
      index: k
      values: "$drawers"
    let:
      name: "Drawer_{k + 1:02d}_{drawer.name}"
    steps:
      - at: "testdata/edition1/chest.yaml:26"
        workflow: parts/box.yaml
        params:
          name: "$name"
          size:
            - "$chest_width"
            - "$chest_depth"
            - "$drawer.height"
          base: "$z"
        outputs:
          z: top
        steps:
          - at: "testdata/edition1/parts/box.yaml:13"
            tool: modeling_create_primitive
            params:
              primitive_type: CUBE
              size: 1
              name: "$name"
          - at: "testdata/edition1/parts/box.yaml:15"
            tool: modeling_transform_object
            params:
              name: "$name"
              scale: "$size"
              location:
                - "$x"
                - "$y"
                - "$CALCULATE((base + top) / 2)"
      - at: "testdata/edition1/chest.yaml:29"
        set:
          made: "$CALCULATE(made + [name])"
      - at: "testdata/edition1/chest.yaml:32"
        condition: "'knob' not in drawer or drawer.knob"
        steps:
          - at: "testdata/edition1/chest.yaml:33"
            tool: modeling_create_primitive
            params:
              primitive_type: SPHERE
              name: "{name}_Knob"
              radius: 0.015
              location:
                - 0
                - "$CALCULATE(-chest_depth / 2)"
                - "$CALCULATE(z - drawer.height / 2)"
          - at: "testdata/edition1/chest.yaml:39"
            set:
              made: "$CALCULATE(made + [name + '_Knob'])"
  - at: "testdata/edition1/chest.yaml:41"
    workflow: parts/box.yaml
    params:
      name: Top
      size:
        - "$CALCULATE(chest_width + 0.04)"
        - "$CALCULATE(chest_depth + 0.04)"
        - 0.02
      base: "$z"
  - at: "testdata/edition1/chest.yaml:44"
    tool: modeling_join_objects
    params:
      object_names: "$CALCULATE(made + ['Top'])"
