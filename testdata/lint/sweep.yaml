defaults: {gaps: 2, a: false, b: false, c: false}
modifiers:
  solid top: {gaps: 0}
parameters:
  n: {type: int, default: 1, range: [0, 9]}
  w: {type: float, default: 1, range: [0.5, 2.5]}
  wood: {enum: [oak, ash, 3], default: oak, type: int}        ### bad-value `oak` whole number ### bad-value `wood` wood = "oak"
  free: {type: int, range: [2, 4]}
steps:
  - {tool: t, params: {v: "$CALCULATE(1 / gaps)"}}            ### arithmetic `gaps` with free = 3, the prompt "solid top";
  - {tool: t, params: {v: "$CALCULATE(1 / (w - 1.5))"}}       ### arithmetic `w - 1.5` with free = 3, w = 1.5;
  - {tool: t, params: {v: "$CALCULATE(1 / (n - 7))"}}         ### arithmetic `n - 7` with free = 3, n = 7;
  - {tool: t, params: {v: "$CALCULATE(1 / (free - 4))"}}      ### arithmetic `free - 4` with free = 4;
  - {tool: t, condition: a and b and c, params: {v: "$CALCULATE(log(-w))"}} ### arithmetic `log(-w)` with free = 3, a = true, b = true, c = true;
  - {tool: scene_set_mode, optional: true, params: {mode: EDIT, v: $wood}}
  - {tool: t, condition: "mode == 'EDIT' or 1 / (w - w)"}     ### arithmetic `w - w` with free = 3, confidence medium;
