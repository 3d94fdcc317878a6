package sweep

import (
	"slices"

	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// WithOtherStandIns returns the same space with other values where it has to make some up.
func (s *Space) WithOtherStandIns() *Space {
	other := *s
	other.isOther = true
	return &other
}

func (s *Space) sceneDimensions() value.Value {
	if s.isOther {
		return value.List(value.Float(0.75), value.Float(1.5), value.Int(3))
	}
	return value.List(value.Int(2), value.Float(1.25), value.Float(0.5))
}

func (s *Space) assumptions() Point {
	number := value.Int(2)
	if s.isOther {
		number = value.Int(12)
	}
	all := slices.Clone(s.assumed)
	for _, name := range s.unbounded {
		all = append(all, dimension{name: name}.choice(number))
	}
	return all
}

// StandIns says, in sentences, which values the space makes up for these workflows.
func (s *Space) StandIns(tops ...*workflow.Workflow) []string {
	var sentences []string
	needsDimensions := func(top *workflow.Workflow) bool { return slices.ContainsFunc(top.Files(), readsDimensions) }
	if s.base.Context == nil && slices.ContainsFunc(tops, needsDimensions) {
		sentences = append(sentences, s.options.Wording.Say(diag.AssumedScene, s.sceneDimensions()))
	}
	if assumed := s.Describe(nil); assumed != "" {
		sentences = append(sentences, "parameters without a value are taken to be "+assumed)
	}
	return sentences
}

func readsDimensions(w *workflow.Workflow) bool {
	for site := range w.Sites() {
		for facts := range site.Facts() {
			if facts.UsesAuto {
				return true
			}
		}
	}
	return slices.ContainsFunc(w.References, func(read workflow.Reference) bool {
		return blender.IsMeasured(read.Name) && !w.Declares(read.Name) || read.Name == expr.Scene && blender.IsMeasured(read.Member)
	})
}
