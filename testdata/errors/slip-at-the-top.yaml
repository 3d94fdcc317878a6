default: {w: 1}                                               ### unknown-key `default` did you mean "defaults"
steps: [{tool: t, params: {v: $w}}]
