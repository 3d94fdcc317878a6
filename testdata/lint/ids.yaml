steps:
  - {tool: t, loop: {range: "1..3"}, id: "p{item}", depends_on: "p{item - 1}"} ### unknown-dependency `"p{item - 1}"` "p0"
  - {tool: t, id: p2}                                         ### duplicate-id `p2`
  - {tool: t, id: self, depends_on: [p1, self]}               ### forward-dependency `self`
  - id: frame
    steps: [{tool: t}, {tool: t, depends_on: frame}]          ### forward-dependency `frame`
  - {steps: [{tool: t}], depends_on: last}                    ### forward-dependency `last`
  - {tool: t, id: extra, optional: true}
  - {tool: t, id: last, depends_on: extra}
  - condition: has_selection
    steps:
      - {tool: t, id: twin, depends_on: later}                ### forward-dependency `later`
      - {tool: t, id: twin}                                   ### duplicate-id `twin`
  - {tool: t, id: later}
  - {tool: t, id: later, params: {v: $results.later}}         ### duplicate-id `later`
  - {tool: t, condition: "false", depends_on: nowhere}        ### unknown-dependency `nowhere`
