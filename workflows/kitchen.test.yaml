tests:
  - name: each door and drawer has a handle
    assert: len(objects('*_Handle')) == 9

  - name: the cabinets stand side by side under the worktop
    set: {units: [{width: 450mm, drawers: 2}, {width: 900mm}]}
    assert: ["abs(bounds('Worktop').size.x - 1350mm) < 1e-9", "gap('Unit1_Carcass', 'Unit2_Carcass') < 1e-9"]
