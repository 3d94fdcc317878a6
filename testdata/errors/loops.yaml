defaults: {n: 5, word: abc}
state: {z: 0}
steps:
  - {tool: t, loop: {grup: g, range: "1..2"}}                 ### unknown-key `grup` did you mean "group"
  - {tool: t, loop: {variable: i}}                            ### bad-loop `{variable: i}` needs one of
  - {tool: t, loop: {range: "1..2", values: [1]}}             ### bad-loop `values` only one of
  - {tool: t, loop: {range: 5}}                               ### bad-loop `5` "1..n"
  - {tool: t, loop: {range: "1..n / 2"}}                      ### bad-loop `n / 2` not 2.5
  - {tool: t, loop: {range: "1..2", step: "n - 5"}}           ### bad-loop `"n - 5"` cannot be 0
  - {tool: t, loop: {variables: [a, b], ranges: ["1..2"]}}    ### bad-loop `[a, b]` 2 variables but 1 range
  - {tool: t, loop: {variable: 2x, range: "1..2"}}            ### bad-structure `2x` cannot be the name
  - {tool: t, loop: {values: word}}                           ### bad-loop `word` write $word
  - {tool: t, loop: {values: $word}}                          ### bad-loop `$word` not text
  - {tool: t, loop: {values: [1, 2], max_iterations: 1}}      ### bad-loop `{values…` max_iterations
  - {tool: t, loop: {while: "z < 1"}}                         ### bad-loop `{while: "z < 1"}` after 100 iterations
  - {tool: t, loop: {group: g, range: "1..2"}}
  - {tool: t, loop: {range: "1 .. 2", group: g}}
  - {tool: t, loop: {group: g, range: "1..3"}}                ### bad-loop `{group…` different loops
  - tool: t
    loop: {variables: [row, col], ranges: ["1..3", "1..3"]}
    params: {v: "$CALCULATE(1 / (row - 2))"}                  ### arithmetic `row - 2` when row = 2, col = 1, and in 2 more iterations
  - loop: {while: "z < 5"} # a failed set ends the loop, and raises no more errors
    steps: [{set: {z: "$CALCULATE(z / 0)"}}]                  ### arithmetic `0` when loop.iteration = 1
  - {tool: t, params: {v: "$CALCULATE(1 / z)"}}
  - {tool: t, loop: {range: "1..1e15"}}                       ### limit `{range: "1..1e15"}` limit on steps
  - {tool: t, params: {v: $never_reached}}
