package bundle_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"wfc/internal/analysis/bundle"
	"wfc/internal/analysis/sweep"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/fixture"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

func calls(t *testing.T, w *workflow.Workflow, inputs compile.Inputs) (all []value.Value, diagnostics *diag.List) {
	diagnostics = new(diag.List)
	for call := range fixture.Expand(t, w, inputs, diagnostics) {
		all = append(all, call.Value())
	}
	return all, diagnostics
}

// The bundle's own check forgives rounding, and tries the same inputs each time. This one does neither.
func TestRandomWorkflowsGiveTheSameCalls(t *testing.T) {
	const rounds = 200
	refused := 0
	fixture.Repeat(t, rounds, func(r fixture.Random) {
		text := randomWorkflow(r)
		source := fixture.Workflow(t, text)
		var diagnostics diag.List
		made, err := bundle.Make(t.Context(), compile.Job{Workflow: source}, sweep.Options{}, &diagnostics)
		fixture.Check(t, err)
		if made == nil {
			refused++
			if slices.ContainsFunc(diagnostics.All(), func(d *diag.Diagnostic) bool { return d.Severity == diag.Error && !d.IsPastLimit() }) {
				t.Errorf("%s\n%s", text, diag.Render(diagnostics.All(), diag.NewPalette(false)))
			}
			return
		}
		bundled := fixture.Workflow(t, made.Text)
		for range 8 {
			assignments := []string{
				fmt.Sprint("n=", r.IntN(4)), fmt.Sprint("m=", r.IntN(4)-1), fmt.Sprint("w=", 0.5+1.5*r.Float64()),
				"lid=" + r.Pick("true", "false"), "wood=" + r.Pick("oak", "ash", "elm"), "label=" + r.Pick("ash", "it's {odd}"),
			}
			want, wantErrors := calls(t, source, fixture.Inputs(assignments...))
			got, gotErrors := calls(t, bundled, fixture.Inputs(assignments...))
			fixture.Quiet(t, wantErrors)
			if gotErrors.Failed() || !value.Equal(value.List(got...), value.List(want...)) {
				t.Fatalf("with %v\n%s\n%s\ngot  %v %v\nwant %v", assignments, text, made.Text, got, gotErrors.All(), want)
			}
		}
	})
	if refused > rounds/20 {
		t.Errorf("%d of %d were too large", refused, rounds)
	}
}

func makeBundle(tb testing.TB, text string, assignments ...string) (*bundle.Bundle, *diag.List) {
	tb.Helper()
	job, diagnostics := compile.Job{Workflow: fixture.Workflow(tb, text), Inputs: fixture.Inputs(assignments...)}, new(diag.List)
	job.Inputs.MaxSteps = 0
	made, err := bundle.Make(tb.Context(), job, sweep.Options{Samples: sweep.DefaultSamples}, diagnostics)
	fixture.Check(tb, err)
	return made, diagnostics
}

