package diff

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"wfc/internal/analysis/sweep"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/fixture"
	"wfc/internal/lang/workflow"
)

func exact() Options { return Options{Tolerance: DefaultTolerance} }

func expand(t *testing.T, steps []string) []Call {
	t.Helper()
	w := fixture.Workflow(t, `steps: [{tool: none, condition: false}, `+strings.Join(steps, ", ")+"]")
	var calls []Call
	for _, call := range fixture.Calls(t, w, fixture.Inputs()) {
		calls = append(calls, NewCall(&call))
	}
	return calls
}

// patch sets or deletes what a field's path leads to, in plain data.
func patch(call map[string]any, field Field) {
	var container func(p *Path) any
	container = func(p *Path) any {
		switch {
		case p == nil:
			return call
		case p.Index >= 0:
			return container(p.Parent).([]any)[p.Index]
		}
		return container(p.Parent).(map[string]any)[p.Key]
	}
	switch parent := container(field.Path.Parent); {
	case field.Path.Index >= 0:
		parent.([]any)[field.Path.Index] = field.New.Plain()
	case field.HasNew:
		parent.(map[string]any)[field.Path.Key] = field.New.Plain()
	default:
		delete(parent.(map[string]any), field.Path.Key)
	}
}

func plain(calls []Call) []any {
	all := []any{}
	for _, call := range calls {
		all = append(all, call.Value().Plain())
	}
	return all
}

// apply takes from the new calls only those that the diff reports as added.
func apply(before, after []Call, changes []Change) []any {
	old, placed, leaves := plain(before), map[int]any{}, map[int]bool{}
	for _, c := range changes {
		for _, field := range c.Fields {
			patch(old[c.Old].(map[string]any), field)
		}
		switch {
		case c.Kind == Added:
			placed[c.New] = after[c.New].Value().Plain()
		case c.Moved:
			placed[c.New], leaves[c.Old] = old[c.Old], true
		case c.Kind == Removed:
			leaves[c.Old] = true
		}
	}
	result := []any{}
	for i := 0; i <= len(old); i++ {
		for placed[len(result)] != nil {
			result = append(result, placed[len(result)])
		}
		if i < len(old) && !leaves[i] {
			result = append(result, old[i])
		}
	}
	return result
}

func randomStep(r fixture.Random) string {
	return fmt.Sprintf("{tool: %s, params: {%s%s}%s}", r.Pick("make", "move", "select"), r.Pick("", "name: A, ", "name: B, ", "name: C, "),
		r.Pick("", "z: 1", "z: 2", "at: [0, 1]", "at: [0, 2]", "at: [0], deep: {'a.b': 1}", "deep: {'a.b': 2}"), r.Pick("", "", "", ", id: x", ", id: y, timeout: 1"))
}

func TestApplyingADiffGivesTheNewCalls(t *testing.T) {
	fixture.Repeat(t, 1000, func(r fixture.Random) {
		var steps []string
		for range r.IntN(25) {
			steps = append(steps, randomStep(r))
		}
		before := expand(t, steps)
		for range r.IntN(8) {
			step := randomStep(r)
			if len(steps) > 0 && r.IntN(3) > 0 { // removes one, and may put it back elsewhere
				i := r.IntN(len(steps))
				step, steps = r.Pick(step, steps[i]), slices.Concat(steps[:i], steps[i+1:])
			}
			if r.IntN(4) > 0 {
				steps = slices.Insert(steps, r.IntN(len(steps)+1), step)
			}
		}
		after := expand(t, steps)
		if d := cmp.Diff(plain(after), apply(before, after, Calls(before, after, exact()))); d != "" {
			t.Error(d)
		}
		if changes := Calls(after, expand(t, steps), exact()); changes != nil {
			t.Errorf("a list differs from itself: %v", changes)
		}
	})
}

func TestOneEditIsOneChange(t *testing.T) {
	fixture.Repeat(t, 1000, func(r fixture.Random) {
		steps := make([]string, 1+r.IntN(25))
		for i := range steps {
			steps[i] = randomStep(r)
		}
		i := r.IntN(len(steps))
		without := slices.Concat(steps[:i], steps[i+1:])
		moved := slices.Insert(slices.Clone(without), r.IntN(len(steps)), steps[i])
		for _, edited := range [][]string{without, moved} {
			if changes := Calls(expand(t, steps), expand(t, edited), exact()); len(changes) > 1 {
				t.Errorf("%d changes from\n%v to\n%v", len(changes), steps, edited)
			}
		}
	})
}

