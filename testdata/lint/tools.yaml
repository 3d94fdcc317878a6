parameters: {n: {type: int, default: 1, range: [0, 3]}}
steps:
  - {tool: draft7, params: {axis: X, pair: [a, 1]}}
  - {tool: draft7, params: {axis: x}}                         ### bad-argument `x` did you mean "X"
  - {tool: draft7, params: {axis: X, pair: [1, a]}}           ### bad-argument `[1, a]` for pair
  - {tool: draft7, params: {axsi: X}}                         ### bad-argument `axsi` did you mean "axis"
  - {tool: draft7}                                            ### bad-argument `draft7` needs the argument "axis"
  - {tool: modern, params: {count: $n, own: 1}}               ### bad-argument `$n` with n = 0; minimum: 0 is less than 1
  - {tool: modern, params: {at: [0, "{n}", 0]}}               ### bad-argument `"{n}"` for at[1]
  - {tool: modern, params: {lid: {open: 1}}}                  ### bad-argument `1` for lid.open; its type must be boolean
  - {tool: modern, params: {low: 1}}                          ### bad-argument `{low: 1}` together
  - {tool: exotic, params: {v: anything}}
  - {tool: modren, condition: "false"}                        ### unknown-tool `modren` did you mean "modern"
  - {tool: modern, condition: "false", params: {count: 1.5}}  ### bad-argument `1.5` integer
