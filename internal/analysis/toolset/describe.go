package toolset

import (
	"slices"
	"strings"

	"wfc/internal/value"
)

// Argument is what a tool's schema says of one argument, for an editor.
type Argument struct {
	Name, Description string
	Type              string // such as "number or null"; empty if the schema does not say
	Choices           []value.Value
	IsRequired        bool
}

// Names lists the tools in the server's order.
func (s *Set) Names() []string { return s.names }

// Description returns "" for an unknown tool.
func (s *Set) Description(name string) string {
	if t := s.tools[name]; t != nil {
		return t.description
	}
	return ""
}

// Arguments returns nil for an unknown tool.
func (s *Set) Arguments(name string) (arguments []Argument) {
	t := s.tools[name]
	if t == nil {
		return nil
	}
	for key, schema := range t.schema.Field("properties").Entries() {
		argument := Argument{
			Name: key, Description: schema.Field("description").AsString(),
			IsRequired: t.schema.Field("required").Contains(value.String(key)),
		}
		var types []string
		for _, option := range alternatives(t.schema, schema, 0) {
			types, argument.Choices = append(types, typesOf(option)...), append(argument.Choices, option.Field("enum").Items()...)
		}
		argument.Type = strings.Join(slices.Compact(types), " or ")
		arguments = append(arguments, argument)
	}
	return arguments
}
