wfc: 2
description: A slatted chair whose back leans. It faces -Y.

parameters:
  width: {default: 440mm, range: [380mm, 520mm]}
  depth: {default: 420mm, range: [360mm, 480mm]}
  seat_height: {default: 450mm, range: [280mm, 500mm]}
  back_height: {default: 420mm, range: [260mm, 550mm]}
  lean: {default: 10deg, range: [0, 20deg]}
  slats: {type: int, default: 5, range: [3, 9]}
  leg: 36mm
  board: 18mm
  spacing: =(depth + 8mm) / slats
  leg_x: =(width - leg) / 2
  leg_y: =(depth - leg) / 2

variants:
  child: {width: 380mm, depth: 360mm, seat_height: 300mm, back_height: 280mm, slats: 4}

steps:
  # All of this hangs from the underside of the seat.
  - at: [0, 0, =seat_height - board]
    steps:
      - for: {x: [-1, 1], y: [-1, 1]}
        at: =[x * leg_x, y * leg_y, 0]
        box: {name: "Leg{loop.iteration}", size: [=leg, =leg, =seat_height - board], anchor: top}
      - for: {side: [-1, 1]}
        steps:
          - box: {name: "Side{loop.iteration}", size: [=board, =depth - 2 * leg, 60mm], anchor: top}
            at: [=side * leg_x, 0, 0]
          - box: {name: "Apron{loop.iteration}", size: [=width - 2 * leg, =board, 60mm], anchor: top}
            at: [0, =side * leg_y, 0]
      - for: {i: 1..slats}
        at: [0, =(i - (slats + 1) / 2) * spacing, 0]
        box: {name: "Slat{i}", size: [=width, =spacing - 8mm, =board]}

  # The back is built upright, and its frame leans it about the rear edge of the seat.
  - at: [0, =depth / 2, =seat_height]
    rotate: [=-lean, 0, 0]
    steps:
      - for: {side: [-1, 1]}
        at: [=side * leg_x, =-leg / 2, 0]
        box: {name: "Post{loop.iteration}", size: [=leg, =leg, =back_height]}
      - for: {i: 1..3}
        at: [0, =-leg / 2, =back_height * (i + 1) / 4]
        box: {name: "Rail{i}", size: [=width - 2 * leg, =board, 50mm], anchor: top}
