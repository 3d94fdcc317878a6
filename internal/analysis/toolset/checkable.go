package toolset

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"wfc/internal/value"
)

// The keywords whose values are schemas: one or a list of them, or a map of them.
var (
	holdsSchemas = []string{
		"items", "prefixItems", "additionalItems", "unevaluatedItems", "contains", "additionalProperties", "unevaluatedProperties",
		"propertyNames", "allOf", "anyOf", "oneOf", "not", "if", "then", "else",
	}
	namesSchemas = []string{"properties", "patternProperties", "dependentSchemas", "dependencies", "$defs", "definitions"}
)

// reducer rewrites a schema as one that the validator can check, and that refuses nothing which the server's own allows.
//
// A check that is left out makes its schema allow more. Under not, if and oneOf, to allow more can be to refuse
// more, so those go too, or become anyOf.
type reducer struct {
	root value.Value
	// numbers are all those in the arguments to be checked. The validator finds that 0.3 is no
	// multiple of 0.1, so such a check becomes a list of the numbers that really fail it.
	numbers     []value.Value
	hasFraction bool

	skipped []string // what was left out, in words
	// doubtsReferences is set on a second pass, since a reference may lead to what the first left out.
	doubtsReferences bool
}

func (r *reducer) reduce() value.Value {
	reduced, isLooser := r.schema(r.root)
	if isLooser {
		r.doubtsReferences = true
		reduced, _ = r.schema(r.root)
	}
	return reduced
}

func (r *reducer) skip(format string, args ...any) {
	if what := fmt.Sprintf(format, args...); !slices.Contains(r.skipped, what) {
		r.skipped = append(r.skipped, what)
	}
}

// keywords are those of one schema, while it is rewritten.
type keywords map[string]value.Value

func (k keywords) drop(names ...string) {
	for _, name := range names {
		delete(k, name)
	}
}

func (k keywords) addCondition(keyword string, v value.Value) {
	k["allOf"] = value.List(append(slices.Clone(k["allOf"].Items()), entry(keyword, v))...)
}

func entry(key string, v value.Value) value.Value { return new(value.MapBuilder).Add(key, v).Map() }

// schema takes a list of schemas too.
func (r *reducer) schema(s value.Value) (reduced value.Value, isLooser bool) {
	if s.Kind() == value.KindList {
		return r.each(s)
	}
	if s.Kind() != value.KindMap {
		return s, false
	}
	kept, looser := keywords{}, map[string]bool{}
	for keyword, v := range s.Entries() {
		switch {
		case slices.Contains(holdsSchemas, keyword):
			kept[keyword], looser[keyword] = r.schema(v)
		case slices.Contains(namesSchemas, keyword):
			kept[keyword], looser[keyword] = r.each(v)
		case isAnnotation(keyword) || isNoBound(keyword, v):
		case r.canCheck(keyword, v):
			kept[keyword], looser[keyword] = v, keyword == "$ref" && r.doubtsReferences
		default:
			looser[keyword] = true
		}
		isLooser = isLooser || looser[keyword]
	}
	isLooser = r.dropUnreadableNames(kept) || isLooser
	kept.loosen(looser)
	r.rewriteNumbers(s, kept)
	var out value.MapBuilder
	for _, keyword := range slices.Sorted(maps.Keys(kept)) {
		out.Add(keyword, kept[keyword])
	}
	return out.Map(), isLooser
}

func (r *reducer) each(schemas value.Value) (reduced value.Value, isLooser bool) {
	items := make([]value.Value, schemas.Len())
	for i, s := range schemas.Items() {
		var looser bool
		items[i], looser = r.schema(s)
		isLooser = isLooser || looser
	}
	if schemas.Kind() == value.KindMap {
		return value.Map(value.NewKeys(schemas.Keys()...), items), isLooser
	}
	return value.List(items...), isLooser
}

