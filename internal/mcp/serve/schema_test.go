package serve_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/files"
	"wfc/internal/fixture"
	"wfc/internal/mcp/serve"
	"wfc/internal/value"
)

// checkClientsTake holds a schema, and each one inside it, to the rules of VS Code, Gemini and Claude.
func checkClientsTake(t *testing.T, schema value.Value) {
	t.Helper()
	kind, choices := schema.Field("type").AsString(), schema.Field("enum")
	isNoText := func(v value.Value) bool { return v.AsString() == "" }
	if kind == "array" && schema.Field("items").Len() == 0 || !choices.IsNull() && (kind != "string" || slices.ContainsFunc(choices.Items(), isNoText)) {
		t.Errorf("a client refuses %s", schema)
	}
	for name, property := range schema.Field("properties").Entries() {
		if !regexp.MustCompile(`^[a-zA-Z0-9_.-]{1,64}$`).MatchString(name) {
			t.Errorf("a client refuses the name %q", name)
		}
		checkClientsTake(t, property)
	}
	for _, inner := range schema.Field("anyOf").Items() {
		checkClientsTake(t, inner)
	}
	if kind == "array" {
		checkClientsTake(t, schema.Field("items"))
	}
}

func checkTakesItsDefaults(t *testing.T, schema value.Value) {
	t.Helper()
	var parsed jsonschema.Schema
	fixture.Check(t, json.Unmarshal(value.AppendJSON(nil, schema), &parsed))
	_, err := parsed.Resolve(&jsonschema.ResolveOptions{ValidateDefaults: true})
	fixture.Check(t, err)
}

func TestSchemaOfEachKind(t *testing.T) {
	for parameter, want := range map[string]string{
		"{default: [[0, 0], [2, 0.5]]}":                `{"type":"array","items":{"type":"array","items":{"type":"number"}},"default"`,
		"{default: [{h: 1}, {knob: yes}]}":             `"items":{"type":"object","properties":{"h":{"type":"number"},"knob":`,
		"{default: [1, a]}":                            `"items":{"anyOf":[{"type":"number"},{"type":"string"}]}`,
		"{type: list}":                                 `"items":{"anyOf":[{"type":"number"},{"type":"string"},{"type":"boolean"},{"type":"object"},{"type":"array"`,
		"{default: {a b: 1, sizes: []}}":               `{"type":"object","properties":{"sizes":{"type":"array","items":{"anyOf"`,
		"{enum: [oak, ash]}":                           `{"type":"string","enum":["oak","ash"]}`,
		"{enum: [oak, '']}":                            `{"type":"string","description":"It must be one of [\"oak\", \"\"]."}`,
		"{enum: [1, auto], default: 1}":                `"description":"It must be one of [1, \"auto\"]."}`,
		"{type: int, enum: [3, 4], description: Legs}": `{"type":"integer","description":"Legs. It must be one of [3, 4]."}`,
	} {
		schema := serve.InputSchema(fixture.Workflow(t, "parameters: {p: "+parameter+"}\nsteps: [{tool: t}]"), false)
		if got := string(value.AppendJSON(nil, schema.Field("properties").Field("p"))); !strings.Contains(got, want) {
			t.Errorf("%s: got %s", parameter, got)
		}
		checkClientsTake(t, schema)
		checkTakesItsDefaults(t, schema)
	}
}

func TestSchemasOfTheExamples(t *testing.T) {
	paths, err := filepath.Glob("../../../workflows/*.yaml")
	fixture.Check(t, err)
	offered := 0
	for _, path := range paths {
		if text, _ := os.ReadFile(path); !strings.Contains(string(text), "\nsteps:") {
			continue
		}
		w, err := new(compile.Compiler).Load(t.Context(), new(files.Disk), path, new(diag.List))
		fixture.Check(t, err)
		schema := serve.InputSchema(w, true)
		checkClientsTake(t, schema)
		checkTakesItsDefaults(t, schema)
		if !schema.Field("properties").Field("replace").IsNull() {
			offered++
		}
	}
	if offered < 7 {
		t.Errorf("only %d examples take replace", offered)
	}
}

func TestNamesThatClientsRefuse(t *testing.T) {
	long := strings.Repeat("n", 70)
	text := "parameters: {höhe: {default: 1}, h_he: {default: 2}, " + long + ": {default: 3}, legs: {enum: [3, 4], default: 3}}\n" +
		"steps: [{tool: t, params: {v: [$höhe, $h_he, $" + long + ", $legs]}}]"
	checkClientsTake(t, serve.InputSchema(fixture.Workflow(t, text), false))
	a := start(t, serve.Options{}, map[string]string{"box.yaml": text})
	a.want("box", `{"h_he_2": 7, "h_he": 8, "`+long[:64]+`": 9}`, `{"calls":[{"tool":"t","params":{"v":[7,8,9,3]}}]}`)
	a.want("box", `{"legs": 5}`, "error: legs is 5, not one of 3, 4")
}
