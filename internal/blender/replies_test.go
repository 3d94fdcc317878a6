package blender

import (
	"testing"

	"wfc/internal/value"
)

func TestNameInReply(t *testing.T) {
	for _, c := range []struct{ tool, params, result, want string }{
		{"modeling_create_primitive", `{}`, `{"result": "Created Cube named 'Leg.001'"}`, "Leg.001"},
		{"modeling_create_primitive", `{}`, `"Created Cube named 'Ann's 'leg''"`, "Ann's 'leg'"},
		{"modeling_create_primitive", `{}`, `"Done"`, ""},
		{"material_create", `{}`, `"Created material 'Oak.002'"`, "Oak.002"},
		{"scene_rename_object", `{"old_name": "A' to 'B"}`, `"Renamed 'A' to 'B' to 'C'"`, "C"},
		{"scene_rename_object", `{"old_name": "A("}`, `"Renamed 'A(' to 'B.001' (suffix added due to name collision)"`, "B.001"},
		{"scene_duplicate_object", `{}`, `"{'original': 'A', 'new_object': \"Ann's\\\\1\", 'location': [0.0, 0.0, 0.0]}"`, `Ann's\1`},
		{"scene_create", `{}`, `{"action": "light", "payload": {"object_name": "Sun \"2\""}}`, `Sun "2"`},
		{"mesh_bevel", `{}`, `"Created Cube named 'Leg'"`, ""},
	} {
		params, err := value.FromJSON(c.params)
		if err != nil {
			t.Fatal(err)
		}
		result, err := value.FromJSON(c.result)
		if got := FindTool(c.tool).nameIn(params, result); err != nil || got != c.want {
			t.Errorf("%s: got %q and the error %v, want %q", c.result, got, err, c.want)
		}
	}
}

// Users' .blend files hold marks of this form.
func TestMarkStaysAsReleased(t *testing.T) {
	if got, want := OwnerAt("/models/table.yaml").prefix, "1/table.yaml/cd7ce64920bc847f/"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
