package schema_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/jsonschema-go/jsonschema"

	"wfc/internal/diag"
	"wfc/internal/editor/schema"
	"wfc/internal/files"
	"wfc/internal/lang/decode"
	"wfc/internal/lang/syntax"
	"wfc/internal/lang/workflow"
	"wfc/internal/parse"
)

func load(t *testing.T) *jsonschema.Resolved {
	t.Helper()
	var root jsonschema.Schema
	if err := json.Unmarshal(schema.JSON(), &root); err != nil {
		t.Fatal(err)
	}
	resolved, err := root.Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	return resolved
}

func TestSchemaDescribesTheParsersKeys(t *testing.T) {
	root := load(t).Schema()
	stepKeys := append(workflow.StepKeys.Names(), "assert", "require", "message", "box", "cylinder", "sphere", "rod", "lathe", "cut")
	for part, keys := range map[*jsonschema.Schema][]string{
		root.Definitions["workflow2"]: workflow.TopKeys.Names(), root.Definitions["step2"]: stepKeys,
		root.Definitions["loop"]: workflow.LoopKeys.Names(), root.Definitions["parameter2"]: workflow.ParameterKeys.Names(),
	} {
		if diff := cmp.Diff(slices.Sorted(slices.Values(keys)), slices.Sorted(maps.Keys(part.Properties))); diff != "" {
			t.Errorf("-parser +schema:\n%s", diff)
		}
		for key, property := range part.Properties {
			if property.Description == "" {
				t.Errorf("%s has no description", key)
			}
		}
	}
}

func TestExamplesFitTheSchema(t *testing.T) {
	top, _ := filepath.Glob("../../../workflows/*.yaml")
	below, _ := filepath.Glob("../../../workflows/*/*.yaml")
	validator, validated := load(t), 0
	for _, path := range append(top, below...) {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if file := (files.File{Name: path, Data: data}); workflow.IsWorkflow(syntax.Read(path, data, func(*diag.Diagnostic) {})) {
			if err := validator.Validate(decode.Data(file, new(diag.List)).Plain()); err != nil {
				t.Errorf("%s: %v", path, err)
			}
			validated++
		}
	}
	if validated == 0 {
		t.Error("no examples were found")
	}
}

func TestSchemaRefusesMistakes(t *testing.T) {
	for _, text := range []string{
		"steps: []", "steps: [{params: {}}]", "steps: [{tool: t, set: {}}]", "steps: [{tool: t, timeout: 0}]",
		"steps: [{steps: [{tool: t, loop: {rnage: 1..2}}]}]", "{parameters: {n: {type: integer}}, steps: [{tool: t}]}",
		"{wfc: 3, steps: [{tool: t}]}", "{wfc: 2, stpes: [], steps: [{tool: t}]}", "{wfc: 2, steps: [{tool: t, for: [1]}]}",
		"{wfc: 2, parameters: {n: {defualt: 1}}, steps: [{tool: t}]}",
	} {
		if load(t).Validate(decode.Data(files.File{Data: []byte(text)}, new(diag.List)).Plain()) == nil {
			t.Errorf("the schema accepts %s", text)
		}
	}
}

func TestSchemaAcceptsEmptyKeysAsTheParserDoes(t *testing.T) {
	validator, accepted := load(t), 0
	for form, keys := range map[string]workflow.Keys{
		"{%s: , steps: [{tool: t}]}":                    workflow.TopKeys,
		"{parameters: {n: {%s: }}, steps: [{tool: t}]}": workflow.ParameterKeys,
		"steps: [{%s: , tool: t}]":                      workflow.StepKeys,
		"steps: [{%s: , steps: []}]":                    workflow.StepKeys,
		"steps: [{tool: t, loop: {%s: , range: 1..2}}]": workflow.LoopKeys,
		"steps: [{tool: t, loop: {%s: , values: [1]}}]": workflow.LoopKeys,
	} {
		for _, key := range keys {
			text := fmt.Sprintf(form, key.Name)
			var diagnostics diag.List
			buffers := &files.Buffers{Content: map[string][]byte{"w.yaml": []byte(text)}}
			if _, err := parse.Workflow(t.Context(), "w.yaml", parse.Options{Files: buffers}, &diagnostics); err != nil || diagnostics.Failed() {
				continue
			}
			accepted++
			if err := validator.Validate(decode.Data(files.File{Data: []byte(text)}, &diagnostics).Plain()); err != nil {
				t.Errorf("%s: %v", text, err)
			}
		}
	}
	if accepted < 70 {
		t.Errorf("the parser accepted only %d files", accepted)
	}
}
