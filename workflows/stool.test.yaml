tests:
  - name: a bar stool has a footrest
    prompt: a bar stool
    confidence: medium
    assert: "objects('*') == ['Seat', 'Leg_1', 'Leg_2', 'Leg_3', 'Leg_4', 'Footrest']"

  - name: the seat is always at its height
    sweep: true
    assert: "abs(bounds('Seat').max[2] - seat_height) < 1e-9"
