default: {w: 1}                                               ### unknown-key `default` did you mean "defaults"
descripton: x                                                 ### unknown-key `descripton` did you mean "description"
stat: {z: 0}                                                  ### unknown-key `stat` did you mean "state"
stpes:                                                        ### unknown-key `stpes` did you mean "steps"
  - {set: {z: $w}}
  - {tool: t, params: {v: $nope}}                             ### unknown-name `nope`
