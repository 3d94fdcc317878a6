- tool: modeling_create_primitive
  params:
    primitive_type: CUBE
    name: Peg_1
    size: 0.1
    location: [0.3, 0, 0.05]
  id: peg_1
- tool: modeling_create_primitive
  params:
    primitive_type: CUBE
    name: Peg_2
    size: 0.1
    location: [0.6, 0, 0.05]
  id: peg_2
- tool: notes_write
  params:
    text: "2 pegs, and {braces} that stay: ü"
    price: 3.0
