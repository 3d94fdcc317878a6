package compile_test

import (
	"fmt"
	"strings"
	"testing"

	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/files"
	"wfc/internal/lang/workflow"
)

// A key that the tables offer must do something: the parser refuses nonsense under it, or passes that on.
func TestParserReadsEveryKey(t *testing.T) {
	for _, level := range []struct {
		keys     workflow.Keys
		template string
	}{
		{workflow.TopKeys, "{%s}"},
		{workflow.ParameterKeys, "{parameters: {p: {%s}}}"},
		{workflow.StepKeys, "{steps: [{%s}]}"},
		{workflow.LoopKeys, "{steps: [{loop: {%s}}]}"},
	} {
		for _, key := range level.keys {
			if !reachesWorkflow(t, level.template, key) {
				t.Errorf("the parser ignores %s in %s", key.Name, level.template)
			}
		}
	}
}

// reachesWorkflow reports whether two values of a key give different workflows or different errors.
func reachesWorkflow(t *testing.T, template string, key workflow.Key) bool {
	outcomes, kind := map[string]bool{}, "tool: a"
	if key.Kinds != nil && key.Kinds[0] != workflow.KindCall {
		kind = map[workflow.Kind]string{workflow.KindBlock: "steps: []", workflow.KindInclude: "workflow: absent.yaml"}[key.Kinds[0]]
	}
	for _, nonsense := range []string{"null", "one", "[two]", "{three: 3}"} {
		text := fmt.Sprintf(template, key.Name+": "+nonsense)
		text = strings.Replace(text, "{steps: [{", "{steps: [{<<: {"+kind+"}, ", 1)
		text = strings.Replace(text, "loop: {", "loop: {<<: {range: 1..2}, ", 1)
		from := &files.Buffers{Below: new(files.Disk), Content: map[string][]byte{"w.yaml": []byte("{<<: {steps: [{tool: a}]}, " + text[1:])}}
		var diagnostics diag.List
		w, err := new(compile.Compiler).Load(t.Context(), from, "w.yaml", &diagnostics)
		if err != nil {
			t.Fatal(err)
		}
		var outcome strings.Builder
		for _, d := range diagnostics.All() {
			outcome.WriteString(d.Text)
		}
		for _, p := range w.Parameters {
			fmt.Fprint(&outcome, p.Hints, p.Group)
		}
		if !w.Broken {
			fmt.Fprint(&outcome, w.Describe())
		}
		outcomes[outcome.String()] = true
	}
	return len(outcomes) > 1
}
