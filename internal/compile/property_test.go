package compile_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"wfc/internal/adapt"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/fixture"
	"wfc/internal/lang/flow"
)

func lines(calls []flow.Call) []string {
	all := []string{}
	for _, call := range calls {
		all = append(all, call.Value().String())
	}
	return all
}

// At any confidence, the calls are those of the same file with the dropped steps deleted.
func TestAdaptationOnlyFilters(t *testing.T) {
	fixture.Repeat(t, 300, func(r fixture.Random) {
		inputs := fixture.Inputs()
		inputs.Confidence, inputs.Prompt = adapt.Confidence(r.IntN(4)), r.Pick("", "with a Bench", "an umbrella hole")
		const header = "defaults: {w: 4}\nparameters: {n: {type: int, computed: w / 2}}\nsteps:\n  - {tool: first}\n"
		whole, remaining := header, header
		for i := range r.IntN(8) {
			keys := r.Pick("", "optional: true, ", "optional: true, disable_adaptation: true, ", "optional: true, tags: bench, ",
				"optional: true, add_umbrella_hole: true, ", "optional: true, include_bench: false, ")
			step := fmt.Sprintf("  - {%s%s}\n", keys, r.Pick(
				fmt.Sprintf("tool: t%d", i),
				fmt.Sprintf(`tool: t%d, loop: {group: g, variable: i, range: 1..n}, params: {v: "$CALCULATE(w * {i})"}`, i),
				"tool: modeling_create_primitive, condition: object_count < 2",
				fmt.Sprintf(`loop: {values: [a, b]}, steps: [{tool: "t%d{item}"}]`, i)))
			relevant := strings.Contains(keys, "tags") && strings.Contains(inputs.Prompt, "Bench") ||
				strings.Contains(keys, "add_") && strings.Contains(inputs.Prompt, "hole") ||
				strings.Contains(keys, "include_") && !strings.Contains(inputs.Prompt, "Bench")
			whole += step
			if keys == "" || strings.Contains(keys, "disable") || inputs.Confidence == adapt.High ||
				inputs.Confidence == adapt.Medium && relevant {
				remaining += step
			}
		}
		got := fixture.Calls(t, fixture.Workflow(t, whole), inputs)
		want := fixture.Calls(t, fixture.Workflow(t, remaining), fixture.Inputs())
		if diff := cmp.Diff(lines(want), lines(got)); diff != "" {
			t.Fatalf("%v, prompt %q:\n%s\n%s", inputs.Confidence, inputs.Prompt, whole, diff)
		}
	})
}

func randomExpression(r fixture.Random, depth int) string {
	if depth == 0 {
		return r.Pick("w", "zero", "{w}", "i", "{i}", "{i}", "z", "{z}", "this.z", "k", "2", "0.25", "lit", "{lit}", "{name}", "w_{k}", "{k}0", "loop.index")
	}
	parts := make([]any, 3)
	for i := range parts {
		parts[i] = randomExpression(r, r.IntN(depth))
	}
	return fmt.Sprintf(r.Pick("%[1]s + %[2]s", "%[1]s - %[2]s", "%[1]s * %[2]s", "(%[1]s) / (%[2]s)", "%[1]s // 3", "%[1]s %% 1.5", "%[1]s ** 2",
		"-%[1]s", "(%[1]s < %[2]s <= %[3]s)", "(%[1]s and %[2]s)", "(not %[1]s)", "(%[1]s if %[2]s else %[3]s)", "max(%[1]s, %[2]s)",
		"('{name}' == 'z') * %[1]s", "sum([x * (%[1]s) for x in range(2)])", "max([sum([%[1]s, x]) + y for x in [%[2]s, 1] for y in range(2) if %[3]s or x])"), parts...)
}

// Operands, invariants and cached splices give what substituting text
// and compiling it each time gives.
func TestTunedPathEqualsPlainPath(t *testing.T) {
	compared := 0
	fixture.Repeat(t, 500, func(r fixture.Random) {
		text := fmt.Sprintf(`
defaults: {w: -1.5, zero: 0, lit: true, w_0: 3, w_1: 4, w_2: 5, name: %s}
state: {z: 1}
steps:
  - loop: {variable: i, range: "-1..1", index: k}
    steps:
      - tool: t
        condition: "%s"
        params: {v: ["$CALCULATE(%s)", ["$CALCULATE(%s)", $w]], text: "{w}{name}", state: "{z}"}
      - set: {z: "$CALCULATE(z + 2)"}`,
			r.Pick("w", "z", "i"), randomExpression(r, 1), randomExpression(r, 4), randomExpression(r, r.IntN(2)))
		w := fixture.Workflow(t, text)
		expand := func(plain bool) (result []string, failed bool) {
			var diagnostics diag.List
			e := compile.Job{Workflow: w}.Expand(t.Context(), compile.Taps{DisableMemo: plain}, &diagnostics)
			result = lines(slices.Collect(e.Calls()))
			return result, diagnostics.Failed()
		}
		tuned, tunedFailed := expand(false)
		plain, plainFailed := expand(true)
		if diff := cmp.Diff(plain, tuned); diff != "" || tunedFailed != plainFailed {
			t.Fatalf("%s\nfailed: tuned %v, plain %v\n%s", text, tunedFailed, plainFailed, diff)
		}
		compared += len(tuned)
	})
	if compared < 500 {
		t.Errorf("only %d calls were compared", compared)
	}
}