// The check against the source runs in wfc, which forgives what the router does not. So these cases say what must be written.
func TestWhatTheRouterNeeds(t *testing.T) {
	const head = "parameters:\n  k: {type: int, default: 2, range: [0, 3]}\n  free: {type: int, default: 2}\n  w: {default: 0.5}\n" +
		"  twice: {type: int, computed: 2 * free}\n  wide: {type: bool, computed: w > 1}\nsteps:\n"
	for name, c := range map[string]struct{ steps, want string }{
		"a range is never empty": {
			`- {tool: t, loop: {variable: i, range: 1..k}, params: {x: $i}}`,
			`- tool: t | loop: {variable: i, range: "1..max(k, 1)"} | condition: "k >= 1" | params: {x: "$CALCULATE({i})"}`,
		},
		"a computed integer is printed through a loop": {
			`- {tool: t, params: {name: "Of_{twice}"}}`,
			`- tool: t | loop: {variable: "n", range: twice..twice} | params: {name: "Of_{n}"}`,
		},
		"a computed boolean is never passed on": {
			`- {tool: t, params: {x: $wide}}`,
			`- tool: t | condition: wide | params: {x: true} | - tool: t | condition: not wide | params: {x: false}`,
		},
		"a modifier's count is never calculated": {
			`- {tool: modeling_add_modifier, condition: k > 1, params: {properties: {count: "$CALCULATE(k + 1)"}}}`,
			`- tool: modeling_add_modifier | condition: "k + 1 == 3" | params: {properties: {count: 3}} | ` +
				`- tool: modeling_add_modifier | condition: "k + 1 == 4" | params: {properties: {count: 4}}`,
		},
		"nor is a property that the table lacks, unless it takes a float": {
			`- {tool: modeling_add_modifier, condition: k == 3, params: {properties: {iterations: "$CALCULATE(k * 2)", screw_offset: "$CALCULATE(w * 2)"}}}`,
			`- tool: modeling_add_modifier | condition: "k == 3" | params: {properties: {iterations: 6, screw_offset: "$CALCULATE(w * 2)"}}`,
		},
		"a loop over plain values stays": {
			`- {tool: t, loop: {variable: s, values: [L, R]}, params: {name: "Leg_{s}", side: $s, x: "$CALCULATE(w if s == 'L' else -w)"}}`,
			`- tool: t | loop: {variable: s, values: [L, R]} | params: {name: "Leg_{s}", side: "{s}", x: "$CALCULATE(w if '{s}' == 'L' else -w)"}`,
		},
		"but not around a range, which the router cannot put inside it": {
			`- {loop: {values: [-1, 0.5]}, steps: [{tool: t, loop: {variable: j, range: 0..k}, params: {x: $item}}]}`,
			`- tool: t | loop: {variable: j, range: "0..k"} | params: {x: -1} | - tool: t | loop: {variable: j, range: "0..k"} | params: {x: 0.5}`,
		},
		"nor if a value must arrive as the integer that it is": {
			`- {tool: scene_set_custom_property, loop: {values: [2, 3.5]}, params: {property_value: $item}}`,
			`- tool: scene_set_custom_property | params: {property_value: 2} | - tool: scene_set_custom_property | params: {property_value: 3.5}`,
		},
		"a formula that is whole only by chance stays": {
			`- {tool: modeling_add_modifier, params: {properties: {unheard_of: "$CALCULATE(k / 2)"}}}`,
			`- tool: modeling_add_modifier | params: {properties: {unheard_of: "$CALCULATE(k / 2)"}}`,
		},
		"nor if its index is read": {
			`- {tool: t, loop: {values: [a, b]}, params: {x: $index}}`,
			`- tool: t | params: {x: 0} | - tool: t | params: {x: 1}`,
		},
		"a negative variable keeps its sign in a power": {
			`- {tool: t, loop: {variable: i, range: -1..1}, params: {x: "$CALCULATE(i ** 2)"}}`,
			`- tool: t | loop: {variable: i, range: "-1..1"} | params: {x: "$CALCULATE(({i}) ** 2)"}`,
		},
		"nested loops become one, and a variable hides no parameter": {
			`- {loop: {variable: w, range: 1..2}, steps: [{tool: t, loop: {variable: j, range: 0..k}, params: {x: "{w}{j}", y: $inputs.w}}]}`,
			`- tool: t | loop: {variables: [w_2, j], ranges: ["1..2", "0..k"]} | params: {x: "{w_2}{j}", "y": "$w"}`,
		},
		"a stride counts without a bound": {
			`- {tool: t, loop: {variable: i, range: 1..free, step: 2}, params: {x: $i}}`,
			`- tool: t | loop: {variable: i, range: "0..max((free - 1) // 2, 0)"} | condition: "(free - 1) // 2 >= 0" | params: {x: "$CALCULATE(1 + {i} * 2)"}`,
		},
		"a loop from zero moves to what it prints": {
			`- {tool: t, loop: {variable: i, range: 0..free - 1}, params: {name: "P_{i + 1}", x: $i}}`,
			`- tool: t | loop: {variable: i, range: "1..max(free, 1)"} | condition: "free >= 1" | params: {name: "P_{i}", x: "$CALCULATE({i} - 1)"}`,
		},
		"an optional block's keys are filled in": {
			`- {optional: true, loop: {values: [L]}, tags: ["rail_{item}"], description: "For {w}", steps: [{tool: t}]}`,
			`- tool: t | params: {} | optional: true | tags: [rail_L] | description: "For {w}"`,
		},
		"arithmetic keeps its order": {
			`- {tool: t, params: {x: "$CALCULATE(0.1 + (w + 0.2) + 0.3 * 2 + clamp(int(w), 0, pi))"}}`,
			`- tool: t | params: {x: "$CALCULATE(0.1 + (w + 0.2) + 0.6 + min(max(trunc(w), 0), 3.141592653589793))"}`,
		},
		"text stays text": {
			`- {tool: t, params: {a: "{{w}}", b: "no", c: "1e3", d: 1.0e-7}}`,
			`- tool: t | params: {a: "{{w}}", b: "no", c: "1e3", d: 1.0e-07}`,
		},
		"calls inherit from their block": {
			`- {tags: [a], condition: w > 1, steps: [{tool: t, tags: [b]}, {optional: true, tags: [c], steps: [{tool: u}]}]}`,
			`- tool: t | condition: "w > 1" | params: {} | tags: [a, b] | - tool: u | condition: "w > 1" | params: {} | optional: true | tags: [c]`,
		},
		"the scene stays the router's": {
			`- {tool: t, condition: "mode == 'EDIT'", let: {b: $AUTO_BEVEL}, params: {x: $b, z: "$CALCULATE(2 * b)"}}`,
			`- tool: t | condition: "current_mode == 'EDIT'" | params: {x: "$AUTO_BEVEL", z: "$CALCULATE(2 * (min(width, height, depth) * 0.05))"}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			made, diagnostics := makeBundle(t, head+c.steps)
			fixture.Quiet(t, diagnostics)
			_, steps, _ := strings.Cut(made.Text, "steps:\n")
			if got := regexp.MustCompile(`\n\s*`).ReplaceAllString(strings.TrimSpace(steps), " | "); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/refusals.txtar")
	fixture.Check(t, err)
	for _, file := range archive.Files {
		t.Run(file.Name, func(t *testing.T) {
			text := strings.ReplaceAll(string(file.Data), "== part.yaml ==", "-- part.yaml --")
			made, diagnostics := makeBundle(t, text)
			fixture.CheckMarks(t, text, diagnostics.All())
			if isWarning := strings.HasPrefix(file.Name, "warning"); (made != nil) != isWarning {
				t.Errorf("the bundle is %v", made)
			}
		})
	}
}

func BenchmarkBundle(b *testing.B) {
	for _, most := range []int{40, 400} {
		b.Run(fmt.Sprint(most), func(b *testing.B) {
			text := fmt.Sprintf(`parameters: {n: {type: int, default: 3, range: [0, %d]}, h: {default: 0.1, range: [0.1, 1]}}
state: {z: 0}
steps:
  - loop: {variable: i, range: 1..n}
    steps: [{tool: shelf, params: {name: "S_{i:03d}", z: $z}}, {set: {z: "$CALCULATE(z + h)"}}]
  - {tool: top, params: {z: $z}}`, most)
			for b.Loop() {
				_, diagnostics := makeBundle(b, text)
				fixture.Quiet(b, diagnostics)
			}
		})
	}
}
