wfc: 2
description: A round table with chairs all about it

parameters:
  seats: {type: int, default: 6, range: [2, 8]}
  diameter: {default: 1400mm, range: [1100mm, 1800mm]}

parts:
  chair: chair.yaml

steps:
  - require: pi * diameter / seats >= 550mm
    message: A table of {diameter} m is too small for {seats} chairs
  - cylinder: {name: Foot, radius: 320mm, top_radius: 280mm, height: 30mm}
  - cylinder: {name: Column, radius: 70mm, height: 680mm}
    at: [0, 0, 30mm]
  - cylinder: {name: Top, radius: =diameter / 2, height: 30mm}
    at: [0, 0, 710mm]

  - for: {i: 1..seats}
    rotate: =360deg * i / seats
    steps:
      - chair: {lean: 12deg, slats: 4}
        at: [0, =diameter / 2 + 120mm, 0]
        prefix: Chair{i}_
