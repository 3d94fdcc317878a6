# Written by wfc bundle from chest.yaml. Edit that file, and bundle it again.
# Fixed: chest_width = 0.5
# Fixed: drawers = [{"name": "Boots", "height": 0.3}, {"name": "Shirts", "height": 0.2}, {"name": "Gloves", "height": 0.1}]

name: chest
description: "A chest of drawers, as tall as its list of drawers makes it"

defaults:
  chest_depth: 0.45

parameters:
  chest_depth: {type: float, default: 0.45, range: [0.3, 0.6]}

steps:
  - tool: modeling_create_primitive
    params: {primitive_type: CUBE, size: 1, name: Drawer_01_Boots}
  - tool: modeling_transform_object
    params: {name: Drawer_01_Boots, scale: [0.5, "$chest_depth", 0.3], location: [0, 0, 0.15]}

  - tool: modeling_create_primitive
    params:
      primitive_type: SPHERE
      name: Drawer_01_Boots_Knob
      radius: 0.015
      location: [0, "$CALCULATE(-chest_depth / 2)", 0.15]
  - tool: modeling_create_primitive
    params: {primitive_type: CUBE, size: 1, name: Drawer_02_Shirts}
  - tool: modeling_transform_object
    params: {name: Drawer_02_Shirts, scale: [0.5, "$chest_depth", 0.2], location: [0, 0, 0.4]}
  - tool: modeling_create_primitive
    params:
      primitive_type: SPHERE
      name: Drawer_02_Shirts_Knob
      radius: 0.015
      location: [0, "$CALCULATE(-chest_depth / 2)", 0.4]
  - tool: modeling_create_primitive
    params: {primitive_type: CUBE, size: 1, name: Drawer_03_Gloves}
  - tool: modeling_transform_object
    params: {name: Drawer_03_Gloves, scale: [0.5, "$chest_depth", 0.1], location: [0, 0, 0.55]}
  - tool: modeling_create_primitive
    params:
      primitive_type: SPHERE
      name: Drawer_03_Gloves_Knob
      radius: 0.015
      location: [0, "$CALCULATE(-chest_depth / 2)", 0.5499999999999999]

  - tool: modeling_create_primitive
    params: {primitive_type: CUBE, size: 1, name: Top}
  - tool: modeling_transform_object
    params: {name: Top, scale: [0.54, "$CALCULATE(chest_depth + 0.04)", 0.02], location: [0, 0, 0.61]}

  - tool: modeling_join_objects
    params:
      object_names:
        - Drawer_01_Boots
        - Drawer_01_Boots_Knob
        - Drawer_02_Shirts
        - Drawer_02_Shirts_Knob
        - Drawer_03_Gloves
        - Drawer_03_Gloves_Knob
        - Top
