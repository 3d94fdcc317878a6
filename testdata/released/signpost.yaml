name: signpost
description: A post with a sign for each place within reach, the nearest on top
syntax: js

parameters:
  places:
    type: list
    default:
      - {name: Harbour, km: 12.5}
      - {name: Old mill, km: 0.8}
      - {name: Summit, km: 41}
  reach: {type: float, default: 20, range: [1, 100], description: Farther places get no sign}
  signs:
    computed: "places.filter(p => p.km <= reach).sort((a, b) => a.km - b.km)"

steps:
  - tool: modeling_create_primitive
    params: {primitive_type: CYLINDER, name: Post, scale: [0.04, 0.04, 1.1], location: [0, 0, 1.1]}

  - tool: text_create
    loop: {variable: place, values: "{{ signs }}"}
    params:
      name: "Sign_{{ place.name.replaceAll(' ', '_') }}"
      text: "{{ place.name }} {{ place.km < 1 ? `${Math.round(place.km * 1000)} m` : `${place.km} km` }}"
      size: 0.12
      location: [0.06, 0, "{{ 2 - 0.25 * loop.index }}"]
