package toolset_test

import (
	"strings"
	"testing"

	"wfc/internal/analysis/toolset"
	"wfc/internal/diag"
	"wfc/internal/files"
	"wfc/internal/fixture"
)

func read(t *testing.T, entry string) *toolset.Set {
	t.Helper()
	tools, err := toolset.Read(files.File{Name: "tools.json", Data: []byte(`[{"name": "t", ` + entry + `}]`)}, new(diag.List))
	fixture.Check(t, err)
	return tools
}

func texts(diagnostics []*diag.Diagnostic) (all string) {
	for _, d := range diagnostics {
		all += d.At.Text() + ": " + d.Text + "; " + strings.Join(d.Notes, "; ") + "\n"
	}
	return all
}

func TestValidSchemas(t *testing.T) {
	const lookahead = `{"type": "string", "pattern": "^(?!x)"}`
	for _, c := range []struct{ schema, good, bad, message, note string }{
		{schema: `{"maximum": 18446744073709551615, "minimum": -1e999, "maxLength": 18446744073709551615}`, good: "3", bad: "1.0e+20", message: "maximum"},
		{schema: `{"multipleOf": 0.1}`, good: "0.3", bad: "0.35", message: "a multiple of 0.1"},
		{schema: `{"items": {"not": {"multipleOf": 0.01}}}`, good: "[0.071]", bad: "[0.07]", message: "does not take"},
		{schema: `{"oneOf": [{"$ref": "#"}, {"type": "null"}]}`, good: "null", bad: "3", message: "3: t does not take 3 for v"},
		{schema: `{"minimum": 0, "exclusiveMinimum": true}`, good: "1", bad: "0", message: "exclusiveMinimum"},
		{schema: lookahead, good: "x", bad: "3", message: "must be string", note: "not against the pattern"},
		{schema: `{"type": "string", "not": ` + lookahead + `}`, good: "x", bad: "3", message: "must be string", note: "pattern"},
		{schema: `{"oneOf": [{"$ref": "#/$defs/ahead"}, {"const": "x"}]}`, good: "x", bad: "3", message: "does not take", note: "pattern"},
		{schema: `{"type": "object", "patternProperties": {"^(?!x)": {}}, "additionalProperties": false}`, good: "{a: 1}", bad: "3", message: "must be object", note: "pattern"},
		{schema: `{"type": "integer", "$ref": "#/nowhere"}`, good: "3", bad: "x", message: "does not take", note: `the schema at "#/nowhere"`},
		{schema: `{"type": "string", "anyOf": [{"$ref": "#/properties/v"}, {}]}`, good: "x", bad: "3", message: "does not take", note: `"#/properties/v"`},
		{schema: `{"type": "string", "$anchor": "a", "not": {"$ref": "#a"}}`, good: "x", bad: "3", message: "does not take", note: `"#a"`},
		{schema: `{"type": "integer", "$ref": "other.json"}`, good: "3", bad: "x", message: "does not take", note: `the schema at "other.json"`},
	} {
		definitions := ""
		if strings.Contains(c.schema, "$defs") {
			definitions = `"$defs": {"ahead": ` + lookahead + `}, `
		}
		tools := read(t, `"inputSchema": {"type": "object", `+definitions+`"properties": {"v": `+c.schema+`}}`)
		check := func(v string) string {
			step := fixture.Workflow(t, "steps: [{tool: t, params: {v: "+v+"}}]").Steps[0]
			return texts(append(tools.CheckCall(step, "t", step.Params.Value), tools.CheckStep(step)...))
		}
		if got := check(c.good); got != "" {
			t.Errorf("%s refuses %s: %s", c.schema, c.good, got)
		}
		if got := check(c.bad); strings.Count(got, c.message) != 2 {
			t.Errorf("%s with %s: got %q, want %q twice", c.schema, c.bad, got, c.message)
		}
		if got := strings.Join(tools.Unchecked(), ""); !strings.Contains(got, c.note) || (got == "") != (c.note == "") {
			t.Errorf("%s: got the note %q, want %q", c.schema, got, c.note)
		}
	}
}

func TestUnknownDialect(t *testing.T) {
	tools := read(t, `"inputSchema": {"$schema": "urn:own", "required": ["v"]}`)
	if got := texts(tools.CheckStep(fixture.Workflow(t, "steps: [{tool: t}]").Steps[0])); got != "" || !strings.Contains(tools.Unchecked()[0], "dialect urn:own") {
		t.Errorf("got %q and the notes %q", got, tools.Unchecked())
	}
}

func TestResultKeys(t *testing.T) {
	tools := read(t, `"outputSchema": {"type": "object", "additionalProperties": false, "$defs": {"file": {"properties": {"name": {"type": "string"}}, "additionalProperties": false}},
		"properties": {"content": {"type": "string"}, "open": {"type": "object"}, "files": {"type": "array", "items": {"$ref": "#/$defs/file"}}}}`)
	for formula, want := range map[string]string{
		"results.one.contnet":                  `contnet: the result of t has no key "contnet"`,
		"results.one['contnet'].x":             "'contnet': ",
		"results.one.files[0].nmae":            "nmae: ",
		"results.one.content.text":             "text: ",
		"results.many[-1].contnet":             "contnet: ",
		"results.one.files[0].name":            "",
		"results.one.files.length":             "",
		"results.many.length":                  "",
		"results.one.open.anything":            "",
		"results.one.error":                    "",
		"results.other.anything":               "",
		"'x' in results.one and results.one.x": "",
	} {
		w := fixture.Workflow(t, `steps: [{tool: t, id: one}, {tool: t, id: many, loop: {range: 1..2}}, {tool: u, id: other}, {tool: t, condition: "`+formula+`"}] # is 'contnet' in it?`)
		if got := texts(tools.CheckResults(w, w.Sites())); !strings.HasPrefix(got, want) || strings.Count(got, "\n") != min(len(want), 1) {
			t.Errorf("%s: got %q, want %q", formula, got, want)
		}
	}
}
