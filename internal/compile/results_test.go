package compile_test

import (
	"fmt"
	"strings"
	"testing"

	"wfc/internal/fixture"
)

func TestComputedParametersFollowResults(t *testing.T) {
	const calls = `steps: [{tool: t, id: a, loop: {range: "1..2"}, params: {v: %s}}, {tool: last, params: {v: $n}}]`
	fixture.CheckCases(t, []fixture.Case{{
		Name: "through another parameter", Results: "a: [5, 6]",
		Workflow: "parameters: {n: {computed: 10 * m}, m: {computed: len(results.a)}}\n" + fmt.Sprintf(calls, "$n"),
		Want:     "t {\"v\": 0} id=\"a\"\nt {\"v\": 10} id=\"a\"\nlast {\"v\": 20}",
	}, {
		Name: "in a script", Results: "a: [5, 6]",
		Workflow: "syntax: js\nparameters: {n: {computed: results.a.length}}\n" + strings.Replace(fmt.Sprintf(calls, `"{{ n }}"`), "$n", `"{{ n }}"`, 1),
		Want:     "t {\"v\": 0} id=\"a\"\nt {\"v\": 1} id=\"a\"\nlast {\"v\": 2}",
	}, {
		Name: "an error before anyone reads it is none", Results: "a: [5, 6]",
		Workflow: "parameters: {n: {computed: 'results.a[1]'}, m: {computed: len(results.a), range: [1, 5]}}\n" + fmt.Sprintf(calls, "0"),
		Want:     "t {\"v\": 0} id=\"a\"\nt {\"v\": 0} id=\"a\"\nlast {\"v\": 6}",
	}, {
		Name: "its range holds when it is read", Results: "a: [5, 6]",
		Workflow: "parameters: {n: {computed: len(results.a), range: [0, 1]}}\n" + fmt.Sprintf(calls, "0"),
		Want:     "t {\"v\": 0} id=\"a\"\nt {\"v\": 0} id=\"a\"\nbad-value: n is 2, outside its range [0, 1]",
	}})
}

// Each parameter reads the next twice, so trying a failed one again for each read would never end.
func TestALongChainLacksItsInputOnce(t *testing.T) {
	lines := fixture.Case{Workflow: "parameters:\n" + fixture.Numbered(100, "  p%d: {computed: \"p%d + p%[2]d\"}\n") +
		"  p100: {type: int}\nsteps: [{tool: t, params: {v: $p0}}]"}.Outcome(t)
	if len(lines) != 1 || !strings.HasPrefix(lines[0], `missing-value: the parameter "p100"`) {
		t.Errorf("got %q", lines)
	}
}

func TestAFailedDependencyIsFoundWhateverItsIDReads(t *testing.T) {
	const reader = `params: {x: "$CALCULATE(results['a{j}'].v)"}`
	for name, step := range map[string]string{
		"a let":                   `{tool: d, loop: {variable: j, range: "1..2"}, let: {k: $j}, depends_on: "a{k}", ` + reader + `}`,
		"a let that hides a name": `{loop: {variable: j, range: "1..2"}, steps: [{tool: d, let: {j: $j}, depends_on: "a{j}", ` + reader + `}]}`,
		"loop.":                   `{loop: {range: "1..1"}, steps: [{tool: d, loop: {variable: j, range: "1..2"}, depends_on: "a{loop.iteration}", ` + reader + `}]}`,
	} {
		fixture.CheckCases(t, []fixture.Case{{
			Name: name, Results: `{a1: {error: x}, a2: {v: 2}, $run: {failed: [1]}}`,
			Workflow: `steps: [{tool: a, id: "a{i}", loop: {variable: i, range: "1..2"}, on_failure: skip}, ` + step + `]`,
			Want:     "a id=\"a1\" on_failure=\"skip\"\na id=\"a2\" on_failure=\"skip\"\nd {\"x\": 2} depends_on=[\"a2\"]",
		}})
	}
}
