parameters:
  pegs: {type: int, default: 3, range: [1, 6]}
steps:
  - require: pegs != 5
    message: five pegs look odd
  - tool: modeling_create_primitive
    id: "peg_{i}"
    loop: {variable: i, range: "1..pegs"}
    params: {primitive_type: CUBE, name: "Peg_{i}", size: 0.1, location: ["$CALCULATE(0.3 * {i})", 0, 0.05]}
  - tool: notes_write
    params: {text: "{pegs} pegs, and {{braces}} that stay: ü", price: 3.0}
