parameters:
  shelves: {type: int, default: 2, range: [0, 4]}
  unused: {default: 1}
steps:
  - {tool: echo, params: {gap: "$CALCULATE(1 / shelves)"}}
  - {tool: say, params: {txet: hello}}
