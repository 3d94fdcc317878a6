workflow: rack.yaml
tests:
  - {name: the default rack, snapshot: true}
  - {name: two pegs, set: {pegs: 2}, assert: ["len(calls) == 3", "gap('Peg_1', 'Peg_2') > 0.1"]}
  - {name: five pegs, set: {pegs: 5}, error: look odd}
  - {name: on the ground, sweep: true, assert: "bounds('*').min[2] == 0"}
