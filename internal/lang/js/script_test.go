package js_test

import (
	"testing"

	"wfc/internal/fixture"
	"wfc/internal/lang/js"
)

func TestMain(m *testing.M) {
	js.ServeIfChild()
	m.Run()
}

func TestScriptsInWorkflows(t *testing.T) {
	fixture.CheckCases(t, []fixture.Case{{
		Name: "a script reads other names in each iteration",
		Workflow: `
syntax: js
defaults: {a: 1, b: [2, {c: 3}]}
steps: [{tool: t, loop: {values: [a, b]}, params: {v: "{{ [inputs[item], Object.keys(this)] }}"}}]`,
		Want: "t {\"v\": [1, [\"a\", \"b\"]]}\nt {\"v\": [[2, {\"c\": 3}], [\"a\", \"b\"]]}",
	}, {
		Name:     "a list that changes is sent again",
		Workflow: `{syntax: js, state: {xs: []}, steps: [{loop: {range: "1..2"}, steps: [{set: {xs: "{{ [...xs, item] }}"}}, {tool: "t{{ xs.join('') }}"}]}]}`,
		Want:     "t1\nt12",
	}, {
		Name:     "values are frozen",
		Workflow: `{syntax: js, defaults: {xs: [2, 1]}, steps: [{tool: "{{ xs.sort() }}"}, {tool: "t{{ xs + '' }}"}]}`,
		Want:     "t2,1\nscript: TypeError; scripts cannot change parameters, state or built-ins; work on a copy, as in [...list].sort()",
	}, {
		Name:     "what is not data is refused",
		Workflow: `{syntax: js, steps: [{tool: t, params: {a: "{{ [undefined] }}", b: "{{ 0 / 0 }}", c: "{{ nope + 1 }}"}}]}`,
		Want:     "script: the result has undefined in it\nscript: the result is NaN, not a finite number\nunknown-name: unknown name \"nope\"",
	}})
}
