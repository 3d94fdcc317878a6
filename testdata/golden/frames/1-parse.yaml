name: frames
about:
  description: "Two gables that are edited in their own frames, for the golden files"
parameters:
  span:
    type: length
    default: 2
  half:
    computed: "=span / 2"
steps:
  - at: "testdata/edition2/frames.yaml:19"
    loop:
      variables:
        - end
      values:
        - Front
        - Back
    frame:
      rotate: "=90deg * loop.iteration"
      prefix: "{end}_"
    steps:
      - at: "testdata/edition2/frames.yaml:20"
        frame:
          at:
            - 0
            - "=half"
            - 0
        part: gable
        params:
          rise: 0.3
        steps:
          - at: "testdata/edition2/frames.yaml:10"
            tool: modeling_create_primitive
            params:
              primitive_type: CUBE
              name: Wall
              size: 1
          - at: "testdata/edition2/frames.yaml:11"
            tool: mesh_select_targeted
            params:
              action: by_location
              axis: Z
              min_coord: 0.4
              max_coord: 0.6
          - at: "testdata/edition2/frames.yaml:12"
            tool: mesh_extrude_region
            params:
              move:
                - 0
                - 0
                - "=rise"
          - at: "testdata/edition2/frames.yaml:13"
            tool: mesh_transform_selected
            params:
              scale: [0, 1, 1]
          - at: "testdata/edition2/frames.yaml:14"
            tool: scene_set_mode
            params:
              mode: OBJECT
      - at: "testdata/edition2/frames.yaml:21"
        part: box
        params:
          name: Step
          size: [1, 0.3, 0.15]
