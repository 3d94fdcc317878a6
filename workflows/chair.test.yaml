tests:
  - name: it stands on the floor, and its slats fill the seat
    sweep: true
    assert:
      - abs(bounds('Leg*').min.z) < 1e-9
      - abs(bounds('Slat*').size.y - depth) < 1e-9
      - abs(bounds('Slat*').max.z - seat_height) < 1e-9

  - name: a child sits lower
    variant: child
    assert: bounds('*').max.z < 600mm
