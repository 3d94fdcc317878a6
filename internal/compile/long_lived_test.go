package compile_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"sync"
	"testing"
	"time"

	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/fixture"
	"wfc/internal/value"
)

// prepare loads a workflow with a compiler that the test shares between its expansions.
func prepare(t *testing.T, compiler *compile.Compiler, text string) compile.Job {
	t.Helper()
	var diagnostics diag.List
	job, err := compiler.Prepare(t.Context(), fixture.Split(text), fixture.TopFile, compile.Inputs{MaxSteps: math.MaxInt}, &diagnostics)
	fixture.Check(t, err)
	fixture.Quiet(t, &diagnostics)
	return job
}

func newCompiler(t *testing.T) *compile.Compiler {
	compiler := new(compile.Compiler)
	t.Cleanup(compiler.Close)
	return compiler
}

// outcome returns each call's arguments, and then each diagnostic's text.
func outcome(ctx context.Context, job compile.Job) string {
	var diagnostics diag.List
	var lines []string
	for call := range job.Expand(ctx, compile.Taps{}, &diagnostics).Calls() {
		lines = append(lines, call.Params().String())
	}
	for _, diagnostic := range diagnostics.Sorted() {
		lines = append(lines, diagnostic.Text)
	}
	return strings.Join(lines, " ")
}

// "make race" runs this under the race detector.
func TestOneWorkflowOnManyGoroutines(t *testing.T) {
	job := prepare(t, newCompiler(t), `
defaults: {n: 1, op: "*", xs: [1, 2], m: {a: [5]}}
parameters: {twice: {computed: n * 2}}
state: {made: []}
steps:
  - loop: {variable: i, range: "1..3"}
    let: {sum: "$CALCULATE(sum([x * n for x in xs]) {op} i)"}
    steps: [{set: {made: "$CALCULATE(made + xs + [sum])"}}, {workflow: part.yaml, id: "p{i}", params: {v: $sum}}]
  - {tool: t, params: {v: ["$CALCULATE(len(made) + twice)", "$.m..[0]", "folded
      {n}"]}}
  - {tool: t, params: {v: "$CALCULATE(1 / (n - n))"}}
-- part.yaml --
syntax: js
steps: [{tool: t, id: a, params: {v: "{{ [v, global.n].map(x => x + 1) }}"}}]`)
	var all sync.WaitGroup
	for goroutine := range 8 {
		all.Go(func() {
			for round := range 5 {
				own, n := job, 10*goroutine+round
				own.Inputs = job.Inputs.With(compile.Value("n", value.Int(int64(n))))
				want := fmt.Sprintf(`{"v": [%d, %d]} {"v": [%d, %[2]d]} {"v": [%[4]d, %[2]d]} {"v": [%[5]d, [5], "folded %d"]} division by zero`,
					3*n+1, n+1, 6*n+1, 9*n+1, 9+2*n, n)
				if got := outcome(t.Context(), own); got != want {
					t.Errorf("got %s\nwant %s", got, want)
				}
			}
		})
	}
	all.Wait()
}

func TestCancelling(t *testing.T) {
	compiler := newCompiler(t)
	for name, text := range map[string]string{
		"a loop that yields nothing": `steps: [{tool: first}, {steps: [], loop: {range: "1..1e15"}}]`,
		"one expression":             `steps: [{tool: first}, {tool: t, params: {v: "$CALCULATE([len(str([s, x])) for s in [range(9e5)] for x in s])"}}]`,
		"a script":                   `{syntax: js, steps: [{tool: "{{ 'first' }}"}, {tool: "{{ (() => { for (;;); })() }}"}]}`,
	} {
		t.Run(name, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			var diagnostics diag.List
			expansion := prepare(t, compiler, text).Expand(ctx, compile.Taps{}, &diagnostics)
			for range expansion.Calls() {
				time.AfterFunc(20*time.Millisecond, cancel) // by then the second step is under way
			}
			// A diagnostic here would mean that a limit ended it, and not the context.
			if !errors.Is(expansion.Err(), context.Canceled) || !diagnostics.Failed() || diagnostics.Sorted() != nil {
				t.Errorf("error %v, failed %v, diagnostics %v", expansion.Err(), diagnostics.Failed(), diagnostics.Sorted())
			}
		})
	}
	if got := outcome(t.Context(), prepare(t, compiler, `{syntax: js, steps: [{tool: t, params: {v: "{{ 1 + 1 }}"}}]}`)); got != `{"v": 2}` {
		t.Errorf("after a cancelled script, the compiler gives %s", got)
	}
}

func TestScriptsCannotReachLaterScripts(t *testing.T) {
	const probe = `[[1, 2].join(), String(({}).leak), String(inputs.leak), typeof leak, String([].values().leak), String(Math.max.leak), Math.PI > 3,` +
		` String((function* () {})().leak), String(Object.getOwnPropertyDescriptor(Array.prototype, 'join').get?.leak), [...'ab'].length]`
	const untouched = `{"v": ["1,2", "undefined", "undefined", "undefined", "undefined", "undefined", true, "undefined", "undefined", 2]}`
	compiler := newCompiler(t)
	for _, attempt := range []string{
		"Array.prototype.join = () => 'changed'",
		"Object.defineProperty(Array.prototype, 'join', {value: () => 'changed'})",
		"delete Array.prototype.join",
		"Object.prototype.leak = 1",
		"globalThis.leak = 1",
		"Math.PI = Math.max.leak = 1",
		"Object.getPrototypeOf([].values()).leak = 1",
		"Object.getPrototypeOf(function* () {}).prototype.leak = 1",
		"Object.getOwnPropertyDescriptor(Array.prototype, 'join').get.leak = 1",
		"String.prototype[Symbol.iterator] = function* () {}",
		"Object.setPrototypeOf(inputs, {leak: 1})",
		"Object.setPrototypeOf(valueOf(), {leak: 1})",
	} {
		job := prepare(t, compiler, fmt.Sprintf(`
syntax: js
missing: ""
steps:
  - {tool: t, condition: "(() => { try { %s } catch {} })() ?? false"}
  - {tool: t, params: {v: "{{ %s }}"}}`, attempt, probe))
		if got := outcome(t.Context(), job); got != untouched {
			t.Errorf("after %s, a later script sees %s", attempt, got)
		}
	}
}

func TestCallsOutliveTheirExpansion(t *testing.T) {
	w := fixture.Workflow(t, `steps: [{tool: "t{a}", loop: {variables: [a, b], ranges: ["1..2", "1..300"]}, let: {c: $b}, params: {v: [$c]}}]`)
	calls := fixture.Calls(t, w, fixture.Inputs())
	if got := calls[1].Stack.Iteration() + ": " + calls[1].Value().String(); got != `a = 1, b = 2: {"tool": "t1", "params": {"v": [2]}}` {
		t.Error(got)
	}
}
