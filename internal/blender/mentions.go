package blender

import (
	"cmp"
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/value"
)

// Action is what a call does to an object that it names.
type Action uint8

// The actions.
const (
	Use Action = iota
	Create
	Copy // it makes NAME.001
	Delete
	Rename // the name ends; the call's Create is the new one
	Join   // it becomes part of another
)

// Mention is one object that a call names.
type Mention struct {
	Action   Action
	Object   string
	Argument diag.Argument
}

// Mentions lists the objects that a call names, with any that it creates last.
func Mentions(name string, params value.Value) []Mention { return FindTool(name).mentions(params) }

func (t *Tool) mentions(params value.Value) []Mention {
	var mentions, created []Mention
	for name, v := range params.Entries() {
		argument, isObject := t.objectArgument(name)
		if argument.key != "" {
			v = v.Field(argument.key)
		}
		mention := Mention{Action: argument.action, Object: v.AsString(), Argument: diag.Argument{Name: name, Key: argument.key}}
		switch {
		case !isObject:
		case mention.Object != "" && mention.Action == Create:
			created = append(created, mention)
		case mention.Object != "":
			mentions = append(mentions, mention)
		case v.Kind() == value.KindList:
			for i, item := range v.Items() {
				if mention.Action == Join && i == v.Len()-1 {
					mention.Action = Use // the last object takes in the others
				}
				mention.Object, mention.Argument.Item = item.AsString(), i+1
				mentions = append(mentions, mention)
			}
		}
	}
	return append(mentions, created...)
}

func (t *Tool) objectArgument(name string) (argument objectArgument, isObject bool) {
	for _, argument := range t.objects {
		if argument.name == name {
			return argument, true
		}
	}
	switch name {
	case "object_name", "object_names", "armature_name", "mesh_name", "lattice_name", "metaball_name", "high_poly_source", "focus_target", "camera_name":
		return argument, true
	case "anchor_object": // it says "left" or "right"
		return argument, false
	}
	return argument, strings.HasSuffix(name, "_object") || strings.HasSuffix(name, "_objects")
}

// Subject returns the name of the thing that a call is about, or "".
func Subject(name string, params value.Value) string {
	t := FindTool(name)
	if subject := params.Field("name").AsString(); subject != "" && !t.unnamedSubject {
		return subject
	}
	if mentions := t.mentions(params); len(mentions) > 0 {
		if mentions[0].Action == Join {
			return mentions[len(mentions)-1].Object
		}
		return mentions[0].Object
	}
	return cmp.Or(params.Field("material_name").AsString(), params.Field("collection_name").AsString())
}

// ObjectArgument is an argument that names objects.
type ObjectArgument struct {
	Action Action
	// isProperties is set for the map of a modifier's properties, which names the cutter under one of two keys.
	isProperties bool
}

// ObjectArgument reports false for an argument that names no object.
func (t *Tool) ObjectArgument(name string) (argument ObjectArgument, isObject bool) {
	row, isObject := t.objectArgument(name)
	return ObjectArgument{row.action, row.key != ""}, isObject
}

// NamesObjectAt reports whether the argument is a map that names an object under a key.
func (a ObjectArgument) NamesObjectAt(key string) bool {
	return a.isProperties && (key == "object" || key == "object_name")
}

// Renamed returns the argument's value with another name for each object.
func (a ObjectArgument) Renamed(v value.Value, rename func(string) string) value.Value {
	if name := v.AsString(); name != "" && !a.isProperties {
		return value.String(rename(name))
	} else if decoded, err := value.FromJSON(name); name != "" && err == nil { // the server takes a map as text too
		v = decoded
	}
	items := slices.Clone(v.Items())
	for i, item := range items {
		if item.AsString() != "" && (v.Kind() == value.KindList || a.NamesObjectAt(v.Keys()[i])) {
			items[i] = value.String(rename(item.AsString()))
		}
	}
	switch v.Kind() {
	case value.KindList:
		return value.List(items...)
	case value.KindMap:
		return value.Map(value.NewKeys(v.Keys()...), items)
	}
	return v
}
