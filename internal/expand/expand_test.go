package expand_test

import (
	"testing"

	"wfc/internal/fixture"
)

func TestUnroll(t *testing.T) {
	fixture.CheckCases(t, []fixture.Case{{
		Name:     "an end before the start gives no iterations",
		Workflow: `steps: [{tool: never, loop: {range: "1..0"}}, {tool: after}]`,
		Want:     "after",
	}, {
		Name:     "the position counts the whole product",
		Workflow: `steps: [{tool: "t{a}{b}_{k}", loop: {variables: [a, b], ranges: ["0..1", "0..1"], index: k}}]`,
		Want:     "t00_0\nt01_1\nt10_2\nt11_3",
	}, {
		Name:     "a value that is a $ form keeps its type in a lone placeholder",
		Workflow: `steps: [{tool: t, loop: {values: [1, "$CALCULATE(1 + 1)"]}, params: {v: "{item}"}}]`,
		Want:     "t {\"v\": \"1\"}\nt {\"v\": 2}",
	}, {
		Name: "while sees the state as each iteration leaves it",
		Workflow: `
state: {z: 0}
steps: [{loop: {while: z < 3}, steps: [{tool: "t{z}_{index}"}, {set: {z: "$CALCULATE(z + 2)"}}]}]`,
		Want: "t0_0\nt2_1",
	}, {
		Name:     "a loop that does not end is an error",
		Workflow: `steps: [{tool: t, loop: {while: "1", max_iterations: 2}}]`,
		Want:     "t\nt\nbad-loop: this loop has not ended after 2 iterations; when loop.iteration = 3; if it needs more, raise its max_iterations",
	}, {
		Name:     "an error in the body ends a while loop",
		Workflow: `steps: [{tool: t, params: {v: "{index / 0}"}, loop: {while: "1"}}]`,
		Want:     "arithmetic: division by zero; when loop.iteration = 1",
	}, {
		Name: "a diagnostic names its iterations and callers",
		Workflow: `
steps: [{workflow: part.yaml, loop: {variable: side, values: [L, R]}}]
-- part.yaml --
steps: [{tool: "t{i}", params: {v: "$CALCULATE(1 / i)"}, loop: {variable: i, range: "0..1"}}]`,
		Want: "t1 {\"v\": 1}\nt1 {\"v\": 1}\narithmetic: division by zero; when side = \"L\", i = 0, and in 1 more iteration; included from wf.yaml:2",
	}})
}

func TestStepLimit(t *testing.T) {
	for _, steps := range []string{
		`[{tool: t, condition: false, loop: {range: "1..1e15"}}]`,
		`[{steps: [], loop: {range: "1..1e15"}}]`,
		`[{tool: t, loop: {variables: [a, b], ranges: ["1..1e15", "1..0"]}}]`,
	} {
		var got []string
		for _, line := range (fixture.Case{Workflow: "steps: " + steps, MaxSteps: 5}).Outcome(t) {
			got = append(got, line[:min(len(line), 48)])
		}
		if len(got) != 1 || got[0] != "limit: the workflow expands to more than 5 steps" {
			t.Errorf("%s gives %q", steps, got)
		}
	}
}

func TestInterpolate(t *testing.T) {
	fixture.CheckCases(t, []fixture.Case{{
		Name:     "an unknown name counts in a skipped call, and other errors do not",
		Workflow: `steps: [{tool: "{pi / 0}", condition: false}, {tool: "{nope}", condition: false}]`,
		Want:     `unknown-name: unknown name "nope"`,
	}, {
		Name: "an unknown name counts in the arm that is not taken",
		Workflow: `
steps:
  - condition: true
    steps: [{tool: t}]
    else: [{tool: "{i}{inputs.nope}", loop: {variable: i, range: "1..2"}, params: {v: $unchecked}}]`,
		Want: "t\nunknown-name: inputs. has no \"nope\"; it is empty",
	}, {
		Name:     "filled text is not filled again",
		Workflow: `{defaults: {a: "{b}", b: $a}, steps: [{tool: t, params: {v: ["{a}", "{b}"]}}]}`,
		Want:     `t {"v": ["{b}", "$a"]}`,
	}})
}

func TestFailedDependencies(t *testing.T) {
	fixture.CheckCases(t, []fixture.Case{{
		Name: "what depends on a failed call is left out, with its errors",
		Workflow: `
steps:
  - {tool: first, id: a}
  - {tool: second, id: b, depends_on: a, params: {v: $results.a.size}}
  - {depends_on: b, loop: {values: $results.b.items}, steps: [{tool: third}]}
  - {tool: fourth}`,
		Results: `{a: {error: broken}, $run: {failed: [1, 2]}}`,
		Want:    "first id=\"a\"\nfourth",
	}})
}
