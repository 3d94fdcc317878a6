name: stool
description: "A round stool, adapted to what the prompt asks for"
steps:
  - tool: modeling_create_primitive
    params:
      primitive_type: CYLINDER
      name: Seat
      scale: [0.18, 0.18, 0.02]
      location: [0, 0, 0.78]
  - tool: modeling_create_primitive
    params:
      primitive_type: CYLINDER
      name: Leg_1
      scale: [0.02, 0.02, 0.39]
      location: [8.266365894244624e-18, 0.135, 0.39]
  - tool: modeling_create_primitive
    params:
      primitive_type: CYLINDER
      name: Leg_2
      scale: [0.02, 0.02, 0.39]
      location: [-0.135, 1.6532731788489247e-17, 0.39]
  - tool: modeling_create_primitive
    params:
      primitive_type: CYLINDER
      name: Leg_3
      scale: [0.02, 0.02, 0.39]
      location: [-2.479909768273387e-17, -0.135, 0.39]
  - tool: modeling_create_primitive
    params:
      primitive_type: CYLINDER
      name: Leg_4
      scale: [0.02, 0.02, 0.39]
      location: [0.135, -3.3065463576978494e-17, 0.39]
  - tool: modeling_create_primitive
    params:
      primitive_type: CYLINDER
      name: Footrest
      scale: [0.18, 0.18, 0.01]
      location: [0, 0, 0.26]
    description: A disc to rest the feet on
    optional: true
    tags:
      - footrest
      - bar
