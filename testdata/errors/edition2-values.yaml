wfc: 2
parameters:
  w: 1m
  units:
    fields: {width: {default: 1m, range: [0, 2m]}}
    default: [{}, {width: 3m}]                ### bad-value `3m` units[1].width is 3m, outside its range
parts:
  leg:
    steps: [{tool: t, params: {v: =w}}]       ### unknown-name `w` a part sees only its own parameters
steps:
  - leg: {}
  - box: {name: A, size: [1, 0, 1]}           ### bad-value `[1, 0, 1]` above 0
  - box: {name: B, size: [w, 1, 1]}           ### bad-value `w` starts with =
  - box: {name: C, size: [1, 2 cm, 1]}        ### bad-value `2 cm` write 2cm
  - box: {name: D, size: [1, 1, 1], bevel: 1} ### bad-value `1` less than half
  - sphere: {name: E, radius: -1mm}           ### bad-value `-1mm` above 0
  - lathe: {name: F, profile: [[1, 0], [0, 1], [1, 2]]} ### bad-value `[[1, 0], [0, 1], [1, 2]]` that of an end may be 0
  - {sphere: {name: G, radius: 1}, at: [1, 2]} ### bad-value `[1, 2]` must be a point
  - {sphere: {name: H, radius: 1}, for: {i: 1..2}} ### duplicate-object `H` prefix
  - {sphere: {name: J, radius: 1}, rotate: 90} ### degrees-as-radians `90` 90deg
  - {sphere: {name: K, radius: 1}, prefix: PPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPP} ### long-name `K` with its prefix
  - {tool: import_obj, rotate: 1}             ### cannot-place `import_obj`
  - {tool: scene_set_mode, params: {mode: EDIT}}
  - sphere: {name: I, radius: 1}              ### edit-mode-create `sphere` edit mode
