package sweep

import (
	"slices"
	"strconv"
	"strings"

	"wfc/internal/adapt"
	"wfc/internal/blender"
	"wfc/internal/compile"
	"wfc/internal/lang/decode"
	"wfc/internal/lang/workflow"
	"wfc/internal/unit"
)

// Changes is what leads from the base inputs to a point.
type Changes struct {
	// Arguments have their Typed set: the text that gives the value.
	Arguments []compile.Argument
	// Variant is "" if it stays as it is.
	Variant string
	// Prompt and Confidence are nil if they stay as they are.
	Prompt     *string
	Confidence *adapt.Confidence
	// Context is the whole scene, if that is not the one of the base inputs.
	Context []workflow.Setting

	units []*unit.Form // for each of Arguments
}

// String lists the changes in neutral words: shelves = 0, confidence low.
func (c Changes) String() string {
	var parts []string
	if c.Variant != "" {
		parts = append(parts, "the variant "+c.Variant)
	}
	for i, argument := range c.Arguments {
		if i < len(c.units) {
			parts = append(parts, argument.Name+" = "+c.units[i].Show(argument.Value))
			continue
		}
		parts = append(parts, argument.Name+" = "+argument.Value.Brief())
	}
	if c.Prompt != nil {
		parts = append(parts, "the prompt "+strconv.Quote(*c.Prompt))
	}
	if c.Confidence != nil {
		parts = append(parts, "confidence "+c.Confidence.String())
	}
	for _, entry := range c.Context {
		parts = append(parts, "the scene's "+entry.Name+" = "+entry.Value.Brief())
	}
	return strings.Join(parts, ", ")
}

func (s *Space) changes(p Point) Changes {
	var changes Changes
	chosen, phrases := map[string]bool{}, []string{s.base.Prompt}
	for _, choice := range p {
		switch choice.kind {
		case parameterChoice:
			chosen[choice.name] = true
		case phraseChoice:
			phrases = append(phrases, choice.name)
		case variantChoice:
			changes.Variant = choice.name
		case confidenceChoice:
			changes.Confidence = &choice.confidence
		case sceneChoice:
			changes.Context = s.contextWith(changes.Context, choice)
		}
	}
	if prompt := strings.TrimPrefix(strings.Join(phrases, ", "), ", "); len(phrases) > 1 && prompt != s.base.Prompt {
		changes.Prompt = &prompt
	}
	assumed := slices.DeleteFunc(s.assumptions(), func(choice Choice) bool { return chosen[choice.name] })
	for _, choice := range append(assumed, p...) {
		if choice.kind == parameterChoice {
			changes.Arguments = append(changes.Arguments, compile.Value(choice.name, choice.value))
			changes.units = append(changes.units, s.declaration(choice.name).Form())
		}
	}
	return changes
}

// contextWith returns a scene with one more choice. The nil scene stands for that of the base inputs.
func (s *Space) contextWith(context []workflow.Setting, choice Choice) []workflow.Setting {
	if context == nil {
		context = slices.Clone(s.base.Context)
	}
	context = slices.DeleteFunc(context, func(entry workflow.Setting) bool { return blender.ConditionName(entry.Name) == choice.name })
	return append(context, workflow.Setting{Name: choice.name, Value: choice.value})
}

// Inputs returns the inputs at a point.
func (s *Space) Inputs(p Point) compile.Inputs {
	changes := s.changes(p)
	inputs := s.base.With(changes.Arguments...)
	if changes.Variant != "" {
		inputs.Variant = compile.Variant{Name: changes.Variant}
	}
	if changes.Context != nil {
		inputs.Context = changes.Context
	}
	if s.base.Context == nil {
		inputs.Context = append(inputs.Context, workflow.Setting{Name: "dimensions", Value: s.sceneDimensions()})
	}
	if changes.Prompt != nil {
		inputs.Prompt, inputs.Similarity = *changes.Prompt, nil // it was measured for another prompt
	}
	if changes.Confidence != nil {
		inputs.Confidence = *changes.Confidence
	}
	return inputs
}

// Changes returns what leads from the base inputs to a point.
func (s *Space) Changes(p Point) Changes {
	changes := s.changes(p)
	for i := range changes.Arguments {
		argument := &changes.Arguments[i]
		argument.Typed = decode.Spell(argument.Value, s.declaration(argument.Name))
	}
	return changes
}

// Describe says how a user would get from the base inputs to a point. It returns "" if they are the same.
func (s *Space) Describe(p Point) string {
	if s.options.Describe == nil {
		return s.changes(p).String()
	}
	return s.options.Describe(s.Changes(p))
}

// declaration returns nil for a name that no file declares. It prefers one with units, since a file that has those needs them.
func (s *Space) declaration(name string) (declared *workflow.Parameter) {
	for _, file := range s.files {
		if p := file.Parameter(name); declared == nil || declared.Units == nil && p.Form() != nil {
			declared = p
		}
	}
	return declared
}
