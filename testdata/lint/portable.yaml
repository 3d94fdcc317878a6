name: portable
defaults: {small: 1e-3, none: null, wood: oak, price: $5}     ### not-portable `1e-3`
modifiers: {many: {count: 9}}                                 ### not-portable `count` ignores a modifier
parameters:
  n: {type: int, default: 1, range: [0, 2]}
  count: {type: int, computed: "n + 1"}
  each: {type: float, computed: "small / count"}              ### not-portable `count` depends_on
  half: {type: float, computed: "width / 2"}                  ### not-portable `width` the scene in a computed
  legs: {type: float, computed: "n + 3", range: [3, 6]}
  turn: {type: float, computed: "6 / legs", depends_on: [legs]} ### not-portable `legs` does not recompute
steps:
  - {tool: t, params: {v: ["{price} each", $turn]}}           ### not-portable `"{price} each"` for a $ form
  - {tool: modeling_add_modifier, params: {name: A, modifier_type: SCREW, properties: {iterations: $CALCULATE(n + 1)}}} ### not-portable `$CALCULATE(n + 1)` 2.0
  - {tool: t, params: {}, optional: true, tags: one}          ### not-portable `t` to the end ### not-portable `one` one string
  - {tool: t}                                                 ### not-portable `t` without params
  - {tool: t, params: {v: ["{count}", $each, $half]}}         ### not-portable `count` as a float
  - {tool: t, params: {v: $none}}                             ### not-portable `none` leaves out
  - {tool: t, params: {v: $$5}}                               ### not-portable `$$`
  - {tool: t, params: {v: "{n:02d}"}}                         ### not-portable `{n:02d}`
  - {tool: t, params: {v: "$CALCULATE(wood)"}}                ### not-portable `"$CALCULATE(wood)"` text from
  - {tool: t, params: {v: "$CALCULATE(clamp(pi, 0, 1))"}}     ### not-portable `clamp` ### not-portable `pi`
  - {tool: t, params: {}, condition: "depth > 1"}             ### not-portable `depth` in a condition
  - {tool: t, params: {}, condition: "mode == 'EDIT'"}        ### not-portable `mode` only as current_mode
  - {tool: t, params: {}, condition: true}                    ### not-portable `true`
  - {tool: t, params: {}, on_failure: abort}                  ### not-portable `abort`
  - {tool: t, params: {}, loop: {variable: i, range: "1..n"}} ### not-portable `{variable…` with n = 0
  - {tool: t, params: {v: "$CALCULATE({i} ** 2)"}, loop: {variable: i, range: "-1..1"}} ### not-portable `i` outside the power
  - {steps: []}                                               ### not-portable `steps`
