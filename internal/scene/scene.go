// Package scene connects the language to Blender. It gives formulas the names of the scene, such as mode and dimensions, and the
// $AUTO_ values.
package scene

import (
	"context"
	"strings"

	"wfc/internal/blender"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// Scene holds the names of the scene: those that the context gives, those that
// follow from them, and what the calls so far have made of them.
type Scene struct {
	// Simulated follows the calls.
	Simulated *blender.Scene

	names     []string
	given     map[string]*expr.Variable
	givenMode value.Value
}

// New returns the scene that the entries of a context file describe.
func New(context []workflow.Setting) *Scene {
	derivedNames := len(blender.StandardNames())
	s := &Scene{names: make([]string, 0, len(context)+derivedNames), given: make(map[string]*expr.Variable, len(context)+derivedNames)}
	var entries value.MapBuilder
	for _, entry := range context {
		entries.Add(entry.Name, entry.Value)
		s.define(entry.Name, entry.Value, &expr.Origin{Source: expr.FromContext, At: entry.At})
	}
	for _, derived := range blender.Derive(entries.Map()) {
		if known := s.given[derived.Name]; known != nil && !known.Value.IsNull() {
			continue
		}
		origin := &expr.Origin{Source: expr.FromScene}
		for _, name := range derived.From {
			origin.Inputs = append(origin.Inputs, expr.Input{Name: name, Variable: *s.given[name]})
		}
		s.define(derived.Name, derived.Value, origin)
	}
	s.Simulated, s.givenMode = blender.NewScene(s.given["object_count"].Value.Float()), s.given["mode"].Value
	return s
}

// StartModel makes the scene keep a model, which starts from what the context gives.
func (s *Scene) StartModel(ctx context.Context, detail blender.Detail) *blender.Model {
	active := s.given["active_object"]
	given := blender.Given{ActiveObject: active.Value.AsString(), At: active.Origin.At, Mode: s.given["mode"].Value.AsString()}
	if dimensions := s.given["dimensions"]; dimensions != nil {
		given.Dimensions = dimensions.Value
	}
	return s.Simulated.StartModel(ctx, given, detail)
}

func (s *Scene) define(name string, v value.Value, origin *expr.Origin) {
	if s.given[name] == nil {
		s.names = append(s.names, name)
	}
	s.given[name] = &expr.Variable{Value: v, Origin: origin}
}

// Lookup implements scope.Scene.
func (s *Scene) Lookup(name string, view expr.View) *expr.Variable {
	if view == expr.Simulated {
		if now, changed := s.Simulated.Changed(name); changed {
			return &expr.Variable{Value: now, Origin: &expr.Origin{Source: expr.FromEffect}}
		}
	}
	return s.given[name]
}

// Names implements scope.Scene.
func (s *Scene) Names() []string { return s.names }

// IsMeasured implements scope.Scene.
func (*Scene) IsMeasured(name string) bool { return blender.IsMeasured(name) }

// Auto implements scope.Scene.
func (*Scene) Auto(name string, dimensions value.Value) (value.Value, bool) {
	auto, _ := blender.FindAuto(name)
	sizes, ok := blender.ReadDimensions(dimensions)
	return auto.Of(sizes), ok
}

// MissCalls implements scope.Scene.
func (s *Scene) MissCalls() { s.Simulated.MissCalls() }

// IsEditing reports whether the context, or a call that sets the mode, says that Blender is in edit mode.
func (s *Scene) IsEditing() bool {
	mode, isChanged := s.Simulated.Changed("mode")
	if !isChanged {
		mode = s.givenMode
	}
	return strings.HasPrefix(strings.ToUpper(mode.AsString()), "EDIT")
}
