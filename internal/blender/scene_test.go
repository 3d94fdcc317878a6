package blender_test

import (
	"slices"
	"testing"

	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/parse"
	"wfc/internal/value"
)

func TestOneSceneServesConditionsAndObjects(t *testing.T) {
	scene := blender.NewScene(1)
	objects := scene.TrackObjects("Given")
	var notices []string
	for _, call := range [][2]string{
		{"modeling_create_primitive", `{"name": "A"}`},
		{"modeling_create_primitive", `{"name": "A"}`},
		{"scene_duplicate_object", `{"name": "Given"}`},
		{"modeling_join_objects", `{"object_names": ["A.001", "A"]}`},
		{"modeling_add_modifier", `{"name": "Given.001", "properties": {"object": "A.001"}}`},
		{"scene_delete_object", `{"name": "Other"}`},
		{"system_undo", `{}`},
		{"scene_set_active_object", `{"name": "A.001"}`},
	} {
		params, _ := parse.JSON([]byte(call[1]))
		scene.Apply(blender.FindTool(call[0]), func() value.Value { return params }, diag.NewSource("wf", "").Range(0, 0), true)
		for _, notice := range objects.Notices {
			notices = append(notices, [...]string{"in use", "gone", "not created"}[notice.Kind]+": "+notice.Object)
		}
	}
	if want := []string{"in use: A", "gone: A.001", "not created: Other"}; !slices.Equal(notices, want) {
		t.Errorf("got %q, want %q", notices, want)
	}
	// The router counts primitives and deletions, but neither copies nor joins.
	if count, changed := scene.Changed("object_count"); !changed || count.String() != "2" {
		t.Errorf("object_count is %s", count)
	}
}
