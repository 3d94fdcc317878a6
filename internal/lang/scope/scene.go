package scope

import (
	"slices"

	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

type scene struct {
	names   []string
	given   map[string]*expr.Variable
	effects blender.Effects
}

func newScene(context []workflow.Setting, diagnostics *diag.List) scene {
	s := scene{given: map[string]*expr.Variable{}}
	var entries value.MapBuilder
	for _, entry := range context {
		if diagnostic := checkSceneEntry(entry); diagnostic != nil {
			diagnostics.Add(diagnostic)
		}
		entries.Add(entry.Name, entry.Value)
		s.define(entry.Name, entry.Value, &expr.Origin{Source: expr.FromContext, At: entry.At})
	}
	for _, derived := range blender.Derive(entries.Map()) {
		if known := s.given[derived.Name]; known != nil && !known.Value.IsNull() {
			continue
		}
		origin := &expr.Origin{Source: expr.FromScene}
		for _, name := range derived.From {
			origin.Inputs = append(origin.Inputs, expr.Input{Name: name, Variable: s.given[name]})
		}
		s.define(derived.Name, derived.Value, origin)
	}
	s.effects = blender.NewEffects(s.given["object_count"].Value)
	return s
}

func (s *scene) define(name string, v value.Value, origin *expr.Origin) {
	if s.given[name] == nil {
		s.names = append(s.names, name)
	}
	s.given[name] = &expr.Variable{Value: v, Origin: origin}
}

// checkSceneEntry refuses a standard name whose value would be misread: "false" is true.
func checkSceneEntry(entry workflow.Setting) *diag.Diagnostic {
	v, wanted, fits := entry.Value, "", true
	switch {
	case v.IsNull():
	case entry.Name == "dimensions":
		wanted = "three numbers, [x, y, z]"
		_, fits = blender.ReadDimensions(v)
	case entry.Name == "has_selection":
		wanted, fits = "true or false", v.IsNumeric()
	case entry.Name == "proportions":
		wanted, fits = "a map", v.Kind() == value.KindMap
	case slices.Contains(blender.Counts(), entry.Name) || slices.Contains(blender.Sides(), entry.Name):
		wanted, fits = "a number", v.IsNumber()
	}
	if fits {
		return nil
	}
	return diag.Errorf(diag.BadValue, entry.At, "the scene's %s must be %s, not %s", entry.Name, wanted, v.Brief())
}

func (s *scene) lookup(name string, view expr.View) *expr.Variable {
	if view == expr.Simulated {
		if now, changed := s.effects.Changed(name); changed {
			return &expr.Variable{Value: now, Origin: &expr.Origin{Source: expr.FromEffect}}
		}
	}
	return s.given[name]
}
