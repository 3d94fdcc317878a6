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
	js.ServeIfHost()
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
			w, inputs := fixture.Load(t, string(text), &diagnostics), compile.Inputs{MaxSteps: compile.DefaultMaxSteps}
			compile.WarnOfOldPrefixes(w, inputs, &diagnostics)
			compile.Start(w, inputs, compile.Taps{}, &diagnostics).Finish()
			fixture.CheckMarks(t, string(text), diagnostics.Sorted())
		})
	}
}
