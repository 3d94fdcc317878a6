package serve

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"wfc/internal/adapt"
	"wfc/internal/diag"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// A client that dislikes one tool's schema often refuses the whole request, with all other tools. So the schema keeps to what all take:
//
//   - VS Code wants items on every array.
//   - Gemini wants a type beside an enum, and only text in it, none of it empty.
//   - Claude wants the names of properties to match ^[a-zA-Z0-9_.-]{1,64}$.

// InputSchema returns the JSON Schema of the arguments that a workflow takes as a tool. hasServer says that the tool makes its calls.
func InputSchema(w *workflow.Workflow, hasServer bool) value.Value {
	var properties value.MapBuilder
	var required []string
	for _, a := range offered(w, hasServer) {
		if a.parameter == nil {
			properties.Add(a.name, ownSchema(a.name, w))
			continue
		}
		properties.Add(a.name, parameterSchema(a.name, a.parameter))
		if a.parameter.IsRequired() {
			required = append(required, a.name)
		}
	}
	schema := ofType("object").Add("properties", properties.Map())
	if required != nil {
		schema.Add("required", value.Strings(required))
	}
	return schema.Add("additionalProperties", value.Bool(false)).Map()
}

func ofType(name string) *value.MapBuilder {
	return new(value.MapBuilder).Add("type", value.String(name))
}

func jsonType(t workflow.Type) string {
	return map[workflow.Type]string{
		workflow.TypeFloat: "number", workflow.TypeInt: "integer", workflow.TypeBool: "boolean",
		workflow.TypeString: "string", workflow.TypeList: "array", workflow.TypeMap: "object",
	}[t]
}

const (
	longestProperty = 64
	inProperty      = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-"
)

func isPropertyName(name string) bool {
	return name != "" && len(name) <= longestProperty && strings.Trim(name, inProperty) == ""
}

// propertyName returns a name that clients take: "h_he" for "höhe". If it must make one up, it adds that to isTaken.
func propertyName(name string, isTaken map[string]bool) string {
	if isPropertyName(name) {
		return name
	}
	stem := strings.Map(func(r rune) rune {
		if strings.ContainsRune(inProperty, r) {
			return r
		}
		return '_'
	}, name)
	plain := stem[:min(len(stem), longestProperty)]
	for number := 2; plain == "" || isTaken[plain]; number++ {
		suffix := fmt.Sprint("_", number)
		plain = stem[:min(len(stem), longestProperty-len(suffix))] + suffix
	}
	isTaken[plain] = true
	return plain
}

// parameterSchema describes a parameter or a field, which is offered under a name. A length or an angle is text, such as "18mm".
func parameterSchema(name string, p *workflow.Parameter) value.Value {
	var sentences []string
	if name != p.Name {
		sentences = append(sentences, "This is "+p.Name)
	}
	if description := strings.TrimSpace(p.Description); description != "" {
		sentences = append(sentences, description)
	}
	var examples []value.Value
	for _, choice := range p.Enum.Items() {
		examples = append(examples, p.Units.Spell(choice))
	}
	choices := value.List(slices.Clone(examples)...)
	hasDefault := p.Computed == nil && p.Initial() != nil && !p.Initial().Value.IsNull()
	if hasDefault {
		examples = append(examples, p.Units.Spell(p.Take(p.Initial())))
	}
	kind := typeOf(p)
	schema := schemaLike(kind, examples)
	switch {
	case p.Fields != nil:
		schema = schemaOfFields(p)
	case p.Units != nil:
		sentences = append(sentences, describeUnits(p))
	case p.Range != nil:
		if !math.IsInf(p.Range.Min.Float(), 0) {
			schema.Add("minimum", p.Range.Min)
		}
		if !math.IsInf(p.Range.Max.Float(), 0) {
			schema.Add("maximum", p.Range.Max)
		}
	}
	isNoText := func(choice value.Value) bool { return choice.AsString() == "" }
	switch {
	case p.Enum.IsNull():
	case kind == workflow.TypeString && !slices.ContainsFunc(choices.Items(), isNoText):
		schema.Add("enum", choices)
	default:
		sentences = append(sentences, "It must be one of "+choices.String()+".")
	}
	if hasDefault {
		schema.Add("default", examples[len(examples)-1])
	}
	if p.Computed != nil {
		sentences = append(sentences, "If it is left out, it is calculated.")
	}
	if sentences != nil {
		schema.Add("description", value.String(joinSentences(sentences)))
	}
	return schema.Map()
}

func describeUnits(p *workflow.Parameter) string {
	kind := p.Unit().Kind()
	if kind == "" {
		return `Each length or angle in it is text with a unit, such as "18mm" or "90deg".`
	}
	sentence := fmt.Sprintf(`It is %s, as text with one of the units %s, such as "10%s"`, kind.WithArticle(), diag.Some(kind.Units()), p.Unit())
	if p.Range != nil {
		sentence += ", within " + p.ShowRange()
	}
	return sentence + "."
}

