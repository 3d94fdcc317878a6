defaults: {w: 1}
state: {z: 0}
parameters:
  half: {computed: "w / 2 if w else z"}                       ### bad-expression `z` cannot read the state
steps:
  - {tool: t, params: {v: $half}}
  - condition: "false"
    steps:
      - {tool: t, params: {v: $wdith}}                        ### unknown-name `wdith` did you mean "width"
      - {tool: t, params: {v: $inputs.half}}                  ### unknown-name `inputs.half` write this.half
      - {tool: t, params: {v: $this.zz}}                      ### unknown-name `this.zz`
      - {tool: t, params: {v: $loop.index}}                   ### unknown-name `loop.index` outside any loop
      - {tool: t, loop: {range: "1..2"}, params: {v: $loop.itme}} ### unknown-name `loop.itme` did you mean "item"
      - {tool: t, loop: {variable: i, range: "1..i"}}         ### unknown-name `i`
      - {tool: t, loop: {range: "1..2.5"}}                    ### bad-loop `2.5`
      - {tool: t, let: {a: $b, b: 1}}                         ### unknown-name `b`
      - {tool: t, params: {v: "$CALCULATE(1 / 0)"}}           ### arithmetic `0`
      - {tool: t, params: {v: "2 * $CALCULATE(w)"}}           ### stray-dollar `$CALCULATE` inside one
      - {tool: t, params: {v: ["Leg_$w", "$CALCULATE([x for x in [w]])"]}} ### stray-dollar `$w` write {w}
