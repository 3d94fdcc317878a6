tests:
  - name: eight planks fill the top
    set: {plank_count: 8}
    assert:
      - "len(objects('Plank_*')) == 8"
      - "bounds('Plank_*').size[0] == table_width"

  - name: the default table
    snapshot: true

  - name: a longer top, from a file
    params: table.params.yaml
    assert: "bounds('*').size == [0.73, 1.6, 0.75]"

  - name: too many planks
    set: {plank_count: 99}
    error: outside its range

  - name: the legs always reach from the floor to the top
    sweep: true
    assert: ["bounds('*').min[2] == 0", "gap('Leg_*', 'Plank_*') == 0"]
