steps:
  - tool: a
    params: {}
  - tool: b
    params: {}
   description: one space short                               ### syntax `description…` indented like its neighbours
  - tool: c
