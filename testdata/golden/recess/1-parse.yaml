name: recess
about:
  description: "Sinks a panel into the top of the active box, in proportion to its size"
steps:
  - at: "workflows/recess.yaml:6"
    condition: "current_mode != 'EDIT'"
    tool: system_set_mode
    params:
      mode: EDIT
  - at: "workflows/recess.yaml:12"
    condition: not has_selection
    tool: mesh_select_targeted
    params:
      action: by_location
      element_type: FACE
      axis: Z
      min_coord: 0.0001
      max_coord: 1000
    fields:
      description: "Take the top face, unless the user has chosen one"
  - at: "workflows/recess.yaml:19"
    tool: mesh_inset
    params:
      thickness: 0
  - at: "workflows/recess.yaml:21"
    let:
      rim: "$AUTO_INSET_THICK"
    tool: mesh_transform_selected
    params:
      scale:
        - "$CALCULATE(1 - 2 * rim / width)"
        - "$CALCULATE(1 - 2 * rim / height)"
        - 1
  - at: "workflows/recess.yaml:24"
    tool: mesh_extrude_region
    params:
      move:
        - 0
        - 0
        - "$AUTO_EXTRUDE_NEG"
  - at: "workflows/recess.yaml:26"
    tool: system_set_mode
    params:
      mode: OBJECT
