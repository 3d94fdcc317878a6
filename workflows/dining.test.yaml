tests:
  - name: each chair's back is clear of the table
    sweep: true
    assert: all(gap('Top', 'Chair' + str(i + 1) + '_Rail*') > 200mm for i in range(seats))

  - name: too many chairs
    set: {seats: 8, diameter: 1100mm}
    error: too small for 8 chairs
