- tool: modeling_create_primitive
  params:
    primitive_type: CUBE
    size: 1
    name: Plank_1
- tool: modeling_transform_object
  params:
    name: Plank_1
    scale: [0.146, 1.6, 0.03]
    location: [-0.292, 0, 0.735]
- tool: modeling_create_primitive
  params:
    primitive_type: CUBE
    size: 1
    name: Plank_2
- tool: modeling_transform_object
  params:
    name: Plank_2
    scale: [0.146, 1.6, 0.03]
    location: [-0.14600000000000002, 0, 0.735]
- tool: modeling_create_primitive
  params:
    primitive_type: CUBE
    size: 1
    name: Plank_3
- tool: modeling_transform_object
  params:
    name: Plank_3
    scale: [0.146, 1.6, 0.03]
    location: [0, 0, 0.735]
- tool: modeling_create_primitive
  params:
    primitive_type: CUBE
    size: 1
    name: Plank_4
- tool: modeling_transform_object
  params:
    name: Plank_4
    scale: [0.146, 1.6, 0.03]
    location: [0.14600000000000002, 0, 0.735]
- tool: modeling_create_primitive
  params:
    primitive_type: CUBE
    size: 1
    name: Plank_5
- tool: modeling_transform_object
  params:
    name: Plank_5
    scale: [0.146, 1.6, 0.03]
    location: [0.2919999999999999, 0, 0.735]
- tool: modeling_create_primitive
  params:
    primitive_type: CUBE
    size: 1
    name: Leg_00
- tool: modeling_transform_object
  params:
    name: Leg_00
    scale: [0.06, 0.06, 0.72]
    location: [-0.305, -0.74, 0.36]
- tool: modeling_create_primitive
  params:
    primitive_type: CUBE
    size: 1
    name: Leg_01
- tool: modeling_transform_object
  params:
    name: Leg_01
    scale: [0.06, 0.06, 0.72]
    location: [-0.305, 0.74, 0.36]
- tool: modeling_create_primitive
  params:
    primitive_type: CUBE
    size: 1
    name: Leg_10
- tool: modeling_transform_object
  params:
    name: Leg_10
    scale: [0.06, 0.06, 0.72]
    location: [0.305, -0.74, 0.36]
- tool: modeling_create_primitive
  params:
    primitive_type: CUBE
    size: 1
    name: Leg_11
- tool: modeling_transform_object
  params:
    name: Leg_11
    scale: [0.06, 0.06, 0.72]
    location: [0.305, 0.74, 0.36]
