wfc: 2
description: A hollow vase with a belly and a neck

parameters:
  height: {default: 300mm, range: [150mm, 600mm]}
  radius: {default: 70mm, range: [40mm, 150mm], description: Halfway between the belly and the neck}
  swell: {default: 0.4, range: [0, 0.6], description: How far the belly and the neck differ from radius}
  wall: {default: 6mm, range: [3mm, 10mm]}
  rings: {type: int, default: 16, range: [4, 32]}
  outside: =[[radius * (1 + swell * sin(330deg * i / rings)), height * i / rings] for i in range(rings + 1)]
  inside: =[[outside[rings - i][0] - wall, max(outside[rings - i][1], wall)] for i in range(rings + 1)]

variants:
  bud: {height: 180mm, radius: 40mm, swell: 0.55, wall: 4mm}
  floor: {height: 600mm, radius: 130mm, swell: 0.3, wall: 10mm}

steps:
  - {tool: material_create, params: {name: Glaze, base_color: [0.12, 0.3, 0.55]}}
  # The profile goes up the outside, over the rim, and down the inside.
  - lathe: {name: Vase, profile: =outside + inside, material: Glaze}
