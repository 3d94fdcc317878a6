// Package schema writes the JSON Schema of a workflow file, for editors.
package schema

import (
	_ "embed"
	"path"
	"slices"

	"wfc/internal/compile"
	"wfc/internal/emit"
	"wfc/internal/lang/decode"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// for outline

// outline is the schema, except that each "properties" only names a table of keys, and that a definition under "eachEdition" stands
// for two: NAME for the first edition, and NAME2 for the second, to which the keywords under "edition2" then apply.
//
//go:embed outline.json
var outline string

// JSON returns the schema of both editions, in draft-07, which every editor reads.
func JSON() []byte {
	whole := read(outline)
	twice := whole.Field("eachEdition")
	first, second := edition{new(workflow.Workflow), twice}, edition{&workflow.Workflow{IsEdition2: true}, twice}
	var definitions, schema value.MapBuilder
	for name, v := range whole.Field("definitions").Entries() {
		definitions.Add(name, second.fill(v))
	}
	for name, v := range twice.Entries() {
		definitions.Add(name, first.fill(v)).Add(name+"2", second.fill(v))
	}
	for keyword, v := range whole.Entries() {
		switch keyword {
		case "eachEdition":
		case "definitions":
			schema.Add(keyword, definitions.Map())
		case "properties": // what they may be depends on the edition, but an editor should offer them before that is written
			schema.Add(keyword, described(workflow.TopKeys))
		default:
			schema.Add(keyword, v)
		}
	}
	return emit.Document(emit.JSON, schema.Map())
}

// edition fills the outline in for one of the two.
type edition struct {
	file  *workflow.Workflow
	twice value.Value // the definitions that each has for itself
}

func (e edition) fill(schema value.Value) value.Value {
	if schema.Kind() == value.KindList {
		items := slices.Clone(schema.Items())
		for i, item := range items {
			items[i] = e.fill(item)
		}
		return value.List(items...)
	}
	if schema.Kind() != value.KindMap {
		return schema
	}
	var own value.Value
	if e.file.IsEdition2 {
		own = schema.Field("edition2")
	}
	var filled value.MapBuilder
	add := func(keyword string, v value.Value) {
		switch target := path.Base(v.AsString()); {
		case keyword == "edition2" || v.IsNull():
		case keyword == "properties" && v.Kind() == value.KindString:
			filled.Add(keyword, e.properties(v.AsString()))
		case keyword == "$ref" && e.file.IsEdition2 && e.twice.KeyIndex(target) >= 0:
			filled.Add(keyword, value.String(v.AsString()+"2"))
		default:
			filled.Add(keyword, e.fill(v))
		}
	}
	for keyword, v := range schema.Entries() {
		if own.KeyIndex(keyword) < 0 {
			add(keyword, v)
		}
	}
	for keyword, v := range own.Entries() {
		add(keyword, v)
	}
	return filled.Map()
}

func (e edition) properties(table string) value.Value {
	keys := map[string]workflow.Keys{
		"top": workflow.TopKeys, "parameter": workflow.ParameterKeys,
		"step": workflow.StepKeys, "check": workflow.CheckKeys, "loop": workflow.LoopKeys,
	}[table].In(e.file)
	hasShapes := table == "step" && e.file.IsEdition2
	if hasShapes { // no key of a step is the author's own there
		keys = slices.Concat(keys, workflow.CheckKeys)
	}
	var all value.MapBuilder
	for _, key := range keys {
		property := new(value.MapBuilder).Add("description", value.String(key.Doc))
		for keyword, v := range e.fill(read(key.Schema)).Entries() {
			property.Add(keyword, v)
		}
		all.Add(key.Name, property.Map())
	}
	if hasShapes {
		for _, shape := range compile.Shapes() {
			all.Add(shape.Name, shapeSchema(shape))
		}
	}
	return all.Map()
}

// shapeSchema describes a shape's parameters, but allows others, since a part may have the shape's name.
func shapeSchema(shape *workflow.Workflow) value.Value {
	var parameters workflow.Keys
	for _, p := range shape.Offered() {
		parameters = append(parameters, workflow.Key{Name: p.Name, Doc: p.Description})
	}
	return new(value.MapBuilder).Add("description", shape.About.Field("description")).
		Add("type", value.Strings([]string{"object", "string", "null"})).Add("properties", described(parameters)).Map()
}

// described returns properties that have only their descriptions.
func described(keys workflow.Keys) value.Value {
	var all value.MapBuilder
	for _, key := range keys {
		all.Add(key.Name, new(value.MapBuilder).Add("description", value.String(key.Doc)).Map())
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
