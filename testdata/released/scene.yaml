steps:
  - {tool: look, params: {v: [$current_mode, $has_selection, $dimensions, $min_dim, $proportions_is_flat, $own, $AUTO_SCALE_TINY]}}
  - {tool: system_set_mode, params: {mode: OBJECT}, condition: mode == 'EDIT'}
  - {tool: mesh_select, params: {action: none}}
  - {tool: look, params: {given: $mode, bevel: "$CALCULATE($AUTO_BEVEL * 2)"}, condition: mode == 'OBJECT' and not has_selection}
