// Package schema writes the JSON Schema of a workflow file, for editors.
package schema

import (
	_ "embed" // for outline

	"wfc/internal/emit"
	"wfc/internal/lang/decode"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// outline is the schema, except that each "properties" only names a table of keys.
//
//go:embed outline.json
var outline string

// JSON returns the schema, in draft-07, which every editor reads.
func JSON() []byte { return emit.Document(emit.JSON, withKeys(read(outline))) }

func withKeys(schema value.Value) value.Value {
	if schema.Kind() != value.KindMap {
		return schema
	}
	tables := map[string]workflow.Keys{
		"top": workflow.TopKeys, "parameter": workflow.ParameterKeys,
		"step": workflow.StepKeys, "check": workflow.CheckKeys, "loop": workflow.LoopKeys,
	}
	var filled value.MapBuilder
	for keyword, v := range schema.Entries() {
		if keyword == "properties" {
			filled.Add(keyword, properties(tables[v.AsString()]))
		} else {
			filled.Add(keyword, withKeys(v))
		}
	}
	return filled.Map()
}

func properties(keys workflow.Keys) value.Value {
	var all value.MapBuilder
	for _, key := range keys {
		property := new(value.MapBuilder).Add("description", value.String(key.Doc))
		for keyword, v := range read(key.Schema).Entries() {
			property.Add(keyword, v)
		}
		all.Add(key.Name, property.Map())
	}
	return all.Map()
}

func read(text string) value.Value {
	v, ok := decode.JSON([]byte(text))
	if !ok {
		panic("a piece of the schema is not JSON: " + text)
	}
	return v
}
