defaults:
  w: 1
  spare: 1 # wfc:ignore unused-parameter
  other: 1                                                    ### unused-parameter `other`
steps:
  # wfc:ignore stray-dollar, ambiguous-scalar
  # A second comment may stand between.
  - tool: t
    loop: {values: [NO]}
    params: {v: -$w}
  - tool: t
    params: {v: -$w, u: $w}                                   ### stray-dollar `$w`
  - {tool: t, params: {v: $nope}} # wfc:ignore unknown-name   ### unknown-name `nope` ### unused-ignore `# wfc…` only warnings
  - {tool: t} # wfc:ignore stray-dolar                        ### unused-ignore `# wfc…` did you mean "stray-dollar"
