package blender

import (
	"slices"
	"strings"

	"wfc/internal/value"
)

// ToolNames lists the tools that have a row of their own.
// With the rest of this file, it is what an editor can offer without a server's list.
func ToolNames() (names []string) {
	for _, t := range tools {
		if !t.isFamily() {
			names = append(names, t.name)
		}
	}
	return names
}

// IsExact reports whether the model follows the tool exactly, and so knows all its arguments.
func (t *Tool) IsExact() bool { return t.arguments != nil }

// Arguments lists those of a tool, as far as they are known, without those that its schema has but the server refuses.
func (t *Tool) Arguments() []string {
	names := slices.DeleteFunc(slices.Clone(t.arguments), func(name string) bool {
		return t.effect == addsPrimitive && slices.Contains(refusedArguments, name)
	})
	for _, argument := range t.objects {
		if !slices.Contains(names, argument.name) {
			names = append(names, argument.name)
		}
	}
	return names
}

// Words lists the values of an argument that takes one of a few words, or returns nil.
func (t *Tool) Words(argument string) []string {
	switch {
	case !slices.Contains(t.arguments, argument):
		return nil
	case argument == "type":
		return originTypes
	}
	return map[string][]string{"primitive_type": primitiveTypes, "modifier_type": modifierTypes, "mode": modes, "axis": axes, "element_type": elements}[argument]
}

// Properties lists the keys under the argument properties, for a kind of modifier.
func Properties(modifier string) []string { return propertyNames(strings.ToUpper(modifier)) }

// UsesObject reports whether the value at a path in a call's arguments names an object that is there already.
func (t *Tool) UsesObject(path []string) bool {
	v := value.String("any")
	for _, key := range slices.Backward(path) {
		v = new(value.MapBuilder).Add(key, v).Map()
	}
	return slices.ContainsFunc(t.mentions(v), func(m Mention) bool { return m.Action != Create })
}

// UsesMaterial reports whether an argument names a material that is there already.
func UsesMaterial(argument string) bool {
	return argument == "material_name" || argument == "material_filter"
}
