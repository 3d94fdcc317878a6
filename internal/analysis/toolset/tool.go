package toolset

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"

	"wfc/internal/diag"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

type tool struct {
	name       string
	schema     value.Value
	validators func() (validators, error) // built when the tool is first called
}

// validators holds the schema twice. The library's errors have no path, so a
// misfit is placed by validating one argument at a time.
type validators struct {
	whole    *jsonschema.Resolved
	argument *jsonschema.Resolved // without the keywords that look at several arguments
	typeOnly map[string]bool      // the arguments of which the schema asks only the type
}

func newTool(name string, schema value.Value) *tool {
	t := &tool{name: name, schema: schema}
	t.validators = sync.OnceValues(func() (v validators, err error) {
		if v.whole, err = resolve(schema, func(string) bool { return true }); err != nil {
			return v, err
		}
		v.typeOnly = typeOnlyArguments(schema)
		v.argument, err = resolve(schema, func(keyword string) bool {
			return slices.Contains([]string{"$id", "$defs", "definitions", "properties", "patternProperties", "additionalProperties"}, keyword)
		})
		if err != nil { // it refers to a part that was left out
			v.argument, err = resolve(value.Value{}, nil)
		}
		return v, err
	})
	return t
}

func resolve(source value.Value, keep func(keyword string) bool) (*jsonschema.Resolved, error) {
	var kept value.MapBuilder
	for keyword, v := range source.Entries() {
		if keep(keyword) {
			kept.Add(keyword, v)
		}
	}
	var schema jsonschema.Schema
	if err := json.Unmarshal(value.AppendJSON(nil, kept.Map()), &schema); err != nil {
		return nil, err
	}
	// The library knows each draft by one exact URI, and servers spell them in several ways.
	schema.Schema = ""
	if strings.Contains(source.Field("$schema").AsString(), "draft-0") {
		schema.Schema = "http://json-schema.org/draft-07/schema#"
	}
	return schema.Resolve(nil)
}

func typeOnlyArguments(schema value.Value) map[string]bool {
	for _, keyword := range schema.Keys() {
		if !isAnnotation(keyword) && !slices.Contains([]string{"type", "properties", "required", "additionalProperties"}, keyword) {
			return nil
		}
	}
	arguments := map[string]bool{}
	for name, property := range schema.Field("properties").Entries() {
		arguments[name] = asksOnlyType(property)
	}
	return arguments
}

func isAnnotation(keyword string) bool {
	return slices.Contains([]string{"$schema", "title", "description", "default", "examples"}, keyword)
}

func asksOnlyType(schema value.Value) bool {
	for keyword, v := range schema.Entries() {
		switch {
		case keyword == "type" || isAnnotation(keyword):
		case keyword == "items" && v.Kind() == value.KindMap && asksOnlyType(v):
		case keyword == "anyOf" && !slices.ContainsFunc(v.Items(), func(option value.Value) bool { return !asksOnlyType(option) }):
		default:
			return false
		}
	}
	return true
}

// fingerprint is equal for calls that the schema cannot tell apart. A sweep makes
// thousands of calls that differ only in their numbers, and validating is slow.
func (t *tool) fingerprint(out []byte, params value.Value) []byte {
	v, _ := t.validators()
	out = value.AppendJSONString(out, t.name)
	for name, argument := range params.Entries() {
		out = value.AppendJSONString(out, name)
		if v.typeOnly[name] {
			out = appendTypes(out, argument)
		} else {
			out = value.AppendJSON(out, argument)
		}
	}
	return out
}

func appendTypes(out []byte, v value.Value) []byte {
	out = append(out, jsonType(v)...)
	if v.Kind() == value.KindList {
		for _, item := range v.Items() {
			out = appendTypes(out, item)
		}
	}
	return append(out, ';')
}

func jsonType(v value.Value) string {
	if v.IsNumber() && v.Float() == math.Trunc(v.Float()) {
		return "integer"
	}
	return [...]string{"null", "boolean", "number", "number", "string", "array", "object"}[v.Kind()]
}

func (t *tool) checkWhole(step *workflow.Step, params value.Value) []*diag.Diagnostic {
	v, _ := t.validators()
	err := v.whole.Validate(params.Plain())
	if err == nil {
		return nil
	}
	if diagnostics := t.checkArguments(step, params, func(*workflow.Node) bool { return true }); diagnostics != nil {
		return diagnostics
	}
	return []*diag.Diagnostic{diag.Errorf(diag.BadArgument, step.Params.At, "%s does not take these arguments together", t.name).Notef("%s", reason(err))}
}

// checkArguments checks the name of every argument, and the value of those that are known.
func (t *tool) checkArguments(step *workflow.Step, params value.Value, isKnown func(*workflow.Node) bool) []*diag.Diagnostic {
	v, _ := t.validators()
	properties := t.schema.Field("properties")
	var diagnostics []*diag.Diagnostic
	var meant []string
	for name, argument := range params.Entries() {
		n, keyAt := step.Params.Entry(name)
		property, isListed := properties.Get(name)
		isRefused := !isListed && value.Identical(t.schema.Field("additionalProperties"), value.Bool(false)) && t.schema.Field("patternProperties").IsNull()
		switch {
		case isRefused:
			closest := diag.Closest(name, properties.Keys())
			diagnostics, meant = append(diagnostics, t.unknownArgument(name, keyAt, closest)), append(meant, closest)
		case isKnown(n):
			if err := v.argument.Validate(map[string]any{name: argument.Plain()}); err != nil {
				diagnostics = append(diagnostics, t.badValue(name, n, argument, property, err))
			}
		}
	}
	var missing []string
	for _, name := range t.schema.Field("required").Items() {
		if params.KeyIndex(name.AsString()) < 0 && !slices.Contains(meant, name.AsString()) {
			missing = append(missing, name.String())
		}
	}
	if missing != nil {
		diagnostics = append(diagnostics, diag.Errorf(diag.BadArgument, step.Tool.At, "%s needs the argument %s", t.name, strings.Join(missing, " and ")))
	}
	return diagnostics
}

func (t *tool) unknownArgument(name string, at diag.Range, closest string) *diag.Diagnostic {
	diagnostic := diag.Errorf(diag.BadArgument, at, "%s has no argument %q", t.name, name)
	if closest != "" {
		return diagnostic.Notef("did you mean %q?", closest)
	}
	if known := t.schema.Field("properties").Keys(); known != nil {
		return diagnostic.Notef("it takes %s", diag.Some(known))
	}
	return diagnostic.Notef("it takes none")
}
