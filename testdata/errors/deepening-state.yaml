state: {xs: []}
steps:
  - loop: {range: "1..300"}
    set: {xs: [$xs]}                                          ### limit `[$xs]` more than 200 deep
