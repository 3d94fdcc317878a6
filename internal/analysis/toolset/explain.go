package toolset

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// badValue words an error that the validator found, and points as deep as the schema is plain.
func (t *tool) badValue(path string, n *workflow.Node, v, schema value.Value, err error) *diag.Diagnostic {
	options := alternatives(t.schema, schema, 0)
	var types, choices []string
	var step value.Value
	for _, option := range options {
		for _, choice := range option.Field("enum").Items() {
			choices = append(choices, choice.PythonString())
		}
		types = append(types, typesOf(option)...)
		if step.IsNull() {
			step = option.Field("multipleOf")
		}
	}
	if v.IsCollection() {
		for i, item := range v.Items() {
			innerPath, inner, innerSchema := descend(path, n, v, i, options)
			if t.misfits(item, innerSchema) {
				return t.badValue(innerPath, inner, item, innerSchema, err)
			}
		}
	}
	diagnostic := diag.Errorf(diag.BadArgument, n.At, "%s does not take %s for %s", t.name, v.Brief(), path)
	switch {
	case choices != nil && !slices.Contains(choices, v.PythonString()):
		diagnostic.Notef("it takes %s", diag.Some(choices)).Suggest(v.PythonString(), func() []string { return choices })
	case types != nil && !hasType(types, v):
		diagnostic.Notef("its type must be %s", strings.Join(slices.Compact(types), " or "))
		if number, isQuoted := quotedNumber(n); isQuoted && hasType(types, withNumbers(v)) {
			diagnostic.Rewrite(n.At.Text(), number)
		}
	case v.IsNumber() && step.IsNumber() && !isMultiple(v, step):
		diagnostic.Notef("it must be a multiple of %s", step)
	default:
		diagnostic.Notef("%s", reason(err))
	}
	return diagnostic
}

// quotedNumber returns 0.62 for a node that is written "0.62". It takes only the spellings that every YAML reader takes for a number.
func quotedNumber(n *workflow.Node) (number string, isQuoted bool) {
	match := regexp.MustCompile(`^["'](-?(0|[1-9]\d*)(\.\d+)?)["']$`).FindStringSubmatch(n.At.Text())
	if match == nil {
		return "", false
	}
	return match[1], true
}

// descend goes into the i-th member of a list or map.
func descend(path string, n *workflow.Node, v value.Value, i int, options []value.Value) (string, *workflow.Node, value.Value) {
	var schema value.Value
	if v.Kind() == value.KindList {
		if at := slices.IndexFunc(options, func(o value.Value) bool { return o.KeyIndex("items") >= 0 }); at >= 0 {
			schema = options[at].Field("items")
		}
		return fmt.Sprintf("%s[%d]", path, i), n.Item(i), schema
	}
	key := v.Keys()[i]
	if at := slices.IndexFunc(options, func(o value.Value) bool { return o.KeyIndex("properties") >= 0 }); at >= 0 {
		schema = options[at].Field("properties").Field(key)
	}
	inner, _ := n.Entry(key)
	return path + "." + key, inner, schema
}

// misfits reports whether v, or something in it, plainly has the wrong type or is outside an enum.
func (t *tool) misfits(v, schema value.Value) bool {
	options := alternatives(t.schema, schema, 0)
	fits := slices.ContainsFunc(options, func(option value.Value) bool {
		types, enum := typesOf(option), option.Field("enum")
		isListed := slices.ContainsFunc(enum.Items(), func(choice value.Value) bool { return value.Near(choice, v, 0) })
		return (types == nil || hasType(types, v)) && (enum.IsNull() || isListed)
	})
	for i, item := range v.Items() {
		_, _, inner := descend("", &workflow.Node{}, v, i, options)
		fits = fits && (inner.IsNull() || !t.misfits(item, inner))
	}
	return !fits
}

// alternatives lists those of a schema, through anyOf, oneOf and references to parts of its root.
func alternatives(root, schema value.Value, depth int) []value.Value {
	const deepest = 4
	if reference := schema.Field("$ref").AsString(); strings.HasPrefix(reference, "#/") && depth < deepest {
		schema, _ = follow(root, reference)
		return alternatives(root, schema, depth+1)
	}
	var options []value.Value
	for _, option := range slices.Concat(schema.Field("anyOf").Items(), schema.Field("oneOf").Items()) {
		options = append(options, alternatives(root, option, depth)...)
	}
	if options == nil {
		return []value.Value{schema}
	}
	return options
}

func typesOf(schema value.Value) []string {
	declared := schema.Field("type")
	if declared.AsString() != "" {
		return []string{declared.AsString()}
	}
	var types []string
	for _, name := range declared.Items() {
		types = append(types, name.AsString())
	}
	return types
}

func hasType(types []string, v value.Value) bool {
	return slices.Contains(types, jsonType(v)) || v.IsNumber() && slices.Contains(types, "number")
}

// reason cuts the validator's error down to its innermost part.
func reason(err error) string {
	text := err.Error()
	// Of several alternatives, the one that got past the type says most.
	for line := range strings.Lines(text) {
		if !strings.Contains(line, "did not validate") && !strings.Contains(line, ": type: ") {
			text = line
			break
		}
	}
	for strings.HasPrefix(text, "validating ") {
		_, text, _ = strings.Cut(text, ": ")
	}
	text, _, _ = strings.Cut(text, "\n")
	return diag.Shorten(strings.ReplaceAll(text, "/1 ", " "), 200) // it writes 5 as the fraction 5/1
}
