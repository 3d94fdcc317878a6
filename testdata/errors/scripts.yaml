syntax: js
defaults: {sizes: [2, 1], box: {w: 2}}
steps:
  - {tool: t, params: {v: "{{ 1 + }}"}}                       ### bad-expression `` not finished
  - {tool: t, params: {v: "{{ box w }}"}}                     ### bad-expression `w` Unexpected identifier
  - {tool: t, params: {v: "{{ 1) + (2 }}"}}                   ### bad-expression `)` not valid JavaScript
  - {tool: t, params: {v: "open {{ 1"}}                       ### bad-expression `{{ 1` no closing }}
  - {tool: t, condition: "{{ 1 }} > 2"}                       ### bad-expression `{{ 1 }} > 2` one expression
  - {tool: t, params: {v: "a {{ 2 * sises[0] }}"}}            ### unknown-name `sises` did you mean "sizes"
  - {tool: t, params: {v: "{{ box.h }}"}}                     ### script `box.h` undefined
  - {tool: t, params: {v: "{{ inputs.bxo }}"}}                ### script `inputs.bxo` did you mean "box"
  - {tool: t, condition: "this.bxo > 2"}                      ### unknown-name `this.bxo` counts as undefined
  - {tool: t, params: {v: "{{ box.h * 2 }}"}}                 ### script `box.h * 2` NaN
  - {tool: t, params: {v: "{{ [box.h] }}"}}                   ### script `[box.h]` undefined in it
  - {tool: t, params: {v: "{{ new Set(sizes) }}"}}            ### script `new Set(sizes)` a Set
  - {tool: t, params: {v: "{{ sizes.sort() }}"}}              ### script `sizes.sort()` work on a copy
  - {tool: t, params: {v: "{{ (leak = 1) }}"}}                ### unknown-name `leak`
  - {tool: t, params: {v: "{{ (Math.kept = 1) }}"}}           ### script `(Math.kept = 1)` not extensible
  - {tool: t, params: {v: "{{ JSON.parse('x') }}"}}           ### script `JSON.parse('x')` SyntaxError
  - {tool: t, params: {v: "{{ (f => f(f))(f => f(f)) }}"}}    ### script `(f…` without end
  - {tool: t, params: {v: "{{ results.a }}"}}                 ### no-results `results.a` run the workflow
  - {tool: t, params: {v: "{{ /(a+)+\\1$/.test('a'.repeat(99) + 'b') }}"}} ### script-limit `/(a+)…` more than 1 s
