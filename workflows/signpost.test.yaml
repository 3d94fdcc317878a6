# Assertions have the syntax of their workflow, which here is JavaScript.
tests:
  - name: the nearest place is on top
    assert: "bounds('Board_Old_mill').min[2] > bounds('Board_Harbour').max[2]"

  - name: a longer reach adds the summit
    set: {reach: 50}
    assert: "calls.some(call => call.params.text === 'Summit 41 km')"
