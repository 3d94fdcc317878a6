wfc: 2
colour: red                                   ### unknown-key `colour`
x-mine: fine
parameters:
  width: {default: 1m, rnage: [0, 2m]}        ### unknown-key `rnage` did you mean "range"
  depth: {default: =width}                    ### bad-value `=width` data
  turn: {default: 1m, range: [0, 90deg]}      ### bad-value `90deg`
  gap: {default: 500mm, range: [400, 1200]}   ### bad-value `[400, 1200]` write mm after
parts:
  steps: other.yaml                           ### bad-structure `steps`
steps:
  - boxx: {name: A, size: [1, 1, 1]}          ### unknown-key `boxx` did you mean "box"
  - box: {name: A, size: [1, 1, 1], at: 1}    ### unknown-parameter `at` write it beside box
  - cube: {name: A}                           ### unknown-key `cube` did you mean "box"
  - {sphere: {name: A, radius: 1}, anchor: top} ### unknown-key `anchor` indent it
  - box: {size: [1, 1, 1]}                    ### missing-value `box` name
  - {tool: t, timeout: 5m}                    ### bad-value `5m` =5m
  - {tool: t, params: {wait: 5m}}             ### bad-value `5m` =5m
  - {tool: t, for: {i: 1..2}, loop: {range: 1..2}} ### bad-loop `for`
  - {tool: t, params: {v: =1 + * 2}}          ### bad-expression `*`
