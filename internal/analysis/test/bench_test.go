package test_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"wfc/internal/analysis/test"
	"wfc/internal/compile"
	"wfc/internal/files"
	"wfc/internal/fixture"
)

// BenchmarkTests runs tests of the table, each with a snapshot and two geometric assertions.
func BenchmarkTests(b *testing.B) {
	table, err := os.ReadFile("../../../workflows/table.yaml")
	fixture.Check(b, err)
	for _, count := range []int{50, 500} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			b.Chdir(b.TempDir())
			var tests strings.Builder
			for i := range count {
				fmt.Fprintf(&tests, `  - {name: test %d, set: {plank_count: %d}, snapshot: true, assert: ["bounds('*').min[2] == 0", "gap('Leg_*', 'Plank_*') == 0"]}`+"\n", i, 1+i%40)
			}
			fixture.Check(b, os.WriteFile("table.yaml", table, 0o666))
			fixture.Check(b, os.WriteFile("table.test.yaml", []byte("tests:\n"+tests.String()), 0o666))
			run := func(update bool) {
				report, err := test.Run(b.Context(), []string{"."}, test.Options{Compiler: new(compile.Compiler), Files: new(files.Disk), Only: regexp.MustCompile(""), Update: update})
				fixture.Check(b, err)
				if len(report.Results) != count || report.Failures() > 0 {
					b.Fatal(report.Summary())
				}
			}
			run(true)
			for b.Loop() {
				run(false)
			}
		})
	}
}
