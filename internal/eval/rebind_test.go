package eval_test

import (
	"fmt"
	"strings"
	"testing"

	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/fixture"
)

// A part that keeps its scope from one iteration to the next must give what one with a new scope gives.
func TestAPartInALoopGivesTheSameWithoutItsCache(t *testing.T) {
	fixture.Repeat(t, 400, func(r fixture.Random) {
		argument := func() string {
			return r.Pick("2", "=i", "=i // 3", "=7 - i", `"=null if i % 3 == 0 else 1"`, "=top", "=z", `"=[1, i][i % 2]"`, `"={i}.0"`)
		}
		formula := func() string {
			return r.Pick("=a", "=b", "=a + b", "=6 / (a - 2)", "=sum", "=twice", "=a + object_count", `"{a}_{b}"`, "[=a, 1]", "=n", "=global.top")
		}
		text := fmt.Sprintf(`wfc: 2
parameters: {top: 3}
state: {z: 0}
parts:
  part:
    parameters: {a: {default: 1, range: [0, 5]}, b: 1, twice: =2 * sum, sum: =a + b%s}
    state: {n: 0}
    steps:
      - {tool: modeling_create_primitive, params: {v: %s}, condition: %s}
      - {set: {n: =n + a}}
      - {tool: t, for: {k: 1..2}, params: {v: %s, w: %s}}
      - {box: {name: B, size: [=a, 1, =b]}, prefix: "{object_count}"}
steps:
  - {for: {i: 0..6}, part: {a: %s, %s: %s}, outputs: {z: %s}}
`, r.Pick("", " + object_count"), formula(), r.Pick("a > 1", "twice > 4", "true"), formula(), formula(),
			argument(), r.Pick("b", "b", "sum"), argument(), r.Pick("n", "b"))
		outcome := func(taps compile.Taps) string {
			var diagnostics diag.List
			var lines strings.Builder
			job := compile.Job{Workflow: fixture.Workflow(t, text), Inputs: fixture.Inputs()}
			for call := range job.Expand(t.Context(), taps, &diagnostics).Calls() {
				fmt.Fprintln(&lines, call.Value())
			}
			return lines.String() + diag.Render(diagnostics.Sorted(), diag.NewPalette(false))
		}
		if cached, fresh := outcome(compile.Taps{}), outcome(compile.Taps{DisableMemo: true}); cached != fresh {
			t.Errorf("%s\ngives\n%s\nand without the cache\n%s", text, cached, fresh)
		}
	})
}
