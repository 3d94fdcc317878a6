name: signpost
description: "A post with a sign for each place within reach, the nearest on top"
steps:
  - tool: modeling_create_primitive
    params:
      primitive_type: CYLINDER
      name: Post
      scale: [0.04, 0.04, 1.1]
      location: [0, 0, 1.1]
  - tool: text_create
    params:
      name: Sign_Old_mill
      text: Old mill 800 m
      size: 0.12
      location: [0.06, 0, 2]
  - tool: text_create
    params:
      name: Sign_Harbour
      text: Harbour 12.5 km
      size: 0.12
      location: [0.06, 0, 1.75]
