name: signpost
description: "A post with a sign for each place within reach, the nearest on top"
steps:
  - tool: modeling_create_primitive
    params:
      primitive_type: CYLINDER
      name: Post
      radius: 0.04
      size: 2.2
      location: [0, 0, 1.1]
  - tool: modeling_create_primitive
    params:
      primitive_type: CUBE
      size: 1
      name: Board_Old_mill
  - tool: modeling_transform_object
    params:
      name: Board_Old_mill
      scale: [1.04, 0.02, 0.18]
      location: [0.52, 0, 2]
  - tool: text_create
    params:
      name: Sign_Old_mill
      text: Old mill 800 m
      size: 0.12
      extrude: 0.002
      align_y: CENTER
      location: [0.12, -0.01, 2]
  - tool: modeling_transform_object
    params:
      name: Sign_Old_mill
      rotation: [1.5707963267948966, 0, 0]
  - tool: modeling_create_primitive
    params:
      primitive_type: CUBE
      size: 1
      name: Board_Harbour
  - tool: modeling_transform_object
    params:
      name: Board_Harbour
      scale: [1.0999999999999999, 0.02, 0.18]
      location: [0.5499999999999999, 0, 1.75]
  - tool: text_create
    params:
      name: Sign_Harbour
      text: Harbour 12.5 km
      size: 0.12
      extrude: 0.002
      align_y: CENTER
      location: [0.12, -0.01, 1.75]
  - tool: modeling_transform_object
    params:
      name: Sign_Harbour
      rotation: [1.5707963267948966, 0, 0]
