package lint_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"wfc/internal/analysis/lint"
	"wfc/internal/analysis/sweep"
	"wfc/internal/analysis/toolset"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/fixture"
	"wfc/internal/parse"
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
	o := lint.Options{Loader: new(compile.Loader), Base: compile.Inputs{MaxSteps: compile.DefaultMaxSteps}, Samples: sweep.DefaultSamples}
	if toolsPath == "" {
		return o
	}
	var err error
	if o.Tools, err = toolset.New(parse.Data(parse.File{Name: toolsPath, Data: read(tb, toolsPath)}, new(diag.List))); err != nil {
		tb.Fatal(err)
	}
	return o
}

func target(name string, data []byte) lint.Target {
	return lint.Target{Name: name, Read: func() (parse.File, error) { return parse.File{Name: name, Data: data}, nil }}
}

func TestFixtures(t *testing.T) {
	for _, name := range []string{"static", "sweep", "objects", "ids", "tools", "portable", "ignore"} {
		t.Run(name, func(t *testing.T) {
			toolsPath := ""
			if name == "tools" {
				toolsPath = "../../../testdata/lint/tools.json"
			}
			o, data := options(t, toolsPath), read(t, filepath.Join("../../../testdata/lint", name+".yaml"))
			o.Portable = name == "portable"
			fixture.CheckMarks(t, string(data), lint.Run([]lint.Target{target(name, data)}, o).Diagnostics)
		})
	}
}

// BenchmarkLint checks the workflow in LINT_WORKFLOW against the tools in LINT_TOOLS,
// or else the example table without tools.
func BenchmarkLint(b *testing.B) {
	path := os.Getenv("LINT_WORKFLOW")
	if path == "" {
		path = "../../../workflows/table.yaml"
	}
	data := read(b, path)
	for _, files := range []int{1, 50, 500} {
		b.Run(fmt.Sprint(files), func(b *testing.B) {
			var targets []lint.Target
			for i := range files {
				targets = append(targets, target(fmt.Sprintf("%d.yaml", i), data))
			}
			for b.Loop() {
				if report := lint.Run(targets, options(b, os.Getenv("LINT_TOOLS"))); report.Workflows != files {
					b.Fatal(strings.Join(report.Notes, "\n"))
				}
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys)/1e6, "MB-from-system")
		})
	}
}
