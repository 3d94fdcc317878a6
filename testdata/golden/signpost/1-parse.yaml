name: signpost
about:
  description: "A post with a sign for each place within reach, the nearest on top"
parameters:
  places:
    type: list
    default:
      - name: Harbour
        km: 12.5
      - name: Old mill
        km: 0.8
      - name: Summit
        km: 41
  reach:
    type: float
    default: 20
    range: "[1, 100]"
  signs:
    computed: "places.filter(p => p.km <= reach).sort((a, b) => a.km - b.km)"
steps:
  - at: "workflows/signpost.yaml:17"
    tool: modeling_create_primitive
    params:
      primitive_type: CYLINDER
      name: Post
      scale: [0.04, 0.04, 1.1]
      location: [0, 0, 1.1]
  - at: "workflows/signpost.yaml:20"
    loop:
      variables:
        - place
      values: "{{ signs }}"
    tool: text_create
    params:
      name: "Sign_{{ place.name.replaceAll(' ', '_') }}"
      text: "{{ place.name }} {{ place.km < 1 ? `${Math.round(place.km * 1000)} m` : `${place.km} km` }}"
      size: 0.12
      location:
        - 0.06
        - 0
        - "{{ 2 - 0.25 * loop.index }}"
