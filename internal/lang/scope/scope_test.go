package scope_test

import (
	"testing"

	"wfc/internal/fixture"
)

func TestLookup(t *testing.T) {
	fixture.CheckCases(t, []fixture.Case{{
		Name: "a local hides a parameter, which hides state, the scene and a constant",
		Workflow: `
defaults: {a: parameter, b: parameter}
state: {a: state, b: state, c: state}
steps: [{tool: t, let: {a: local}, params: {v: [$a, $b, $c, $d, $pi, $tau]}}]`,
		Context: "{a: scene, b: scene, c: scene, d: scene, pi: scene}",
		Want:    `t {"v": ["local", "parameter", "state", "scene", "scene", 6.283185307179586]}`,
	}, {
		Name:     "the innermost local wins, and a let sees the one that it hides",
		Workflow: `steps: [{let: {x: 1}, steps: [{tool: "t{x}", let: {x: "$CALCULATE(x + 1)"}}, {tool: "t{x}"}]}]`,
		Want:     "t2\nt1",
	}, {
		Name:     "a name that is given but not declared hides the scene",
		Workflow: `steps: [{tool: t, params: {v: [$mode, $scene.mode, $inputs.mode]}}]`,
		Params:   "mode: given",
		Want:     `t {"v": ["given", "OBJECT", "given"]}`,
	}, {
		Name:     "a variable hides a prefix",
		Workflow: `steps: [{tool: t, let: {loop: {index: mine}}, params: {v: [$loop.index, $results.a]}}]`,
		Context:  "results: {a: theirs}",
		Want:     `t {"v": ["mine", "theirs"]}`,
	}, {
		Name: "each prefix as a whole",
		Workflow: `
parameters: {w: {default: 2}, half: {computed: w / 2}}
state: {z: 0}
steps: [{tool: t, loop: {values: [a]}, params: {inputs: $inputs, this: $this, global: $global, loop: $loop}}]`,
		Want: `t {"inputs": {"w": 2}, "this": {"w": 2, "half": 1, "z": 0}, "global": {"w": 2, "half": 1, "z": 0}, "loop": {"item": "a", "index": 0, "iteration": 1}}`,
	}, {
		Name:     "loop. means the innermost loop, and the outer one again after it",
		Workflow: `steps: [{loop: {values: [a]}, steps: [{tool: "t{loop.item}", loop: {range: "5..6"}}, {tool: "t{loop.item}"}]}]`,
		Want:     "t5\nt6\nta",
	}, {
		Name:     "the end of a range sees the loop around it",
		Workflow: `steps: [{loop: {values: [2]}, steps: [{tool: "t{a}{b}", loop: {variables: [a, b], ranges: ["1..1", "a..loop.item"]}}]}]`,
		Want:     "t11\nt12",
	}, {
		Name: "a sub-workflow sees global. and the scene, and nothing else of its caller",
		Workflow: `
defaults: {w: 1}
steps: [{workflow: part.yaml, let: {x: 2}}]
-- part.yaml --
steps: [{tool: "t{global.w}{mode}"}, {tool: "{w}"}, {tool: "{x}"}]`,
		Want: `
t1OBJECT
unknown-name: unknown name "w"; included from wf.yaml:3
unknown-name: unknown name "x"; included from wf.yaml:3`,
	}, {
		Name: "spliced text and JSONPath find locals by name",
		Workflow: `
defaults: {which: x, x: parameter}
steps: [{tool: t, let: {x: local}, params: {v: ["$CALCULATE({which})", $.x]}}, {tool: t, params: {v: ["$CALCULATE({which})", $.x]}}]`,
		Want: "t {\"v\": [\"local\", \"local\"]}\nt {\"v\": [\"parameter\", \"parameter\"]}",
	}, {
		Name: "one aliased string means something else in each place",
		Workflow: `
defaults: {x: 1}
steps: [{tool: t, params: &p {v: "$CALCULATE(x * 2)"}}, {tool: t, params: *p, loop: {variable: x, range: "2..3"}}, {tool: t, params: *p}]`,
		Want: "t {\"v\": 2}\nt {\"v\": 4}\nt {\"v\": 6}\nt {\"v\": 2}",
	}, {
		Name: "names that cannot be read here",
		Workflow: `
parameters: {half: {computed: "1"}, early: {computed: z}, needed: {type: int}}
state: {z: 0}
steps: [{tool: "{inputs.half}"}, {tool: "{loop.index}"}, {tool: "{this.hlaf}"}]`,
		Want: `
bad-expression: a computed parameter cannot read the state "z"; parameters do not change with set; use let for a value that follows the state
unknown-name: "half" is computed, so it is not among inputs.; write this.half
unknown-name: loop. is read outside any loop
unknown-name: this. has no "hlaf"; it has half, early, needed, z; did you mean "half"?`,
	}})
}

func TestScene(t *testing.T) {
	fixture.CheckCases(t, []fixture.Case{{
		Name:     "standard names follow from those that are given",
		Workflow: `steps: [{tool: t, params: {v: [$mode, $has_selection, $height, $max_dim, $proportions_flat, $object_count]}}]`,
		Context:  "{current_mode: EDIT, selected_verts: 2, dimensions: [1, 2, 3], proportions: {flat: true}, object_count: null}",
		Want:     `t {"v": ["EDIT", true, 2, 3, true, 0]}`,
	}, {
		Name:     "a standard name of the wrong kind stops the expansion",
		Workflow: `steps: [{tool: t}]`,
		Context:  `has_selection: "false"`,
		Want:     `bad-value: the scene's has_selection must be true or false, not "false"`,
	}})
}
