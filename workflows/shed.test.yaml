tests:
  - name: the windows are cut right through
    sweep: true
    assert: abs(volume('Wall_Right') - volume('Wall_Left') + windows * window_width * 60cm * board) < 1e-9

  - name: the roof is closed at the ridge, and no cutter is left
    assert: ["gap('Roof_Left', 'Roof_Right') < 1mm", "len(objects('*')) == 7"]

  - name: six windows in a short shed
    set: {shed_length: 3m, windows: 6}
    error: 6 windows do not fit
