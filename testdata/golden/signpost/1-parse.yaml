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
    require: "signs.length <= 7"
    message: "The post has room for 7 signs, not {{ signs.length }}"
  - at: "workflows/signpost.yaml:20"
    tool: modeling_create_primitive
    params:
      primitive_type: CYLINDER
      name: Post
      radius: 0.04
      size: 2.2
      location: [0, 0, 1.1]
  - at: "workflows/signpost.yaml:29"
    loop:
      variables:
        - place
      values: "{{ signs }}"
    let:
      name: "{{ place.name.replaceAll(' ', '_') }}"
      text: "{{ place.name }} {{ place.km < 1 ? `${Math.round(place.km * 1000)} m` : `${place.km} km` }}"
      length: "{{ 0.2 + 0.06 * text.length }}"
      z: "{{ 2 - 0.25 * loop.index }}"
    steps:
      - at: "workflows/signpost.yaml:30"
        workflow: parts/box.yaml
        params:
          name: "Board_{{ name }}"
          size: "{{ [length, 0.02, 0.18] }}"
          x: "{{ length / 2 }}"
          base: "{{ z - 0.09 }}"
        steps:
          - at: "workflows/parts/box.yaml:13"
            tool: modeling_create_primitive
            params:
              primitive_type: CUBE
              size: 1
              name: "$name"
          - at: "workflows/parts/box.yaml:15"
            tool: modeling_transform_object
            params:
              name: "$name"
              scale: "$size"
              location:
                - "$x"
                - "$y"
                - "$CALCULATE((base + top) / 2)"
      - at: "workflows/signpost.yaml:32"
        tool: text_create
        params:
          name: "Sign_{{ name }}"
          text: "{{ text }}"
          size: 0.12
          extrude: 0.002
          align_y: CENTER
          location:
            - 0.12
            - -0.01
            - "{{ z }}"
      - at: "workflows/signpost.yaml:35"
        tool: modeling_transform_object
        params:
          name: "Sign_{{ name }}"
          rotation:
            - "{{ Math.PI / 2 }}"
            - 0
            - 0
