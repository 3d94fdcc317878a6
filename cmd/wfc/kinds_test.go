package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"wfc/internal/lang/workflow"
)

// TestEveryCommandKnowsEveryKindOfStep fails for a new kind until it has an example here, and all these commands handle it.
func TestEveryCommandKnowsEveryKindOfStep(t *testing.T) {
	// The title is what explain and graph call the step. In the changed step, the 1 is a 2.
	examples := map[workflow.Kind]struct{ step, title string }{
		workflow.KindCall:    {"{tool: drill, params: {depth: 1}}", "drill"},
		workflow.KindBlock:   {"{id: frame, condition: n > 0, steps: [{tool: drill, params: {depth: 1}}]}", "frame"},
		workflow.KindInclude: {"{workflow: part.yaml, params: {depth: 1}}", "part.yaml"},
		workflow.KindSet:     {"{set: {total: 1}}", "total"},
		workflow.KindRequire: {"{require: n >= 1}", "require"},
		workflow.KindAssert:  {"{assert: n >= 1}", "assert"},
	}
	t.Chdir(t.TempDir())
	write := func(name, text string) { check(t, os.WriteFile(name, []byte(text), 0o666)) }
	write("part.yaml", "defaults: {depth: 0}\nsteps: [{tool: drill, params: {depth: $depth}}]")
	const around = "parameters: {n: {type: int, default: 2, range: [1, 3]}}\nstate: {total: 0}\nsteps: [STEP, {tool: end, params: {n: $n, total: $total}}]"
	for _, kind := range workflow.Kinds {
		example, isThere := examples[kind]
		if !isThere {
			t.Fatalf("%s has no example", kind)
		}
		write("wf.yaml", strings.Replace(around, "STEP", example.step, 1))
		write("changed.yaml", strings.Replace(around, "STEP", strings.Replace(example.step, "1", "2", 1), 1))
		for _, c := range []struct {
			command, shows string
			code           int
		}{
			{"lint wf.yaml --strict", "", 0},
			{"explain wf.yaml", example.title, 0},
			{"graph wf.yaml", example.title, 0},
			{"bundle wf.yaml", "tool: end", 0}, // it checks that the bundle makes the same calls
			{"diff wf.yaml changed.yaml --sweep --exit-code", "--set n=1|changed", 1},
		} {
			stdout, stderr, code := wfc(strings.Fields(c.command)...)
			if code != c.code || !regexp.MustCompile(c.shows).MatchString(stdout) {
				t.Errorf("%s: wfc %s exits with %d:\n%s%s", kind, c.command, code, stdout, stderr)
			}
		}
	}
}
