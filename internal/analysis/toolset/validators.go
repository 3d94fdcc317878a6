package toolset

import (
	"encoding/json"
	"fmt"
	"net/url"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"wfc/internal/value"
)

// validators holds a schema twice. The library's errors have no path, so a
// misfit is placed by validating one argument at a time.
type validators struct {
	whole    *jsonschema.Resolved
	argument *jsonschema.Resolved // without the keywords that look at several arguments
	typeOnly map[string]bool      // the arguments of which the schema asks only the type
	skipped  []string             // the checks that cannot be made
	// dependsOnNumbers is set if they are right only for the numbers that they were built with.
	dependsOnNumbers bool
}

func newValidators(source value.Value, numbers []value.Value) (v validators, err error) {
	dialect, err := dialectOf(source.Field("$schema").AsString())
	if err != nil {
		return v, err
	}
	if source.IsNull() { // the tool has no schema
		source = value.Bool(true)
	}
	r := reducer{root: source, numbers: numbers}
	schema := &jsonschema.Schema{}
	if err := json.Unmarshal(value.AppendJSON(nil, r.reduce()), schema); err != nil {
		return v, err
	}
	schema.Schema, schema.Vocabulary = dialect, nil
	v = validators{typeOnly: typeOnlyArguments(source), skipped: r.skipped, dependsOnNumbers: r.hasFraction}
	if v.whole, err = schema.Resolve(&jsonschema.ResolveOptions{BaseURI: ownAddress}); err != nil {
		return v, err
	}
	if v.argument, err = argumentsOf(schema); err != nil { // then a misfit is reported for the call as a whole
		v.argument, err = new(jsonschema.Schema).Resolve(nil)
	}
	return v, err
}

// ownAddress is where a tool's schema is taken to be. Nothing is fetched from it.
const ownAddress = "wfc:///tool"

// dialectOf returns the library's name for a dialect. It knows each by one exact URI, and servers spell them in several ways.
func dialectOf(uri string) (string, error) {
	switch {
	case strings.Contains(uri, "draft-0"):
		return "http://json-schema.org/draft-07/schema#", nil
	case uri == "" || strings.Contains(uri, "2019-09") ||
		strings.Contains(uri, "2020-12") || strings.Contains(uri, "json-schema.org/schema"):
		return "", nil
	}
	return "", fmt.Errorf("its schema is in the unknown dialect %s", uri)
}

// argumentsOf refers to the schema of each argument where it stands, so that a reference to "#" still means the whole.
func argumentsOf(whole *jsonschema.Schema) (*jsonschema.Resolved, error) {
	referTo := func(keyword string, names map[string]*jsonschema.Schema) map[string]*jsonschema.Schema {
		references := map[string]*jsonschema.Schema{}
		for name := range names {
			segment := url.PathEscape(strings.NewReplacer("~", "~0", "/", "~1").Replace(name))
			references[name] = &jsonschema.Schema{Ref: ownAddress + "#/" + keyword + "/" + segment}
		}
		return references
	}
	arguments := &jsonschema.Schema{
		Schema: whole.Schema, Properties: referTo("properties", whole.Properties),
		PatternProperties: referTo("patternProperties", whole.PatternProperties),
	}
	if whole.AdditionalProperties != nil {
		arguments.AdditionalProperties = &jsonschema.Schema{Ref: ownAddress + "#/additionalProperties"}
	}
	return arguments.Resolve(&jsonschema.ResolveOptions{Loader: func(*url.URL) (*jsonschema.Schema, error) { return whole, nil }})
}
