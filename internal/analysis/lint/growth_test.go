package lint_test

import (
	"fmt"
	"testing"

	"wfc/internal/diag"
	"wfc/internal/fixture"
)

// BenchmarkGrowth lints each shape of file at a size, and at ten times that.
func BenchmarkGrowth(b *testing.B) {
	for _, shape := range []struct {
		name string
		size int
		text func(n int) string
	}{
		{"enum", 2000, func(n int) string {
			return "parameters: {e: {default: v0, enum: [" + fixture.Numbered(n, "v%[1]d, ") + "]}}\nsteps: [{tool: t, params: {v: $e}}]"
		}},
		{"modifiers", 1000, func(n int) string {
			return "defaults: {w: 1}\nmodifiers:\n" + fixture.Numbered(n, "  word%dx: {w: %d}\n") + "steps: [{tool: t, params: {v: $w}}]"
		}},
		{"lets", 2000, func(n int) string {
			return "steps:\n- tool: t\n  params: {v: $a0}\n  let:\n    a0: 0\n" + fixture.Numbered(n, "    a%[2]d: $CALCULATE(a%[1]d + a0)\n")
		}},
		{"shrinking", 15, func(n int) string { // the error needs a third of the booleans
			return "defaults: {" + fixture.Numbered(n, "b%[1]d: false, ") + "}\nsteps: [{tool: t, params: {v: '$CALCULATE(1 / (" +
				fixture.Numbered(n, "b%[1]d + ") + fmt.Sprintf("0 < %d))'}}]", n/3)
		}},
	} {
		for _, n := range []int{shape.size, 10 * shape.size} {
			all := fixture.Files{"w.yaml": shape.text(n)}
			b.Run(fmt.Sprint(shape.name, "/", n), func(b *testing.B) {
				for b.Loop() {
					if report := run(b, options(b, ""), all); (report.Count(diag.Error) > 0) != (shape.name == "shrinking") {
						b.Fatal(report.Diagnostics)
					}
				}
			})
		}
	}
}
