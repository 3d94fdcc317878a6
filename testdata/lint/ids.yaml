steps:
  - {tool: t, loop: {range: "1..3"}, id: "p{item}", depends_on: "p{item - 1}"} ### unknown-dependency `"p{item - 1}"` "p0"
  - {tool: t, id: p2}                                         ### duplicate-id `p2`
  - {tool: t, id: self, depends_on: [p1, self]}               ### forward-dependency `self`
  - id: frame
    steps: [{tool: t}, {tool: t, depends_on: frame}]          ### forward-dependency `frame`
  - {steps: [{tool: t}], depends_on: last}                    ### forward-dependency `last`
  - {tool: t, id: extra, optional: true}
  - {tool: t, id: last, depends_on: extra}
  - {tool: t, condition: "false", depends_on: nowhere}        ### unknown-dependency `nowhere`
