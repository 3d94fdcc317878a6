package preview_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"wfc/internal/analysis/preview"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/fixture"
)

// callPatterns has a hole for each choice: @n a name, @x a number, @v a vector, and @(a|b) one of some words.
var callPatterns = []string{
	`modeling_create_primitive, params: {primitive_type: @(CUBE|CUBE|CYLINDER|CONE|PLANE|SPHERE|TORUS|MONKEY), name: @n, size: @x, radius: @x, location: @v}`,
	`modeling_create_primitive, params: {primitive_type: CUBE, name: @n}`,
	`modeling_transform_object, params: {name: @n, @(location|rotation|scale): @v}`,
	`modeling_add_modifier, params: {name: @n, modifier_type: BOOLEAN, properties: {object: @n, operation: @(DIFFERENCE|UNION|INTERSECT)}}`,
	`modeling_add_modifier, params: {name: @n, modifier_type: ARRAY, properties: {count: @(2|3|0|1000000000), relative_offset_displace: @v}}`,
	`modeling_add_modifier, params: {name: @n, modifier_type: @(MIRROR|SOLIDIFY|BEVEL), properties: {thickness: @x, use_even_offset: true, merge_threshold: @x}}`,
	`modeling_apply_modifier, params: {name: @n, modifier_name: @(BOOLEAN|BOOLEAN|ARRAY|MIRROR|SOLIDIFY)}`,
	`modeling_set_origin, params: {name: @n, type: @(ORIGIN_GEOMETRY|ORIGIN_CURSOR|ORIGIN_CENTER_OF_MASS|ORIGIN_CENTER_OF_VOLUME)}`,
	`modeling_join_objects, params: {object_names: [@n, @n]}`,
	`@(scene_duplicate_object|scene_delete_object|scene_set_active_object|modeling_convert_to_mesh|text_create|metaball_create), params: {name: @n}`,
	`scene_rename_object, params: {old_name: @n, new_name: @n}`,
	`@(scene_set_mode|system_set_mode), params: {mode: @(OBJECT|OBJECT|EDIT|SCULPT)}`,
	`mesh_select, params: {action: @(all|none|more)}`,
	`mesh_select_targeted, params: {action: by_location, axis: @(X|Z), min_coord: @x, max_coord: @x, element_type: @(VERT|EDGE|FACE)}`,
	`@(mesh_extrude_region|mesh_transform_selected), params: {move: @v, @(translate|scale|rotate): @v}`,
	`mesh_inset, params: {thickness: @x, depth: @x}`,
	`material_assign, params: {material_name: @(M|N), @(slot_index|assign_to_selection): @(0|1|-1)}`,
	`@(scene_clean_scene|system_new_file|system_undo|mesh_bevel|uv_unwrap|scene_hide_object|unheard_of), params: {object_name: @n}`,
	`export_obj, params: {filepath: "$CALCULATE(@(gap|overlap)('@n', '*'))"}`,
}

// callsFrom spends a byte on each choice.
func callsFrom(choices []byte) string {
	pick := func(among []string) string {
		if len(choices) == 0 {
			return among[0]
		}
		choice := among[int(choices[0])%len(among)]
		choices = choices[1:]
		return choice
	}
	done := "steps:\n- {tool: material_create, params: {name: M}}\n- {tool: material_create, params: {name: N}}\n" +
		"- {tool: modeling_create_primitive, params: {primitive_type: CUBE, name: A}}\n" +
		"- {tool: modeling_create_primitive, params: {primitive_type: CYLINDER, name: B, radius: 0.5}}\n"
	for calls := 0; len(choices) > 0 && calls < 12; calls++ {
		rest := strings.NewReplacer("@v", "[@(1|0.5|0|-1|0.37|2|1e-9|1e8|1e300), @(1|0.5|0|-0.71), @(1|0.5|0|1.3)]",
			"@x", "@(1|0.5|0.1|0|-1|2|1e-9|1e-200|1e8|1e300)", "@n", "@(A|B|A|B|A.001)").Replace("- {tool: " + pick(callPatterns) + "}\n")
		for rest != "" {
			before, hole, found := strings.Cut(rest, "@(")
			words, after, _ := strings.Cut(hole, ")")
			done, rest = done+before, after
			if found {
				done += pick(strings.Split(words, "|"))
			}
		}
	}
	return done
}

// FuzzCalls checks that any list of calls gives finite figures, a picture and files, or else an error with a place.
func FuzzCalls(f *testing.F) {
	for seed := range 200 {
		choices := make([]byte, 24)
		for i := range choices {
			choices[i] = byte((seed + 1) * (i*i + seed + 7) >> 2)
		}
		f.Add(choices)
	}
	f.Fuzz(func(t *testing.T, choices []byte) {
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second) // a large model is no fault, but the fuzzer would wait for it
		defer cancel()
		var diagnostics diag.List
		text := callsFrom(choices)
		scene, err := preview.Build(ctx, compile.Job{Workflow: fixture.Workflow(t, text)}, &diagnostics)
		if err != nil {
			return
		}
		report := diag.Render(diagnostics.Sorted(), diag.NewPalette(false))
		if (scene == nil) != strings.Contains(report, ": error: ") || strings.Contains(report, "wfc: ") || strings.Contains(report, "NaN") {
			t.Fatalf("%s\n%s", text, report)
		}
		if scene == nil {
			return
		}
		if table := scene.Table(diag.NewPalette(false)); !json.Valid(scene.JSON()) || strings.Contains(table, "NaN") || strings.Contains(table, "Inf") {
			t.Fatalf("%s\n%s\n%s", text, scene.JSON(), table)
		}
		_, pictureErr := scene.PNG(preview.Views("all"), 96, 72)
		if _, err := scene.GLB(); (err == nil) != (pictureErr == nil) && ctx.Err() == nil {
			t.Fatalf("%s\npicture: %v\nGLB: %v", text, pictureErr, err)
		}
	})
}
