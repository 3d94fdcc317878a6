tests:
  - name: a chessboard has 32 dark tiles
    set: {rows: 8, columns: 8}
    assert: "sum([call.params.material_name == 'Dark' for call in calls if call.tool == 'material_assign']) == 32"
