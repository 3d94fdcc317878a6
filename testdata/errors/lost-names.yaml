parameters: [w, h]                                            ### bad-structure `[w, h]` must be a mapping
steps:
  - {tool: t, params: {v: $w, u: $inputs.h}}
  - {tool: t, params: {v: "$CALCULATE(1 / 0)"}}               ### arithmetic `0` division by zero
