package expand

import (
	"iter"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/flow"
)

// Interpolate fills the placeholders of each step.
//
// An unknown name is reported here, whatever the step's condition will say. Any
// other fault travels with its string, and counts only if that is evaluated.
func Interpolate(steps iter.Seq[*flow.Unrolled]) iter.Seq[*flow.Filled] {
	return func(yield func(*flow.Filled) bool) {
		var out flow.Filled
		var leaves []expr.Filled
		for step := range steps {
			if missing := len(step.Step.Leaves) - len(leaves); missing > 0 {
				leaves = append(leaves, make([]expr.Filled, missing)...)
			}
			out = flow.Filled{Unrolled: *step, Leaves: leaves[:len(step.Step.Leaves)]}
			fill(&out)
			if !yield(&out) {
				return
			}
		}
	}
}

func fill(step *flow.Filled) {
	s := step.Scope
	for i, leaf := range step.Step.Leaves {
		if s.Remembers(leaf) {
			continue
		}
		filled := &step.Leaves[i]
		s.Fill(leaf, filled)
		if filled.HasUnknownName() {
			s.Report(filled.Error)
			filled.Error = diag.AlreadyReported()
		}
	}
}
