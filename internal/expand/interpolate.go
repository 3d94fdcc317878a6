package expand

import (
	"iter"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/scope"
)

// Interpolate fills the placeholders of each step.
//
// An unknown name is reported here, whatever the step's condition will say. Any
// other error travels with its string, and counts only if that is evaluated.
func Interpolate(state *flow.State, steps iter.Seq[*flow.Unrolled]) iter.Seq[*flow.Filled] {
	return func(yield func(*flow.Filled) bool) {
		var out flow.Filled
		leaves := []expr.Filled{}
		for step := range steps {
			if missing := len(step.Step.Leaves) - len(leaves); missing > 0 {
				leaves = append(leaves, make([]expr.Filled, missing)...)
			}
			out = flow.Filled{Unrolled: *step, Leaves: leaves[:len(step.Step.Leaves)]}
			for i, leaf := range step.Step.Leaves {
				if leaf.Formula != nil {
					fill(state, leaf.Formula, step.Scope, &leaves[i])
				}
			}
			if !yield(&out) {
				return
			}
		}
	}
}

func fill(state *flow.State, formula expr.Formula, s *scope.Scope, into *expr.Filled) {
	if m := &state.Machine; m.Tracing {
		inputs := m.Trace(func() { formula.Fill(m, s, into) })
		into.Inputs = inputs
	} else {
		formula.Fill(m, s, into)
	}
	if into.HasUnknownName() {
		state.Report(into.Error)
		into.Error = diag.AlreadyReported()
	}
}
