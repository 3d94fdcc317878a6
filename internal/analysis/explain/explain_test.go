package explain_test

import (
	"fmt"
	"strings"
	"testing"

	"wfc/internal/analysis/explain"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/fixture"
)

func shelf(t *testing.T) compile.Job {
	return compile.Job{Inputs: fixture.Inputs("width=3"), Workflow: fixture.Workflow(t, `
defaults: {width: 1, hasBack: false}
parameters:
  half: {type: float, computed: width / 2}
steps:
  - {tool: side, id: "side_{i}", loop: {variable: i, values: [-1, 1]}, params: {x: "$CALCULATE(half * {i})", y: 0}}
  - {tool: back, condition: hasBack}`)}
}

// tree writes origins as name=value(what that came from).
func tree(origins []explain.Origin) string {
	var all []string
	for _, o := range origins {
		all = append(all, fmt.Sprintf("%s=%v(%s)", o.Name, o.Value, tree(o.From)))
	}
	return strings.Join(all, " ")
}

func TestAnArgumentIsTracedToTheInputs(t *testing.T) {
	for _, wanted := range []string{"2", "side_1"} {
		trace, err := explain.Calls(t.Context(), shelf(t), wanted, new(diag.List))
		fixture.Check(t, err)
		call := trace.Calls[0]
		x, y := call.Arguments[0], call.Arguments[1]
		got := fmt.Sprintf("%d, %s: %s = %v from %s; %s is written %q", call.Number, call.Iteration, x.Path, x.Value, tree(x.From), y.Path, y.Written)
		if want := `2, i = 1: params.x = 1.5 from i=1() half=1.5(width=3()); params.y is written ""`; got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
		if overridden := x.From[1].From[0].Overrode; len(overridden) != 1 || overridden[0].Value.Float() != 1 || overridden[0].Line != 2 {
			t.Errorf("width has overridden %+v", overridden)
		}
	}
	if _, err := explain.Calls(t.Context(), shelf(t), "3", new(diag.List)); err == nil {
		t.Error("a call that is not made has been explained")
	}
}

func TestTheOverviewSaysWhyAStepGaveNoCall(t *testing.T) {
	overview, err := explain.Workflow(t.Context(), shelf(t), new(diag.List))
	fixture.Check(t, err)
	back := overview.Steps[1]
	if reasons := strings.Join(back.Reasons, "\n"); overview.Calls != 2 || back.Calls != 0 || !strings.Contains(reasons, "hasBack = false") {
		t.Errorf("got %d calls, and for the back %d, since %s", overview.Calls, back.Calls, reasons)
	}
}
