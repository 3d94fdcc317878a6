package diff

import (
	"regexp"
	"strings"
	"testing"

	"wfc/internal/analysis/sweep"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/files"
	"wfc/internal/fixture"
	"wfc/internal/lang/js"
)

func TestMain(m *testing.M) {
	js.ServeIfChild()
	m.Run()
}

// Each workflow has <old|new> where its two versions differ, and may have a part after a line of dashes.
func TestNoChangeIsMissed(t *testing.T) {
	const modifier = "steps: [{tool: modeling_add_modifier, params: {name: A, modifier_type: "
	const read = "steps:\n- {tool: read, id: a}\n"
	const same = "no difference"
	for _, c := range []struct{ workflow, want string }{
		{modifier + "ARRAY, properties: {count: <3|3.0>}}}]", "properties.count: 3 → 3.0"},
		{modifier + "SCREW, properties: {iterations: <6.0|6>}}}]", "6.0 → 6"},
		{modifier + "NEW, properties: {unheard_of: <1|1.0>}}}]", "1 → 1.0"},
		{modifier + "SCREW, properties: {screw_offset: <1|1.0>}}}]", same},
		{"steps: [{tool: scene_set_custom_property, params: {property_value: <1|1.0>}}]", "1 → 1.0"},
		{"steps: [{tool: mesh_bevel, params: {segments: <2|2.0>}}]", same},

		{`steps: [{tool: t, condition: "mode == 'SCULPT'", params: {v: <1|2>}}]`, `with the scene's current_mode = "SCULPT"`},
		{`steps: [{tool: t, condition: "scene.has_selection and object_count > 0", params: {v: <1|2>}}]`, "has_selection = true"},
		{"defaults: {s: a}\n" + `steps: [{tool: t, condition: "s in ['b', 'c']", params: {v: <1|2>}}]`, `with s = "b"`},
		{"defaults: {s: a}\n" + `steps: [{tool: t, condition: "s != 'a'", params: {v: <1|2>}}]`, `with s = "other"`},
		{"defaults: {n: 1}\n" + `steps: [{tool: t, condition: "n == 77", params: {v: <1|2>}}]`, "with n = 77"},
		{"defaults: {s: a}\nsteps: [{workflow: part.yaml, params: {kind: $s}}]\n---\n" + `steps: [{tool: t, condition: "kind == 'b'", params: {v: <1|2>}}]`, `with s = "b"`},

		{"defaults: {n: 1}\n" + `steps: [{tool: a}, {tool: t, condition: "n * n > 9", params: {v: <1|2>}}]`, "1 changed step not reached"},
		{"defaults: {n: 1}\n" + `steps: [{tool: a}<, {tool: t, condition: "n * n > 9"}|>]`, "1 changed step not reached"},
		{"defaults: {n: 1}\n" + `steps: [{let: {v: <1|2>}, steps: [{tool: a}, {tool: t, condition: "n * n > 9", params: {v: $v}}]}]`, "1 changed step not reached"},
		{"defaults: {n: 1, w: <1|2>}\nparameters: {v: {computed: w * 2}}\n" + `steps: [{tool: t, condition: "n * n > 9", params: {v: $v}}]`, "1 changed step not reached"},
		{"defaults: {n: 1}\n" + `steps: [{tool: a, params: {v: <2|$CALCULATE(1 + 1)>}}, {tool: t, condition: "n * n > 9"}]`, same},
		{"defaults: {n: 1, k: 1}\nmodifiers: {big: {k: <3|4>}}\n" + `steps: [{tool: t, condition: "n * n > 9", params: {v: $k}}]`, "1 changed step not reached"},
		{"state: {z: 1}\n" + `steps: [{set: {z: <2|3>}}, {tool: t, condition: "width > 50", params: {v: $z}}]`, "1 changed step not reached"},
		{`steps: [<{tool: a}, |>{tool: t, condition: "width > 50"}<|, {tool: a}>]`, "1 changed step not reached"},
		{`steps: [{tool: t, condition: "width< |>> 50", params: {<a: 1, b: 2|b: 2, a: 1>}<|, description: new>}]`, same},
		{"defaults: {n: 1}\n" + `steps: [{tool: t, condition: "n ><=|> 5"}]`, "with n = 5"},
		{"defaults: {n: 1}\n" + `steps: [{tool: t, params: {v: "$CALCULATE(<2|3> if n > 5 else 1)"}}]`, "with n = 6"},
		{modifier + "MIRROR, properties: {use_axis: [1, 0, <1|1.0>]}}}]", "[1, 0, 1.0]"},

		{read + "- {tool: t, params: {v: $CALCULATE(results.a.x<*| * >2)}}", same},
		{read + "- {tool: t, params: {v: $results.a.<x|y>}}", `"$results.a.x" → "$results.a.y"`},
		{read + "- {tool: t, params: {v: $results.a.x, w: <2|$CALCULATE(1 + 1)>}}", same},
		{"defaults: {k: <1|2>}\n" + read + "- {tool: t, params: {v: $CALCULATE(results.a.x * k)}}", "with k = 2"},
		{"parameters: {c: {computed: results.a.x <+|-> 1}}\n" + read + "- {tool: t, params: {v: $c}}", "results.a.x - 1"},
		{read + "- {tool: t, condition: results.a.x <!=|==> 1}", "step.condition"},
		{read + "- {loop: {values: $results.a}, steps: [{tool: t, params: {v: $CALCULATE(item * <2|3>)}}]}", "item*3"},
		{read + "- {condition: results.a, steps: [{tool: t}<]}\n- {tool: u}|, {tool: u}]}>", "step.steps"},
		{"state: {s: 0}\n" + read + "- {set: {s: $results.a.<x|y>}}\n- {tool: t, params: {v: $s}}", "(set)"},
		{read + "- {workflow: part.yaml, params: {p: $results.a}}\n---\ndefaults: {p: 0, q: <1|2>}\nsteps: [{tool: t, params: {v: $p, w: $q}}]", "q by default 2"},
		{"state: {s: 0}\n" + read + "- {workflow: part.yaml, outputs: {s: c}}\n---\nparameters: {c: {computed: results.a.<x|y>}}\nsteps: [{tool: t}]", "results.a.y"},
		{"syntax: js\n" + read + `- {tool: t, params: {v: "{{ results.a.<x|y> }}"}}`, "results.a.y"},
		{"parameters: {name: {type: string}}\nsteps: [{tool: t, params: {name: $name, v: <1|2>}}]", "v: 1 → 2"},
		{"<|# a comment\n>parameters: {name: {type: string}}\nsteps: [{tool: t, params: {name: $name}}]", same},
	} {
		request := Request{Compiler: new(compile.Compiler), Old: versionOf(c.workflow, "$1"), New: versionOf(c.workflow, "$2"), Sweep: &sweep.Options{Samples: 20}}
		result, failures, err := Run(t.Context(), request)
		request.Compiler.Close()
		fixture.Check(t, err)
		if result == nil {
			t.Errorf("%s\nfails: %v", c.workflow, failures[0].Diagnostics)
		} else if got := result.Text(diag.NewPalette(false), false); !strings.Contains(got, c.want) || result.MayDiffer() == (c.want == same) {
			t.Errorf("%s\ngot %s\nwant %s", c.workflow, got, c.want)
		}
	}
}

func versionOf(text, side string) Version {
	top, part, _ := strings.Cut(regexp.MustCompile(`<([^|]*)\|([^>]*)>`).ReplaceAllString(text, side), "\n---\n")
	return Version{Path: "w.yaml", Files: &files.Buffers{Below: new(files.Disk), Content: map[string][]byte{"w.yaml": []byte(top), "part.yaml": []byte(part)}}}
}