// isNoBound holds for a length that nothing reaches, such as 2^64 - 1, and for what rewriteNumbers puts in another form.
func isNoBound(keyword string, v value.Value) bool {
	isLength := slices.Contains([]string{"maxLength", "maxItems", "maxProperties", "maxContains"}, keyword)
	return isLength && v.Float() > math.MaxInt32 || strings.HasPrefix(keyword, "exclusiveM") && v.Kind() == value.KindBool
}

func (r *reducer) canCheck(keyword string, v value.Value) bool {
	switch text := v.AsString(); keyword {
	case "pattern":
		if _, err := regexp.Compile(text); err != nil {
			r.skip("the pattern %s", v.Brief())
			return false
		}
	case "$ref", "$dynamicRef":
		_, found := follow(r.root, text)
		if (!found || !strings.HasPrefix(text, "#")) && !declaresID(r.root) || isEndless(r.root, text) {
			r.skip("the schema at %s", v.Brief())
			return false
		}
	case "$recursiveRef":
		r.skip("the keyword %s", keyword)
		return false
	}
	if json.Unmarshal(value.AppendJSON(nil, entry(keyword, v)), new(jsonschema.Schema)) != nil {
		r.skip("%s: %s", keyword, v.Brief())
		return false
	}
	return true
}

// declaresID reports whether a part of a schema has an address, to which a reference may lead.
func declaresID(v value.Value) bool {
	return v.Field("$id").AsString() != "" || slices.ContainsFunc(v.Items(), declaresID)
}

// dropUnreadableNames takes out the patterns for names that Go cannot read, and the checks of all other names with them.
func (r *reducer) dropUnreadableNames(k keywords) (isLooser bool) {
	var readable value.MapBuilder
	for pattern, schema := range k["patternProperties"].Entries() {
		if r.canCheck("pattern", value.String(pattern)) {
			readable.Add(pattern, schema)
		} else {
			isLooser = true
		}
	}
	if isLooser {
		k["patternProperties"] = readable.Map()
		k.drop("additionalProperties", "unevaluatedProperties")
	}
	return isLooser
}

// loosen takes the keywords whose schemas now allow more.
func (k keywords) loosen(looser map[string]bool) {
	if looser["not"] {
		k.drop("not")
	}
	if looser["if"] {
		k.drop("if", "then", "else", "unevaluatedProperties", "unevaluatedItems")
	}
	if looser["contains"] {
		k.drop("maxContains")
	}
	if _, hasReference := k["$ref"]; looser["$ref"] && !hasReference {
		k.drop("unevaluatedProperties", "unevaluatedItems")
	}
	if looser["oneOf"] {
		k.addCondition("anyOf", k["oneOf"])
		k.drop("oneOf")
	}
}

func (r *reducer) rewriteNumbers(written value.Value, k keywords) {
	for exclusive, bound := range map[string]string{"exclusiveMinimum": "minimum", "exclusiveMaximum": "maximum"} {
		if value.Identical(written.Field(exclusive), value.Bool(true)) && k[bound].IsNumber() { // as draft 4 writes it
			k[exclusive] = k[bound]
		}
	}
	if step := k["multipleOf"]; step.Float() != math.Trunc(step.Float()) {
		r.hasFraction = true
		k.drop("multipleOf")
		if others := slices.DeleteFunc(slices.Clone(r.numbers), func(n value.Value) bool { return isMultiple(n, step) }); len(others) > 0 {
			k.addCondition("not", entry("enum", value.List(others...)))
		}
	}
}

// isMultiple forgives the rounding of binary fractions.
func isMultiple(n, step value.Value) bool {
	quotient := n.Float() / step.Float()
	return math.Abs(quotient-math.Round(quotient)) <= 1e-12*max(math.Abs(quotient), 1)
}

func appendNumbers(numbers []value.Value, v value.Value) []value.Value {
	if v.IsNumber() {
		return append(numbers, v)
	}
	for _, item := range v.Items() {
		numbers = appendNumbers(numbers, item)
	}
	return numbers
}
