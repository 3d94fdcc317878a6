package compile_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/emit"
	"wfc/internal/fixture"
)

// FuzzExpand checks that any file gives valid JSON, or else a message with a place.
func FuzzExpand(f *testing.F) {
	for _, pattern := range []string{"../../workflows/*.yaml", "../../testdata/errors/*.yaml"} {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				f.Fatal(err)
			}
			f.Add(string(text))
		}
	}
	f.Add("state: {z: 0}\nsteps: [{loop: {while: z < 2}, let: {a: $z}, steps: [{set: {z: 2}}, {workflow: p, id: a, outputs: {z: t}}], else: []}]\n-- p --\ndefaults: {t: 3}\nsteps: [{tool: t, id: b}]")
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, "js") {
			t.Skip("a process for each input is too slow")
		}
		var out bytes.Buffer
		var diagnostics diag.List
		w := fixture.Load(t, text, &diagnostics)
		calls := fixture.Expand(t, w, compile.Inputs{MaxSteps: 200}, &diagnostics)
		if err := emit.Write(&out, emit.JSON, w, calls, &diagnostics); err != nil {
			t.Fatal(err)
		}
		errors := 0
		for _, m := range diagnostics.Sorted() {
			if m.At.IsZero() {
				t.Fatalf("a message without a place: %s", m)
			}
			if m.Severity == diag.Error {
				errors++
			}
		}
		report := diag.Render(diagnostics.Sorted(), diag.NewPalette(false))
		if diagnostics.Failed() != (errors > 0) || errors == 0 && !json.Valid(out.Bytes()) {
			t.Fatalf("failed: %v\nmessages:\n%s\noutput:\n%s", diagnostics.Failed(), report, &out)
		}
	})
}
