defaults: {legs: 4, z: 7}
modifiers:
  tripod: {legz: 3}                                           ### unknown-parameter `legz` did you mean "legs"
state: {z: 0}
steps:
  - set: {z: $legs}                                           ### shadowed-name `z` gives the parameter
