name: chest
description: "A chest of drawers, as tall as its list of drawers makes it"
steps:
  - tool: modeling_create_primitive
    params:
      primitive_type: CUBE
      size: 1
      name: Drawer_01_Linen
  - tool: modeling_transform_object
    params:
      name: Drawer_01_Linen
      scale: [0.8, 0.45, 0.25]
      location: [0, 0, 0.125]
  - tool: modeling_create_primitive
    params:
      primitive_type: SPHERE
      name: Drawer_01_Linen_Knob
      radius: 0.015
      location: [0, -0.225, 0.125]
  - tool: modeling_create_primitive
    params:
      primitive_type: CUBE
      size: 1
      name: Drawer_02_Socks
  - tool: modeling_transform_object
    params:
      name: Drawer_02_Socks
      scale: [0.8, 0.45, 0.125]
      location: [0, 0, 0.3125]
  - tool: modeling_create_primitive
    params:
      primitive_type: CUBE
      size: 1
      name: Top
  - tool: modeling_transform_object
    params:
      name: Top
      scale: [0.8400000000000001, 0.49, 0.02]
      location: [0, 0, 0.385]
  - tool: modeling_join_objects
    params:
      object_names:
        - Drawer_01_Linen
        - Drawer_01_Linen_Knob
        - Drawer_02_Socks
        - Top
