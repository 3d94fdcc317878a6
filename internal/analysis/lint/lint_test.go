package lint_test

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"wfc/internal/analysis/lint"
	"wfc/internal/analysis/sweep"
	"wfc/internal/analysis/toolset"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/files"
	"wfc/internal/fixture"
)

func read(tb testing.TB, path string) []byte {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func options(tb testing.TB, toolsPath string) lint.Options {
	tb.Helper()
	o := lint.Options{Compiler: new(compile.Compiler), Settings: lint.Settings{Sweep: sweep.Options{Samples: sweep.DefaultSamples}}}
	if toolsPath == "" {
		return o
	}
	var err error
	if o.Tools, err = toolset.Read(files.File{Name: toolsPath, Data: read(tb, toolsPath)}, new(diag.List)); err != nil {
		tb.Fatal(err)
	}
	return o
}

func run(tb testing.TB, o lint.Options, all fixture.Files) *lint.Report {
	tb.Helper()
	var targets []files.Match
	for _, name := range slices.Sorted(maps.Keys(all)) {
		targets = append(targets, files.Match{Path: name})
	}
	o.Files = all
	report, err := lint.Run(tb.Context(), targets, o)
	fixture.Check(tb, err)
	return report
}

func TestFixtures(t *testing.T) {
	for _, name := range []string{"static", "sweep", "objects", "calls", "geometry", "ids", "tools", "portable", "ignore"} {
		t.Run(name, func(t *testing.T) {
			toolsPath := ""
			if name == "tools" {
				toolsPath = "../../../testdata/lint/tools.json"
			}
			o, data := options(t, toolsPath), read(t, filepath.Join("../../../testdata/lint", name+".yaml"))
			o.Portable, o.Geometry = name == "portable", name == "geometry"
			fixture.CheckMarks(t, string(data), run(t, o, fixture.Files{name: string(data)}).Diagnostics)
		})
	}
}

// BenchmarkLint checks the workflow in BENCH_WORKFLOW against the tools in BENCH_TOOLS,
// or else the example table without tools.
func BenchmarkLint(b *testing.B) {
	path := os.Getenv("BENCH_WORKFLOW")
	if path == "" {
		path = "../../../workflows/table.yaml"
	}
	data := string(read(b, path))
	for _, count := range []int{1, 50, 500} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			all := fixture.Files{}
			for i := range count {
				all[fmt.Sprintf("%d.yaml", i)] = data
			}
			for b.Loop() {
				if report := run(b, options(b, os.Getenv("BENCH_TOOLS")), all); report.Workflows != count {
					b.Fatal(strings.Join(report.Notes, "\n"))
				}
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys)/1e6, "MB-from-system")
		})
	}
}

// BenchmarkLintGeometry checks the workflow in BENCH_WORKFLOW or else the shed, and then rows of boxes that touch.
func BenchmarkLintGeometry(b *testing.B) {
	o := options(b, "")
	o.Geometry, o.Files, o.Inputs.MaxSteps = true, new(files.Disk), 1_000_000
	b.Run("workflow", func(b *testing.B) {
		for b.Loop() {
			_, err := lint.Run(b.Context(), []files.Match{{Path: cmp.Or(os.Getenv("BENCH_WORKFLOW"), "../../../workflows/shed.yaml")}}, o)
			fixture.Check(b, err)
		}
	})
	for _, count := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			text := fmt.Sprintf(`steps:
  - tool: modeling_create_primitive
    loop: {variable: i, range: "0..%d"}
    params: {primitive_type: CUBE, name: "Brick_{i}", location: ["$CALCULATE(2 * (i %% 50) + i // 50 %% 2)", 0, "$CALCULATE(1 + 2 * (i // 50))"]}`, count-1)
			for b.Loop() {
				if report := run(b, o, fixture.Files{"wall.yaml": text}); report.Diagnostics != nil {
					b.Fatal(report.Diagnostics[0])
				}
			}
		})
	}
}
