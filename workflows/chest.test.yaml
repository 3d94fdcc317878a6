tests:
  - name: the drawers are stacked and joined
    params: chest.params.yaml
    assert: ["objects('*') == ['Top']", "bounds('Top').size[2] == 0.62"]

  - name: a drawer can do without its knob
    assert: "[call.params.name for call in calls if 'radius' in call.params] == ['Drawer_01_Linen_Knob']"

  - name: a drawer that is too low
    set: {"drawers[0].height": 1cm}
    error: outside its range
