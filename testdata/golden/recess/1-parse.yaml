name: recess
about:
  description: "Sinks a panel into the top of the active object, in proportion to its size"
steps:
  - at: "workflows/recess.yaml:6"
    condition: "current_mode != 'EDIT'"
    tool: system_set_mode
    params:
      mode: EDIT
  - at: "workflows/recess.yaml:11"
    condition: not has_selection
    tool: mesh_select_targeted
    params:
      action: by_location
      element_type: FACE
      axis: Z
      min_coord: "$CALCULATE(0.49 * depth)"
      max_coord: "$depth"
    fields:
      description: "Take the top face, unless the user has chosen one"
  - at: "workflows/recess.yaml:21"
    tool: mesh_inset
    params:
      thickness: "$AUTO_INSET_THICK"
  - at: "workflows/recess.yaml:23"
    tool: mesh_extrude_region
    params:
      move:
        - 0
        - 0
        - "$AUTO_EXTRUDE_NEG"
  - at: "workflows/recess.yaml:25"
    tool: system_set_mode
    params:
      mode: OBJECT
