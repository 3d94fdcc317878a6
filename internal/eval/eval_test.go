package eval_test

import (
	"testing"

	"wfc/internal/fixture"
)

func TestCalls(t *testing.T) {
	fixture.CheckCases(t, []fixture.Case{{
		Name:     "arguments wait for the condition",
		Workflow: `{defaults: {n: 0}, steps: [{tool: t, loop: {range: "1..2"}, condition: n, params: {v: "$CALCULATE(item + 1 / n)"}}]}`,
	}, {
		Name:     "independent errors come in one run",
		Workflow: `steps: [{tool: t, params: {a: "$CALCULATE(1 / 0)", b: "$CALCULATE(sqrt(-1))"}}, {tool: fine}, {tool: "{active_object}"}]`,
		Want:     "fine\narithmetic: division by zero\narithmetic: sqrt(-1) is not defined\nbad-value: the tool's name is empty",
	}, {
		Name:     "a call whose tool cannot be named is not made",
		Workflow: `steps: [{tool: "t{len([]) / 0}"}]`,
		Want:     "arithmetic: division by zero",
	}, {
		Name:     "state that a failed step would have set raises no second error",
		Workflow: `{state: {z: 0}, steps: [{set: {z: "$CALCULATE(1 / 0)"}}, {tool: "{z / z}"}, {set: {z: 1}}, {tool: "t{z}"}]}`,
		Want:     "t1\narithmetic: division by zero",
	}, {
		Name: "calls change what conditions see",
		Workflow: `
steps:
  - {tool: scene_delete_object}
  - {tool: "mesh_{what}", let: {what: select}, params: {action: all}}
  - {tool: scene_set_mode, params: {mode: EDIT}}
  - {tool: "t{mode}", condition: "object_count == 0 and has_selection and current_mode == 'EDIT'"}`,
		Want: "scene_delete_object\nmesh_select {\"action\": \"all\"}\nscene_set_mode {\"mode\": \"EDIT\"}\ntOBJECT",
	}, {
		Name: "the ids of a sub-workflow take its step's id as a prefix",
		Workflow: `
steps: [{workflow: part.yaml, id: "leg{item}", loop: {range: "1..2"}}]
-- part.yaml --
steps: [{tool: t, id: a}, {tool: u, depends_on: [a, "{mode}"]}]`,
		Want: `
t id="leg1/a"
u depends_on=["leg1/a", "leg1/OBJECT"]
t id="leg2/a"
u depends_on=["leg2/a", "leg2/OBJECT"]`,
	}, {
		Name:     "a call's arguments together are held to the size of one value",
		Workflow: `{parameters: {xs: {computed: range(600000)}}, steps: [{tool: t, params: {v: [$xs, $xs]}}]}`,
		Want:     "limit: this value holds more than 1,000,000 items\nlimit: this value holds more than 1,000,000 items",
	}})
}

// An invariant part of an expression is reused. These are the ways in which it could go stale.
func TestInvariantsFollowWhatTheyRead(t *testing.T) {
	fixture.CheckCases(t, []fixture.Case{{
		Name:     "state",
		Workflow: `{state: {z: 1}, steps: [{loop: {range: "1..2"}, steps: [{tool: "t{z * 10 + item}"}, {set: {z: 2}}]}]}`,
		Want:     "t11\nt22",
	}, {
		Name:     "an outer loop, also through a placeholder",
		Workflow: `steps: [{loop: {variable: a, range: "1..2"}, steps: [{tool: t, loop: {variable: b, range: "1..2"}, params: {v: "$CALCULATE(a * 100 + {a} * 10 + b)"}}]}]`,
		Want:     "t {\"v\": 111}\nt {\"v\": 112}\nt {\"v\": 221}\nt {\"v\": 222}",
	}, {
		Name:     "the simulated scene",
		Workflow: `steps: [{tool: modeling_create_primitive, loop: {range: "1..3"}, condition: object_count * 2 < 3}]`,
		Want:     "modeling_create_primitive\nmodeling_create_primitive",
	}, {
		Name:     "results",
		Workflow: `steps: [{tool: "t{sum(results.a) * 1}", id: a, loop: {range: "1..3"}}]`,
		Results:  "a: [5, 6, 7]",
		Want:     "t0 id=\"a\"\nt5 id=\"a\"\nt11 id=\"a\"",
	}, {
		Name:     "an outer comprehension",
		Workflow: `steps: [{tool: t, params: {v: "$CALCULATE([[sum([a, a]) + b for b in [0, 1]] for a in [1, 2]])"}}]`,
		Want:     `t {"v": [[2, 3], [4, 5]]}`,
	}, {
		Name:     "the branch that is taken",
		Workflow: `{state: {a: 1, b: 2, first: true}, steps: [{loop: {range: "1..3"}, steps: [{tool: "t{item * 0 + (a if first else b)}"}, {set: {first: false, b: $item}}]}]}`,
		Want:     "t1\nt1\nt2",
	}})
}

func TestParameters(t *testing.T) {
	const declarations = `
defaults: {b: defaults, c: defaults, d: defaults}
modifiers: {wide: {c: modifier, d: modifier}}
parameters: {a: {default: default}, b: {default: default}, n: {type: int, computed: 6 / 2}, twice: {type: float, computed: n * 2, range: [0, 10]}}
`
	fixture.CheckCases(t, []fixture.Case{{
		Name:     "each source overrides the one before",
		Workflow: declarations + `steps: [{tool: t, params: {v: [$a, $b, $c, $d, $twice]}}]`,
		Prompt:   "a WIDE one", Params: "{d: file, a: null}",
		Want: `t {"v": ["default", "defaults", "modifier", "file", 6.0]}`,
	}, {
		Name:     "what depends on a pinned parameter follows it, and is checked",
		Workflow: declarations + `steps: [{tool: "t{n}"}, {tool: t, params: {v: $twice}}]`,
		Params:   "n: 7",
		Want:     "t7\nbad-value: twice is 14.0, outside its range [0, 10]",
	}, {
		Name:     "a cycle counts in a branch that is not taken",
		Workflow: `{parameters: {a: {computed: "1 if 1 else b"}, b: {computed: a}}, steps: [{tool: "{a}"}]}`,
		Want:     "cycle: computed parameters form a cycle: a -> b -> a",
	}, {
		Name:     "a formula that lacks data is no error until it is read",
		Workflow: `{parameters: {a: {computed: width}}, steps: [{tool: t}]}`,
		Want:     "t",
	}, {
		Name:     "a given name that nothing reads",
		Workflow: `{defaults: {width: 1, which: late}, steps: [{tool: t, params: {v: "$CALCULATE({which})"}}]}`,
		Params:   "{widht: 2, late: 3}",
		Want:     "t {\"v\": 3}\nunknown-parameter: wf.yaml has no parameter \"widht\"; did you mean \"width\"?",
	}})
}
