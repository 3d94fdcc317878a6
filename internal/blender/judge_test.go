package blender

import (
	"testing"

	"wfc/internal/value"
)

func TestJudge(t *testing.T) {
	for result, fails := range map[string]bool{
		`"Blender Error: Could not connect"`:                                                                            true,
		`{"result": "Failed to import"}`:                                                                                true,
		`{"result": "Unknown action 'x'"}`:                                                                              true,
		`{"result": "Object 'Leg' not found in scene"}`:                                                                 true,
		`{"result": "Object 'Bob's' not found. Use another."}`:                                                          true,
		`{"result": "Object 'Sun' is not a mesh. Pick one."}`:                                                           true,
		`{"result": "{\"error\": \"gone\"}"}`:                                                                           true,
		`{"result": {"properties": null, "error": "gone"}}`:                                                             true,
		`{"payload": {"error": "gone"}, "error": null}`:                                                                 true,
		`{"payload": {"message": "Validation error: x"}}`:                                                               true,
		`{"status": "failed", "error": null}`:                                                                           true,
		`{"result": "[Step 1: a] Switched\n[Step 2: b] Invalid axis"}`:                                                  true,
		`{"error": "[Step 1: a] Switched\n[Step 2: b] action='x' payload=None error=\"it's gone\""}`:                    true,
		`{"error": "[Step 1: a] Switched\n[Step 2: b] action='x' payload={'message': 'Blender Error: no'} error=None"}`: true,

		`{"result": "Created Cube named 'Error sign'"}`:                                                        false,
		`{"result": "Materials (1):\nFailed to dry"}`:                                                          false,
		`{"result": "[{'name': 'Lost, not found'}]"}`:                                                          false,
		`{"result": {"properties": {"error": "none"}, "error": null}}`:                                         false,
		`{"payload": {"passed": false, "message": "Selected"}}`:                                                false,
		`{"error": "[Step 1: a] Switched\n[Step 2: b] action='x' payload={'message': 'Selected'} error=None"}`: false,
		`{"error": "action='x' payload={'message': 'Selected'} error=None"}`:                                   false,
		`{"result": "[Step 1: a] Switched\n[Step 2: b] name='A' properties={'error': 'none'} error=None"}`:     false,
	} {
		v, err := value.FromJSON(result)
		if got := NewJudge().Read(v).Failure; err != nil || (got != "") != fails {
			t.Errorf("%s: got the failure %q, error %v", result, got, err)
		}
	}
}

func TestTimeout(t *testing.T) {
	for failure, want := range map[string]bool{
		"Blender Error: Addon execution timeout after 30.0s": true,
		"RPC client timeout after 5s while waiting":          true,
		"Object 'RPC client timeout after 5s' not found":     false,
	} {
		if got := NewJudge().IsTimeout(failure); got != want {
			t.Errorf("%s: got %v", failure, got)
		}
	}
}
