name: chest
description: A chest of drawers, as tall as its list of drawers makes it

parameters:
  chest_width: {type: float, default: 0.8, range: [0.3, 1.6]}
  chest_depth: {type: float, default: 0.45, range: [0.3, 0.6]}
  drawers:
    type: list
    description: From the floor up
    default:
      - {name: Linen, height: 0.25}
      - {name: Socks, height: 0.125, knob: false}

state:
  z: 0 # the height reached so far
  made: []

steps:
  - require: "all([drawer.height >= 0.05 for drawer in drawers])"
    message: A drawer needs a height of at least 5 cm

  - loop: {variable: drawer, values: $drawers, index: k}
    let:
      name: "Drawer_{k + 1:02d}_{drawer.name}"
    steps:
      - workflow: parts/box.yaml
        params: {name: $name, size: [$chest_width, $chest_depth, $drawer.height], base: $z}
        outputs: {z: top}
      - set: {made: "$CALCULATE(made + [name])"}

      - condition: "'knob' not in drawer or drawer.knob"
        steps:
          - tool: modeling_create_primitive
            params:
              primitive_type: SPHERE
              name: "{name}_Knob"
              radius: 0.015
              location: [0, "$CALCULATE(-chest_depth / 2)", "$CALCULATE(z - drawer.height / 2)"]
          - set: {made: "$CALCULATE(made + [name + '_Knob'])"}

  - workflow: parts/box.yaml
    params: {name: Top, size: ["$CALCULATE(chest_width + 0.04)", "$CALCULATE(chest_depth + 0.04)", 0.02], base: $z}

  - tool: modeling_join_objects
    params: {object_names: "$CALCULATE(made + ['Top'])"}
