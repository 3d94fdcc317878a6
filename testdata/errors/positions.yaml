defaults: {width: 2}
x-shared: &shared
  tool: t
  params: {v: "$CALCULATE(1 + merged)"}                       ### unknown-name `merged`
steps:
  - <<: *shared
  - *shared
  - {tool: t, params: {v: "é\u00e9\t\"\U0001F600 {escaped}"}} ### unknown-name `escaped`
  - {tool: t, params: {v: '$CALCULATE(''a'' == single)'}}     ### unknown-name `single`
  - {tool: t, params: {v: &anchor !!str "{anchored}"}}        ### unknown-name `anchored`
  - {tool: t, params: {v: "{{x}} {doubled}"}}                 ### unknown-name `doubled`
  - {tool: t, params: {v: "$$ {dollars}"}}                    ### unknown-name `dollars`
  - {tool: t, params: {v: "$CALCULATE({width} + after)"}}     ### unknown-name `after`
  - {tool: t, loop: {range: "width .. upper + 1"}}            ### unknown-name `upper`
  - tool: t
    params:
      plain: $CALCULATE(width
        + continued)                                          ### unknown-name `continued`
      quoted: "$CALCULATE(width \

        + \x20 broken)"                                       ### unknown-name `broken`
      folded: >- # a comment
        first line

          {folded}                                            ### unknown-name `folded`
      literal: |2
          indented
        {literal}                                             ### unknown-name `literal`
