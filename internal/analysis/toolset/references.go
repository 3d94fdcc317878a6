package toolset

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"wfc/internal/value"
)

// appliesInPlace are the keywords whose schemas look at the same value as the schema around them does.
var appliesInPlace = []string{"allOf", "anyOf", "oneOf", "not", "if", "then", "else"}

// follow returns the part of a schema that a reference such as "#/$defs/point" or "#point" leads to.
func follow(root value.Value, reference string) (target value.Value, found bool) {
	_, fragment, _ := strings.Cut(reference, "#")
	fragment, err := url.PathUnescape(fragment)
	if fragment != "" && !strings.HasPrefix(fragment, "/") {
		return findAnchor(root, fragment)
	}
	target, found = root, err == nil
	for _, key := range strings.Split(fragment, "/")[1:] {
		if i, err := strconv.Atoi(key); err == nil && target.Kind() == value.KindList && i >= 0 && i < target.Len() {
			target = target.Items()[i]
		} else if target, found = target.Get(strings.NewReplacer("~1", "/", "~0", "~").Replace(key)); !found {
			break
		}
	}
	return target, found
}

func findAnchor(schema value.Value, name string) (value.Value, bool) {
	if schema.Field("$anchor").AsString() == name ||
		schema.Field("$dynamicAnchor").AsString() == name || schema.Field("$id").AsString() == "#"+name {
		return schema, true
	}
	for _, inner := range schema.Items() {
		if target, found := findAnchor(inner, name); found {
			return target, true
		}
	}
	return value.Value{}, false
}

// isEndless reports whether a reference leads back to itself without going into a part of the value.
// The validator would follow it until the stack overflows, which ends the process.
func isEndless(root value.Value, reference string) bool {
	seen := map[string]bool{}
	var leadsBack func(schema value.Value) bool
	leadsBack = func(schema value.Value) bool {
		if schema.Kind() == value.KindList {
			return slices.ContainsFunc(schema.Items(), leadsBack)
		}
		for keyword, v := range schema.Entries() {
			switch next := v.AsString(); {
			case isReference(keyword) && next == reference:
				return true
			case isReference(keyword) && !seen[next]:
				seen[next] = true
				v, _ = follow(root, next)
			case keyword == "dependentSchemas" || keyword == "dependencies":
				v = value.List(v.Items()...)
			case !slices.Contains(appliesInPlace, keyword):
				continue
			}
			if leadsBack(v) {
				return true
			}
		}
		return false
	}
	target, _ := follow(root, reference)
	return leadsBack(target)
}

func isReference(keyword string) bool { return keyword == "$ref" || keyword == "$dynamicRef" }
