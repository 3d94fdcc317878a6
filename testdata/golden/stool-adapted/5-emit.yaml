name: stool
description: "A round stool, adapted to what the prompt asks for"
steps:
  - tool: modeling_create_primitive
    params:
      primitive_type: CYLINDER
      name: Seat
      radius: 0.18
      size: 0.04
      location: [0, 0, 0.76]
  - tool: modeling_create_primitive
    params:
      primitive_type: CYLINDER
      name: Leg_1
      radius: 0.02
      size: 0.74
      location: [8.266365894244624e-18, 0.135, 0.37]
  - tool: modeling_create_primitive
    params:
      primitive_type: CYLINDER
      name: Leg_2
      radius: 0.02
      size: 0.74
      location: [-0.135, 1.6532731788489247e-17, 0.37]
  - tool: modeling_create_primitive
    params:
      primitive_type: CYLINDER
      name: Leg_3
      radius: 0.02
      size: 0.74
      location: [-2.479909768273387e-17, -0.135, 0.37]
  - tool: modeling_create_primitive
    params:
      primitive_type: CYLINDER
      name: Leg_4
      radius: 0.02
      size: 0.74
      location: [0.135, -3.3065463576978494e-17, 0.37]
  - tool: modeling_create_primitive
    params:
      primitive_type: CYLINDER
      name: Footrest
      radius: 0.18
      size: 0.02
      location: [0, 0, 0.26]
    description: A disc to rest the feet on
    optional: true
    tags:
      - footrest
      - bar
