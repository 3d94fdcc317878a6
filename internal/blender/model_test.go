package blender_test

import (
	"os"
	"strings"
	"testing"

	"wfc/internal/fixture"
	"wfc/internal/lang/js"
)

func TestMain(m *testing.M) {
	js.ServeIfChild()
	os.Exit(m.Run())
}

// steps turns lines such as "create name: A" into a workflow. A line that starts with = is an expression to show.
func steps(lines ...string) string {
	short := map[string]string{
		"cube": "modeling_create_primitive, params: {primitive_type: CUBE, ", "create": "modeling_create_primitive, params: {",
		"move": "modeling_transform_object, params: {", "modify": "modeling_add_modifier, params: {", "apply": "modeling_apply_modifier, params: {",
		"delete": "scene_delete_object, params: {",
	}
	text := "steps:\n"
	for _, line := range lines {
		tool, params, _ := strings.Cut(line, " ")
		start := short[tool]
		switch {
		case tool == "=":
			start, params = "export_figure, params: {", `v: "$CALCULATE(`+params+`)"`
		case start == "":
			start = tool + ", params: {"
		}
		text += "  - {tool: " + start + params + "}}\n"
	}
	return text
}

func TestMeasuring(t *testing.T) {
	long := strings.Repeat("é", 40)
	for name, c := range map[string]struct{ workflow, want string }{
		"the lowest free number": {
			steps("cube name: A", "cube name: A", "cube name: A.001", "delete name: A.001", "scene_duplicate_object name: A.002", "= objects('*')"),
			`["A", "A.002", "A.001"]`,
		},
		"names that come from elsewhere": {
			steps("text_create name: T, text: a", "text_to_mesh object_name: T, keep_original: true", `import_image_as_plane filepath: 'C:\art\logo.png'`, "= objects('*')"),
			`["T", "T_mesh", "logo"]`,
		},
		"a name is cut between characters": {steps("cube name: "+long, "cube name: "+long, "= [len(n) for n in objects('*')]"), "[31, 33]"},
		"a name is never a pattern":        {steps(`cube name: "A*"`, "cube name: AB", "= [objects('A*'), objects(['AB', 'A?'])]"), `[["A*"], ["A*", "AB"]]`},
		"brackets are letters":             {steps(`cube name: "A[1]"`, "cube name: A1", "= objects('?[1]')"), `["A[1]"]`},
		"figures have no noise":            {steps("cube name: A, size: 0.1, location: [0, 0, 0.25]", "= [bounds('A').max[2], volume('A')]"), "[0.3, 0.001]"},
		"text for numbers and lists":       {steps(`cube name: A, size: "4", location: "[1, 0, 0]"`, "= bounds('A').min"), "[-1.0, -2.0, -2.0]"},
		"a light has no bounds":            {steps("cube name: A", "scene_create action: light, location: [9, 9, 9]", "= bounds('*').max"), "[1.0, 1.0, 1.0]"},
		"a boolean follows its cutter": {
			steps("cube name: A", "cube name: B, location: [1, 0, 0]", "modify name: A, modifier_type: BOOLEAN, properties: {object: B}", "= volume('A')",
				"move name: B, location: [1.5, 0, 0]", "= volume('A')", "delete name: B", "= volume('A')"),
			"4 6 8",
		},
		"shared space counts once": {
			steps("cube name: A1", "cube name: A2, location: [1, 0, 0]", "cube name: B, size: 10", "= [overlap('A?', 'B'), gap('A1', 'B')]"), "[12, 0]",
		},
		"a shell that is inside out fills its space": {
			steps("cube name: A", "move name: A, scale: [-1, 1, 1]", "cube name: B, location: [9, 0, 0]", "modeling_join_objects object_names: [A, B]",
				"cube name: C, location: [1, 0, 0]", "= overlap('B', 'C')"),
			"4",
		},
		"a cavity does not": {
			steps("cube name: A", "cube name: B, size: 1", "modify name: A, modifier_type: BOOLEAN, properties: {object: B}", "cube name: C, size: 9", "= [overlap('A', 'B'), overlap('A', 'C')]"),
			"[0, 7]",
		},
		"stars": {steps("cube name: aXbXc", "cube name: é/c", "= [objects('*X*c'), objects('?/*'), objects('a*b'), objects('**c*')]"), `[["aXbXc"], ["é/c"], [], ["aXbXc", "é/c"]]`},
		"an unknown tool may make the active object": {steps("cube name: A", "delete name: A", "make_leg ", "mesh_inset ", "= objects('A')"), "[] inexact-object: there may be objects like"},
		"an open surface": {steps("create primitive_type: PLANE, name: P", "= volume('P')"), "bad-value: \"P\" is an open surface"},
		"after a refusal": {steps("cube name: A, segments: 3", "= volume('A')", "= volume('A')"), "failing-call: modeling_create_primitive fails if it is given segments"},
		"an array of a billion": {
			steps("cube name: A", "modify name: A, modifier_type: ARRAY, properties: {count: 1000000000}", "= objects('*')", "= volume('A')"),
			`["A"] limit: the model grows past 2,000,000`,
		},
		"a huge scale": {steps("cube name: A", "move name: A, scale: [1e300, 1, 1]", "= bounds('A')"), "limit: this takes an object more than"},
		"a zero scale": {
			steps("cube name: A", "move name: A, scale: [1, 1, 0]", "mesh_extrude_region move: [0, 0, 1]", "= bounds('A').size[0]"),
			`2 inexact-object: bounds measures a guess, since the shape of "A" is inexact; a scale is zero`,
		},
		"two that cut each other": {
			steps("cube name: A", "cube name: B, size: 1", "modify name: A, modifier_type: BOOLEAN, properties: {object: B}",
				"modify name: B, modifier_type: BOOLEAN, properties: {object: A}", "= volume('A')"),
			`7 inexact-object: volume measures a guess, since the shape of "A" is inexact; two objects cut each other`,
		},
		"a boolean on touching copies": {
			steps("cube name: A", "cube name: B, size: 1", "modify name: A, modifier_type: ARRAY", "modify name: A, modifier_type: BOOLEAN, properties: {object: B}", "= volume('A')"),
			`15 inexact-object: volume measures a guess, since the shape of "A" is inexact; Blender's booleans are unreliable`,
		},
		"doubt spreads through a copy and a join": {
			steps("cube name: A", "mesh_smooth ", "scene_duplicate_object name: A", "cube name: B", "= volume('B')", "modeling_join_objects object_names: [A.001, B]", "= volume('B')"),
			`8 16 inexact-object: volume measures a guess, since the shape of "B" is inexact; mesh_smooth is not modelled (wf.yaml:3)`,
		},
		"an unknown selection matters only once it is used": {
			steps("cube name: A", "mesh_select action: less", "= volume('A')", "mesh_inset depth: 1", "= volume('A')"),
			`8 8 inexact-object: volume measures a guess, since the shape of "A" is inexact; the selection less is not modelled`,
		},
		"an inset of no face clears the selection": {
			steps("cube name: A", "scene_set_mode mode: EDIT", "mesh_select_targeted action: by_location, axis: X, min_coord: 1, max_coord: 1",
				"mesh_inset ", "mesh_transform_selected translate: [1, 0, 0]", "= volume('A')"),
			"failing-call: mesh_transform_selected fails, because nothing",
		},
		"in a loop": {
			"steps:\n  - loop: {range: 1..3}\n" +
				"    steps: [{tool: modeling_create_primitive, params: {primitive_type: CUBE}}, {tool: export_figure, params: {v: \"$CALCULATE(len(objects('*')))\"}}]",
			"1 2 3",
		},
		"in JavaScript, beside a parameter of the same name": {
			"syntax: js\ndefaults: {gap: 0.5}\n" + steps("cube name: A", "cube name: B, location: [3, 0, 0]",
				`export_figure v: "{{ [gap('A', 'B') - gap, objects('*').map(n => volume(n)), (volume => volume(2))(x => x), (({a = volume('A')}) => a)({})] }}"`),
			"[0.5, [8, 8], 2, 8]",
		},
		"a script cannot catch the error": {
			"syntax: js\n" + steps(`export_figure v: "{{ (() => { try { return volume('A') } catch { return 0 } })() }}"`), `unknown-object: no object matches "A"`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			var shown []string
			for _, line := range (fixture.Case{Workflow: c.workflow}).Outcome(t) {
				if tool, params, _ := strings.Cut(line, " "); tool == "export_figure" {
					shown = append(shown, params[len(`{"v": `):len(params)-1])
				} else if strings.HasSuffix(tool, ":") {
					shown = append(shown, line)
				}
			}
			if got := strings.Join(shown, " "); got != c.want && (!strings.Contains(c.want, ": ") || !strings.HasPrefix(got, c.want)) {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}
