package compile_test

import (
	"os"
	"path/filepath"
	"testing"

	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/fixture"
	"wfc/internal/lang/js"
)

func TestMain(m *testing.M) {
	js.ServeIfChild()
	m.Run()
}

func TestErrorFixtures(t *testing.T) {
	paths, err := filepath.Glob("../../testdata/errors/*.yaml")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			var diagnostics diag.List
			job, err := new(compile.Compiler).Prepare(t.Context(), fixture.Split(string(text)), fixture.TopFile, compile.Inputs{}, &diagnostics)
			fixture.Check(t, err)
			fixture.Check(t, job.Expand(t.Context(), compile.Taps{}, &diagnostics).Finish())
			fixture.CheckMarks(t, string(text), diagnostics.Sorted())
		})
	}
}
