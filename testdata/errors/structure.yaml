state: {z: 0}
defaults: {w: 1}
steps:
  - {tool: t, conditon: "w > 1"}                              ### unknown-key `conditon` did you mean "condition"
  - {tool: t, optoinal: true}                                 ### unknown-key `optoinal` did you mean "optional"
  - {tool: t, lid: true, note: mine}
  - {tool: t, params: {a: 1, a: 2}}                           ### duplicate-key `a` written twice
  - {tool: t, params: {index: {i}}}                           ### syntax `{i}` put quotes
  - {tool: t, params: {size: 0,8}}                            ### syntax `8` a comma ends a value
  - {tool: t, params: {at: [$CALCULATE(max(1, 2))]}}          ### bad-expression `` put quotes
  - {tool: t, params: {v: !secret x}}                         ### syntax `x` tag !secret
  - {tool: t, params: {v: .inf}}                              ### bad-value `.inf` not a finite number
  - {tool: t, params: {v: 18446744073709551616}}              ### bad-value `18446744073709551616` 64 bits
  - {tool: t, params: [1]}                                    ### bad-structure `[1]` must be a mapping
  - {params: {}}                                              ### bad-structure `{params: {}}` needs one of
  - {tool: t, set: {z: 1}}                                    ### bad-structure `set` only one of
  - {tool: t, else: []}                                       ### bad-structure `else` goes with steps
  - {steps: [], timeout: 3}                                   ### bad-structure `timeout` goes with tool
  - {tool: t, timeout: 0}                                     ### bad-value `0` more than 0
  - {tool: t, max_retries: 1.5}                               ### bad-value `1.5` whole number
  - {tool: t, on_failure: explode}                            ### bad-value `explode` fail, skip or retry
  - {tool: t, optional: "no"}                                 ### bad-value `"no"` true or false
  - {tool: ""}                                                ### bad-value `""` empty
  - set: {w: 2}                                               ### bad-structure `w` is a parameter
  - set: {zz: 2}                                              ### unknown-name `zz` not declared under state
  - {tool: t, params: {size:1}}                               ### syntax `size:1` a space after the colon
  - {tool: t, if: w > 1}                                      ### unknown-key `if` did you mean "condition"
  - tool: t
    condition: ! w                                            ### syntax `w` needs quotes
  - just text                                                 ### bad-structure `just text` must be a mapping