func TestPairing(t *testing.T) {
	for name, c := range map[string]struct{ before, after, want string }{
		"an insertion among changed calls of one name": {
			"{name: L, z: 1, w: 1}; {name: L, z: 2, w: 1}", "{name: L, z: 0, w: 2}; {name: L, z: 1, w: 2}; {name: L, z: 2, w: 2}",
			"added -1 0; changed 0 1; changed 1 2"},
		"fillers follow the changed calls between them": {
			"{name: B, w: 1}; {}; {name: C, w: 1}; {}", "{name: A, w: 2}; {}; {name: B, w: 2}; {}; {name: C, w: 2}; {}",
			"added -1 0; added -1 1; changed 0 2; changed 2 4"},
		"a rename":             {"{name: A, z: 1}; {name: B}", "{name: X, z: 1}; {name: B}", "changed 0 0"},
		"a rename with a move": {"{name: A, z: 1}; {name: B}; {name: C}", "{name: B}; {name: C}; {name: X, z: 1}", "changed 0 2 moved"},
		"a rename is followed": {"{name: A, z: 1}; {name: B}; {name: A, w: 1}", "{name: X, z: 1}; {name: B}; {name: X, w: 5}", "changed 0 0; changed 2 2"},
		"nothing alike":        {"{name: A, z: 1}", "{name: X, z: 2}", "removed 0 -1; added -1 0"},
		"a shifted loop":       {"{name: A}; {name: B}", "{name: B}; {name: C}", "removed 0 -1; added -1 1"},
		"another argument names the object": {
			"{object_name: A, m: 1}; {object_name: B, m: 2}", "{object_name: B, m: 1}", "removed 0 -1; changed 1 0"},
		"within the tolerance": {"{z: 0.3}; {z: 1}", "{z: 0.3000000001}; {z: 1.0}", ""},
		"true is not 1":        {"{z: true}", "{z: 1}", "changed 0 0"},
	} {
		calls := func(list string) []Call {
			return expand(t, []string{"{tool: t, params: " + strings.ReplaceAll(list, ";", "}, {tool: t, params:") + "}"})
		}
		var got []string
		for _, change := range Calls(calls(c.before), calls(c.after), exact()) {
			got = append(got, fmt.Sprint(change.Kind, " ", change.Old, " ", change.New))
			if change.Moved && change.Kind != Moved {
				got[len(got)-1] += " moved"
			}
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestLongLoops(t *testing.T) {
	const one, other = "{tool: a}", "{tool: b}"
	for _, c := range []struct{ before, after, want string }{
		{`{tool: t, loop: {range: 1..200}, params: {name: A, x: $item, z: 0}}`, `{tool: t, loop: {range: 101..200}, params: {name: A, x: $item, z: 1}}`,
			"(×100)  line 1 → 1\n    z: 0 → 1\n"},
		{"{loop: {range: 1..900}, steps: [" + one + "," + other + "]}", "{loop: {range: 1..900}, steps: [" + strings.Repeat(one+",", 4) + other + "]}",
			": 2,700 added ("},
		{`{tool: t, loop: {range: 1..7}, params: {z: 0}}`, `{tool: t, loop: {range: 1..7}, params: {z: "$CALCULATE(99 if item == 4 else 1)"}}`,
			"z: 0 → 1 (×6), 0 → 99\n"},
		{one, one + `, {tool: t, timeout: 5, loop: {range: 1..7}, params: {z: "$CALCULATE(99 if item == 4 else 1)"}}`,
			"z: 1, timeout: 5 (×6)\n    z: 99, timeout: 5\n"},
		{`{tool: t, params: {v: "$CALCULATE(range(90))"}}`, `{tool: t, params: {v: "$CALCULATE(range(80) + [0] + range(80, 90))"}}`,
			"v: from item 80, [] → [0]\n"},
		{`{depends_on: x, steps: [{tool: t}]}`, `{tool: t, depends_on: y}`, `depends_on[0]: "x" → "y"`},
	} {
		side := func(steps string) Side {
			return Side{Name: "wf.yaml", Workflow: fixture.Workflow(t, "steps: ["+steps+"]")}
		}
		result, _, err := (&Pair{Old: side(c.before), New: side(c.after), Options: exact()}).Compare(t.Context(), fixture.Inputs())
		fixture.Check(t, err)
		if got := result.Text(diag.NewPalette(false), false); !strings.Contains(got, c.want) {
			t.Errorf("want %q in:\n%s", c.want, got)
		}
	}
}

func TestBreakingChanges(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{"{type: int, default: 1}", "{type: float, default: 2}", ""},
		{"{type: float, default: 1}", "{type: int, default: 1}", "retyped"},
		{"{default: 1}", "{default: one}", "retyped"},
		{"{default: 1}", "{default: 1, range: [0, 9]}", "range narrowed"},
		{"{default: 1, range: [0, 9]}", "{default: 1}", ""},
		{"{default: 1, enum: [1, 2]}", "{default: 1, range: [1, 2]}", ""},
		{"{default: 1, enum: [1, 2]}", "{default: 1, enum: [1, 3]}", "enum narrowed"},
		{"{type: int, default: 1, range: [0.5, 3.5]}", "{type: int, default: 1, enum: [1, 2, 3]}", ""},
		{"{type: int, computed: '1'}", "{type: int}", "newly required"},
	} {
		declare := func(text string) *workflow.Workflow {
			return fixture.Workflow(t, "{steps: [{tool: t}], parameters: {p: "+text+"}}")
		}
		if got := compareParameters(declare(c.before), declare(c.after)); len(got) != 1 || got[0].Reason != c.want {
			t.Errorf("%s to %s: got %+v, want %q", c.before, c.after, got, c.want)
		}
	}
}

// BenchmarkDiff expands 100,000 calls a side, compares them, and writes the text and the JSON.
func BenchmarkDiff(b *testing.B) {
	for _, c := range []struct{ name, before, after, order string }{
		{"equal", `name: "P{i}", z: $i`, `name: "P{i}", z: $i`, ""},
		{"all-changed", `name: "P{i}", at: [$i, 0, 1]`, `name: "P{i}", at: [$i, 0, 2]`, ""},
		{"all-renamed", `name: "P{i}", z: $i`, `name: "Q{i}", z: $i`, ""},
		{"reversed", `name: "P{i}", z: $i`, `name: "P{i}", z: $i`, "reversed"},
		{"one-name-changed", `name: P, z: $i`, `name: P, z: "$CALCULATE(-i)"`, ""},
		{"one-name-reversed", `name: P, z: $i`, `name: P, z: $i`, "reversed"},
		{"few-values-shuffled", `name: P, z: "$CALCULATE(i % 7)"`, `name: P, z: "$CALCULATE(i * i % 11)"`, ""},
	} {
		b.Run(c.name, func(b *testing.B) {
			side := func(params, order string) Side {
				bounds := map[string]string{"": "range: 1..100000", "reversed": "range: 100000..1, step: -1"}[order]
				return Side{Workflow: fixture.Workflow(b, fmt.Sprintf("steps: [{tool: t, loop: {variable: i, %s}, params: {%s}}]", bounds, params))}
			}
			pair := Pair{Old: side(c.before, ""), New: side(c.after, c.order), Options: exact()}
			for b.Loop() {
				result, failures, err := pair.Compare(b.Context(), fixture.Inputs())
				fixture.Check(b, err)
				if failures != nil || result.Differs() == (c.name == "equal") {
					b.Fatal(failures)
				}
				result.Text(diag.NewPalette(false), false)
				if err := result.WriteJSON(io.Discard, false); err != nil {
					b.Fatal(err)
				}
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys)/1e6, "MB-from-system")
		})
	}
}

func TestCancellingASweep(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	version := Version{Files: fixture.Split(`{parameters: {lit: {default: true}}, steps: [{tool: "t{lit}"}]}`), Path: fixture.TopFile}
	time.AfterFunc(20*time.Millisecond, cancel)
	result, _, err := Run(ctx, Request{Compiler: new(compile.Compiler), Old: version, New: version, Sweep: &sweep.Options{Samples: math.MaxInt}})
	if result != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", result, err)
	}
}

// BenchmarkEnum compares two files that have one long enum, plainly and across all its values.
func BenchmarkEnum(b *testing.B) {
	for name, options := range map[string]*sweep.Options{"plain": nil, "sweep": {Samples: sweep.DefaultSamples}} {
		for _, n := range []int{1000, 10_000} {
			text := "parameters: {e: {default: v0, enum: [" + fixture.Numbered(n, "v%[1]d, ") + "]}}\nsteps: [{tool: t, params: {v: $e}}]"
			version := Version{Files: fixture.Split(text), Path: fixture.TopFile}
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					if result, _, err := Run(b.Context(), Request{Compiler: new(compile.Compiler), Old: version, New: version, Sweep: options}); result == nil || result.Differs() {
						b.Fatal(result, err)
					}
				}
			})
		}
	}
}
