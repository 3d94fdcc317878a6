package sweep

import (
	"slices"

	"wfc/internal/blender"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
	"wfc/internal/resolve"
	"wfc/internal/value"
)

// WithConditions returns a space that also varies what the workflows test, but do not declare:
// the scene's mode, selection and counts, and the values that a formula compares a parameter with, as in style == 'fancy'.
func (s *Space) WithConditions() *Space {
	wider := *s
	wider.dimensions = slices.Clone(s.dimensions)
	for _, top := range s.files {
		compared := comparedValues(top, map[*workflow.Workflow]map[string][]value.Value{})
		for _, name := range top.ParameterNames() {
			wider.addCompared(name, compared[name])
		}
		for _, file := range top.Files() {
			for _, reference := range file.References {
				if name := sceneName(file, reference.Read); name != "" {
					wider.addChoices(sceneChoice, name, slices.Concat(blender.OtherValues(name), compared[expr.Scene+"."+name]))
				}
			}
		}
	}
	return &wider
}

// sceneName returns the status or count of the scene that a formula reads, or "".
func sceneName(file *workflow.Workflow, read *expr.Read) string {
	name := read.Name
	if name == expr.Scene {
		name = read.Member
	}
	if read.Binding.Kind == expr.Local || file.Declares(read.Name) || !blender.IsStandard(name) || blender.IsMeasured(name) {
		return ""
	}
	return blender.ConditionName(name)
}

// comparedValues lists the literals that each parameter of a file is compared with, there or in a part to which it is passed as it is.
// Those of the scene are under names such as scene.current_mode. done holds the answers for the parts.
func comparedValues(file *workflow.Workflow, done map[*workflow.Workflow]map[string][]value.Value) map[string][]value.Value {
	if done[file] != nil {
		return done[file]
	}
	compared := map[string][]value.Value{}
	add := func(name string, values ...value.Value) {
		for _, v := range values {
			if !value.List(compared[name]...).Contains(v) {
				compared[name] = append(compared[name], v)
			}
		}
	}
	for site := range file.Sites() {
		for facts := range site.Facts() {
			for _, comparison := range facts.Comparisons {
				if name := sceneName(file, &comparison.Read); name != "" {
					add(expr.Scene+"."+name, valuesAround(comparison)...)
				} else if comparison.Read.Binding.Kind != expr.Local {
					add(resolve.Subject(file, &comparison.Read), valuesAround(comparison)...)
				}
			}
		}
	}
	for step := range workflow.All(file.Steps) {
		if step.Child == nil || step.IsShape() {
			continue
		}
		inPart := comparedValues(step.Child, done)
		for _, name := range blender.StandardNames() {
			add(expr.Scene+"."+name, inPart[expr.Scene+"."+name]...)
		}
		for i, name := range step.Params.Keys.Names() {
			if formula := step.Params.Items[i].Formula; formula != nil && len(formula.Facts().Reads) == 1 {
				add(resolve.Subject(file, &formula.Facts().Reads[0]), inPart[name]...)
			}
		}
	}
	done[file] = compared
	return compared
}

// valuesAround returns the literal of a comparison, and for one such as n > 5 a number on each side of it too.
func valuesAround(comparison expr.Comparison) []value.Value {
	v := comparison.Literal
	if !comparison.IsOrder || !v.IsNumber() {
		return []value.Value{v}
	}
	if _, isWhole := v.Whole(); isWhole {
		return []value.Value{v, value.Number(v.Float() + 1), value.Number(v.Float() - 1)}
	}
	return []value.Value{v, value.Number(v.Float() * 2), value.Number(v.Float() / 2)}
}

// addCompared adds those of some values that every file takes for a parameter, and for text one that equals none of them.
func (s *Space) addCompared(name string, values []value.Value) {
	var declared []*workflow.Parameter
	for _, file := range s.files {
		if p := file.Parameter(name); p != nil {
			declared = append(declared, p)
		}
	}
	if values == nil || declared[0].Computed != nil || declared[0].Choices() != nil {
		return
	}
	expected := declared[0].Expects()
	if slices.ContainsFunc(values, func(v value.Value) bool { return v.Kind() == value.KindString }) {
		values = append(slices.Clip(values), value.String("other"))
	}
	s.addChoices(parameterChoice, name, slices.DeleteFunc(slices.Clone(values), func(v value.Value) bool {
		hasType := expected == workflow.TypeAny || expected == workflow.TypeOf(v) || expected == workflow.TypeInt && v.IsNumber()
		return !hasType || IsCount(declared[0]) && v.Kind() != value.KindInt || !allAccept(declared, v)
	}))
}

// addChoices adds values to the dimension of a name, which it makes if there is none.
func (s *Space) addChoices(kind choiceKind, name string, values []value.Value) {
	i := slices.IndexFunc(s.dimensions, func(d dimension) bool { return d.name == name && d.choices[0].kind == kind })
	for _, v := range values {
		if i < 0 {
			i, s.dimensions = len(s.dimensions), append(s.dimensions, dimension{name: name})
		}
		if d := &s.dimensions[i]; !slices.ContainsFunc(d.choices, func(c Choice) bool { return value.Near(c.value, v, 0) }) {
			d.choices = append(slices.Clip(d.choices), Choice{kind: kind, name: name, value: v})
		}
	}
}