// schemaOfFields starts the schema of a map that has fields, or of a list of such maps.
func schemaOfFields(p *workflow.Parameter) *value.MapBuilder {
	var properties value.MapBuilder
	var required []string
	for _, field := range p.Fields {
		if isPropertyName(field.Name) {
			properties.Add(field.Name, parameterSchema(field.Name, field))
		}
		if isPropertyName(field.Name) && field.IsRequired() {
			required = append(required, field.Name)
		}
	}
	object := ofType("object").Add("properties", properties.Map())
	if required != nil {
		object.Add("required", value.Strings(required))
	}
	if p.Expects() == workflow.TypeList {
		return ofType("array").Add("items", object.Map())
	}
	return object
}

// typeOf is the type that a parameter declares, or else the one that its default, its range or its choices show.
func typeOf(p *workflow.Parameter) workflow.Type {
	switch kinds := typesOf(p.Enum.Items()); {
	case p.Unit() != "":
		return workflow.TypeString
	case len(kinds) > 1 && p.Type == workflow.TypeAny:
		return workflow.TypeAny
	case p.Expects() != workflow.TypeAny:
		return p.Expects()
	case len(kinds) == 1:
		return kinds[0]
	case p.Range != nil:
		return workflow.TypeFloat
	}
	return workflow.TypeAny
}

// typesOf lists the types that some values have, without that of null.
func typesOf(values []value.Value) (kinds []workflow.Type) {
	for _, v := range values {
		if kind := workflow.TypeOf(v); kind != workflow.TypeAny && !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// schemaLike starts the schema of a type. What is inside a list or a map follows from the examples that are of that type.
func schemaLike(kind workflow.Type, examples []value.Value) *value.MapBuilder {
	if kind == workflow.TypeAny {
		return new(value.MapBuilder)
	}
	examples = slices.DeleteFunc(slices.Clone(examples), func(v value.Value) bool { return workflow.TypeOf(v) != kind })
	schema := ofType(jsonType(kind))
	switch kind {
	case workflow.TypeList:
		var items []value.Value
		for _, list := range examples {
			items = append(items, list.Items()...)
		}
		schema.Add("items", schemaOfExamples(items))
	case workflow.TypeMap:
		if properties := propertiesOf(examples); properties.Len() > 0 {
			schema.Add("properties", properties)
		}
	}
	return schema
}

// schemaOfExamples describes values like these. Without any, it names each type, since Gemini refuses an empty schema.
func schemaOfExamples(examples []value.Value) value.Value {
	kinds := typesOf(examples)
	if kinds == nil {
		scalars := []value.Value{value.Float(0), value.String(""), value.Bool(false), new(value.MapBuilder).Map()}
		return schemaOfExamples(append(scalars, value.List(scalars...)))
	}
	choices := make([]value.Value, len(kinds))
	for i, kind := range kinds {
		choices[i] = schemaLike(kind, examples).Map()
	}
	if len(choices) == 1 {
		return choices[0]
	}
	return new(value.MapBuilder).Add("anyOf", value.List(choices...)).Map()
}

// propertiesOf describes the keys that some maps have. A map may still have others.
func propertiesOf(examples []value.Value) value.Value {
	var keys []string
	valuesOf := map[string][]value.Value{}
	for _, example := range examples {
		for key, v := range example.Entries() {
			if valuesOf[key] == nil && isPropertyName(key) {
				keys = append(keys, key)
			}
			valuesOf[key] = append(valuesOf[key], v)
		}
	}
	var properties value.MapBuilder
	for _, key := range keys {
		properties.Add(key, schemaOfExamples(valuesOf[key]))
	}
	return properties.Map()
}

func joinSentences(sentences []string) string {
	for i, sentence := range sentences[:len(sentences)-1] {
		sentences[i] = strings.TrimSuffix(sentence, ".") + "."
	}
	return strings.Join(sentences, " ")
}

// ownSchema describes an argument that is no parameter.
func ownSchema(name string, w *workflow.Workflow) value.Value {
	described := func(kind, description string) value.Value {
		return ofType(kind).Add("description", value.String(description)).Map()
	}
	switch name {
	case variantArgument:
		return ofType("string").Add("enum", value.Strings(w.VariantNames())).
			Add("description", value.String("A named set of values to start from. The other arguments rank above it.")).Map()
	case replaceArgument:
		return described("boolean",
			"First delete the objects that earlier calls of this tool have made. Use it to change a model. Other objects stay.")
	case dryRunArgument:
		return described("boolean", "Only check the calls and return them, and change nothing.")
	}
	return described("string", describePrompt(w))
}

// describePrompt names the phrases that a prompt can use, since the agent cannot read the file.
func describePrompt(top *workflow.Workflow) string {
	var modifiers, options []string
	for _, w := range top.Files() {
		for _, modifier := range w.Modifiers {
			modifiers = append(modifiers, modifier.Phrase)
		}
	}
	optional := optionalSteps(top)
	for _, step := range optional {
		options = append(options, step.Tags...)
		for _, s := range step.Switches {
			options = append(options, adapt.Phrase(s.Key))
		}
	}
	description := "The user's request, in words."
	if modifiers != nil {
		description += " These phrases in it set parameters: " + listPhrases(modifiers) + "."
	}
	if len(optional) > 0 {
		description += " Without a prompt all optional steps are made, and with one only those that it asks for"
		if options != nil {
			description += ", by these phrases: " + listPhrases(options)
		}
		description += "."
	}
	return description
}

func listPhrases(phrases []string) string {
	const longest = 1000
	slices.Sort(phrases)
	return diag.Shorten(strings.Join(slices.Compact(phrases), ", "), longest)
}
