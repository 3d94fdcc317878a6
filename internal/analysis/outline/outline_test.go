package outline_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"wfc/internal/analysis/outline"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/fixture"
)

func describe(steps []*outline.Step, indent string) (lines []string) {
	for _, s := range steps {
		what, _ := outline.Title(s.Step)
		line := fmt.Sprintf("%s%s: %d calls, %d-%d", indent, what, s.Calls, s.FirstCall, s.LastCall)
		if s.Skipped > 0 {
			line += fmt.Sprintf(", skipped %d times, first at %s", s.Skipped, s.FirstSkip.Iteration)
		}
		if s.Empty > 0 {
			line += ", empty"
		}
		for _, needed := range s.Needs {
			line += ", needs " + needed.Tool.Source()
		}
		lines = slices.Concat(lines, []string{line}, describe(s.Inner, indent+"  "), describe(s.Otherwise, indent+"  else "))
	}
	return lines
}

func TestEachUseOfAPartHasItsOwnCounts(t *testing.T) {
	w := fixture.Workflow(t, `
steps:
  - {tool: base, id: b}
  - {workflow: row.yaml, params: {n: 2}}
  - {workflow: row.yaml, params: {n: 0}}
  - loop: {variable: i, range: "1..3"}
    condition: i == 1
    steps: [{tool: first, depends_on: [b]}]
    else: [{tool: later}]
-- row.yaml --
defaults: {n: 1}
steps: [{tool: peg, loop: {variable: i, values: "$CALCULATE(range(n))"}}]`)
	var diagnostics diag.List
	o, err := outline.Build(t.Context(), compile.Job{Workflow: w}, &diagnostics, nil)
	fixture.Check(t, err)
	want := []string{
		"base: 1 calls, 1-1",
		"row.yaml: 2 calls, 2-3",
		"  peg: 2 calls, 2-3",
		"row.yaml: 0 calls, 0-0",
		"  peg: 0 calls, 0-0, empty",
		"block: 3 calls, 4-6, skipped 2 times, first at i = 2",
		"  first: 1 calls, 4-4, needs base",
		"  else later: 2 calls, 5-6",
	}
	if diff := cmp.Diff(want, describe(o.Steps, "")); diff != "" {
		t.Error(diff)
	}
}
