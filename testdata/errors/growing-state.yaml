state: {xs: [1]}
steps:
  - loop: {range: "1..40"}
    set: {xs: "$CALCULATE(xs + xs)"}                          ### limit `xs + xs` more than 1,000,000 items
