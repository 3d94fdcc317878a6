# Every form of the default syntax, once.
name: language
version: 1.10
own_top_key: {kept: true}
defaults:
  w: 0.5
  n: 3
  lit: yes
  wood: oak
  op: "*"
  serial: 9007199254740993
  leg-height: 3
  w_1: one
  nothing: null
  xs: [4, 9, 2]
  lid: {z: 1, a: {size: 2.0}}
  parts: [{name: A, h: 1}, {name: "B'", h: 5}]
modifiers:
  wide: {w: 2, negative_signals: [narrow]}
parameters:
  half: {type: float, computed: w / 2}
  count: {type: int, computed: ceil(half * 10), range: [1, 20], depends_on: [half]}
  finish: {type: string, enum: [matt, "010"], default: matt, group: look, semantic_hints: [shine]}
state: {z: 0, made: []}
steps:
  - tool: arithmetic
    params:
      operators: "$CALCULATE([7 // -2, -7 % 3, -2 ** 2, 2 ** 3 ** 2, 1 / 4, 8 ** (1 / 3), 1e-5, 0x10])"
      logic: "$CALCULATE([0 < n <= 3, 0 or 5, not lit, lit && !0, 9 in xs, 'a' not in wood, n if w else 0])"
      functions: "$CALCULATE([round(2.5), round(2.675, 2), min(xs), max(1, 2), sum(xs), len(wood), clamp(9, 0, 1), lerp(0, 4, w)])"
      angles: "$CALCULATE([round(degrees(atan2(1, 1)), 9), round(sin(pi / 6), 9), tau, hypot(3, 4), log10(1000)])"
      types: "$CALCULATE([str(n), int('7'), float('1.5'), bool(xs), None, range(1, 6, 2), xs + [1], wood + '!'])"
      comprehension: "$CALCULATE([p.name + str(x) for p in parts for x in xs if x > 2])"
      spliced: "$CALCULATE(n {op} {n}0 + ('{wood}' == 'oak'))"
  - tool: text
    params:
      <<: {merged: true, filled: lost}
      filled: "{wood}_{n:02d}_{w:.2f}_{n + 1}_{lit}_{xs}_{lid.a.size}"
      braces: "{{wood}} {2,3} {color: red}"
      dollars: ["$$5", "$5", $w, $serial, $leg-height, "$w_{lid.z}", "$parts[-1].name", $nothing]
      queries: ["$.parts[?@.h > 2].name", $.lid.a.size, "$.xs[0:2]"]
      prefixes: [$inputs.w, $this.count, $global.half, $scene.mode, $finish]
      scalars: [1e-3, "1e-3", 1:30, 2024-01-02, off, 010, ~]
  - loop: {variables: [row, col], ranges: ["1..2", "row..2"], index: k}
    let: {name: "Cell_{row}{col}"}
    id: "cell{k}"
    condition: k != 1
    steps:
      - {tool: modeling_create_primitive, params: {name: $name, at: [$loop.index, $loop.iteration, $loop.item]}}
      - set: {made: "$CALCULATE(made + [name])"}
    else:
      - {tool: "skipped_{k}", note: "{name}"}
  - loop: {while: z < 1, max_iterations: 5}
    workflow: parts/box.yaml
    id: box
    params: {name: "Box_{index}", size: [1, 1, 0.5], base: $z}
    outputs: {z: top}
  - {tool: down, loop: {range: [count, 1], step: -2}, params: {v: $item}, condition: object_count > 0}
  - tool: last
    params: {made: $made, z: $z}
    depends_on: box
    timeout: 1.5
    max_retries: 2
    retry_delay: 0
    priority: 3
    on_failure: continue
    tags: end
  - {tool: extra, optional: true, add_umbrella_hole: true}
