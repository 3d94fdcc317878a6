package compile_test

import (
	"strings"
	"testing"

	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/fixture"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/flow"
)

// bigText gives s a length of 8 MB, by doubling.
func bigText() string {
	return "parameters:\n  t0: {default: abcdefgh}\n" + fixture.Numbered(20, "  t%[2]d: {computed: t%[1]d + t%[1]d}\n") + "  s: {computed: t20}\n"
}

func TestLiveValuesAreLimited(t *testing.T) {
	forty := func(format string) string { return fixture.Numbered(40, format) }
	for name, text := range map[string]string{
		"let":          "steps: [{tool: t, let: {" + forty(`a%d: "{s}%d", `) + "}}]",
		"placeholders": "steps: [{tool: t, params: {" + forty(`a%d: "{s}%d", `) + "}}]",
		"parameters":   forty("  a%d: {computed: s + '%d'}\n") + "steps: [{tool: t}]",
		"state":        "state: {" + forty("a%d: %d, ") + "}\nsteps: [" + forty(`{set: {a%d: "{s}%d"}}, `) + "]",
		"spliced":      `steps: [{tool: t, params: {v: "$CALCULATE(` + forty("len('{s + str(%d)}') + %d + ") + `0)"}}]`,
		"operands":     `steps: [{tool: t, params: {v: "$CALCULATE(len([` + forty("s + '%d%d', ") + `]))"}}]`,
	} {
		if got := messages(t, fixture.Case{Workflow: bigText() + text}); !strings.HasPrefix(got, "limit: ") || !strings.Contains(got, "256 MB") {
			t.Errorf("%s: got %.200q", name, got)
		}
	}
}

func TestValuesThatAreSharedOrGoneDoNotCount(t *testing.T) {
	for _, text := range []string{
		"steps: [{tool: t, let: {" + fixture.Numbered(100, "a%d_%d: $s, ") + "}}]",
		`steps: [{tool: t, loop: {range: 1..40}, let: {a: "{s}{item}"}}]`,
		"state: {a: 0}\nsteps: [{loop: {range: 1..40}, set: {a: '{s}{item}'}}]",
		"steps: [{loop: {range: 1..40}, workflow: p.yaml, params: {s: $s}}]\n-- p.yaml --\n{state: {a: 0}, steps: [{set: {a: '{s}!'}}]}",
	} {
		if got := messages(t, fixture.Case{Workflow: bigText() + text}); got != "" {
			t.Errorf("%s: got %.200q", text, got)
		}
	}
}

func TestATraceShortensOldValues(t *testing.T) {
	w := fixture.Workflow(t, bigText()+"state: {a: ''}\nsteps: [{set: {a: $s}}, {loop: {range: 1..40}, set: {a: '{a}!'}}]")
	var diagnostics diag.List
	var last []expr.Input
	taps := compile.Taps{Trace: true, Watch: func(e flow.Event) {
		if e.Kind == flow.Evaluated {
			last = e.Inputs
		}
	}}
	fixture.Check(t, compile.Job{Workflow: w}.Expand(t.Context(), taps, &diagnostics).Finish())
	fixture.Quiet(t, &diagnostics)
	whole, all := 0, 0
	for ; len(last) > 0 && last[0].Name == "a"; last = last[0].Origin.Inputs {
		all++
		if !last[0].IsShortened {
			whole++
		}
	}
	if all != 40 || whole < 2 || whole > 16 {
		t.Errorf("%d of %d versions are whole", whole, all)
	}
}
