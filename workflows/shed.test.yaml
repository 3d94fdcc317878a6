tests:
  - name: the windows are cut right through
    sweep: true
    assert: "abs(volume('Wall_Right') - volume('Wall_Left') + windows * window_width * 0.6 * board) < 1e-9"

  - name: no cutter is left
    assert: "not objects('Cutter*')"

  - name: six windows in a short shed
    set: {shed_length: 3, windows: 6}
    error: 6 windows do not fit
