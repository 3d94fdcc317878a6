state: {z: 0, y: $wide}                                       ### bad-value `$wide` start the steps with set
defaults:
  formula: "$CALCULATE(2 * 2)"                                ### bad-value `"$CALCULATE(2 * 2)"` computed
  at: [0, "$CALCULATE(1)"]                                    ### bad-value `"$CALCULATE(1)"` computed
parameters:
  short: 3                                                    ### bad-structure `3` {default: 3}
  slip: {defualt: 3}                                          ### unknown-key `defualt` did you mean "default"
  odd: {type: integer}                                        ### bad-structure `integer` float, int
  upside: {range: [2, 1]}                                     ### bad-structure `[2, 1]` empty
  wide: {range: [0, 1], default: 2}                           ### bad-value `2` outside its range [0, 1]
  wood: {enum: [oak, ash], default: oka}                      ### bad-value `oka` did you mean "oak"
  count: {type: int, computed: "7 / 2"}                       ### bad-value `"7 / 2"` whole number, not 3.5
  alpha: {computed: "1 if true else beta"}                    ### cycle `"1 if…` alpha -> beta -> alpha
  beta: {computed: "alpha + 1"}
  moving: {computed: "z + 1"}                                 ### bad-expression `z` use let
  follows: {computed: "count + wide"}
  needed: {type: float}
  unread: {computed: "needed * 2"}
  fine: {computed: "3"}
steps:
  - {tool: t, params: {v: [$follows, $alpha, $short]}}
  - {tool: t, params: {v: $needed}}                           ### missing-value `needed` give needed a value
  - {tool: t, params: {v: $inputs.fine}}                      ### unknown-name `inputs.fine` write this.fine
