package expand

import (
	"iter"
	"slices"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/workflow"
)

// Interpolate fills the placeholders of each step, such as {i} in "Leg_{i}". It reports an unknown name immediately, even if the step's
// condition turns out to be false. Any other error is stored with the string and is reported only if that string is evaluated. When
// state.KeepInvariants is set, Interpolate skips the values that read only parameters, because the evaluator fills and keeps those.
func Interpolate(state *flow.State, steps iter.Seq[*flow.Unrolled]) iter.Seq[*flow.Filled] {
	return func(yield func(*flow.Filled) bool) {
		out := flow.Filled{Leaves: []expr.Filled{}}
		steps(func(unrolled *flow.Unrolled) bool {
			step := unrolled.Step
			out.Unrolled, out.Leaves = unrolled, slices.Grow(out.Leaves[:0], len(step.Leaves))[:len(step.Leaves)]
			pending := step.Varying
			if !state.KeepInvariants {
				pending = step.CallLeaves()
			}
			for _, leaf := range pending {
				fill(state, leaf, &out)
			}
			if step.Condition != nil && unrolled.Decision == flow.Undecided && (step.Condition.Invariant == 0 || !state.KeepInvariants) {
				fill(state, step.Condition, &out)
			}
			return yield(&out)
		})
	}
}

func fill(state *flow.State, leaf *workflow.Node, step *flow.Filled) {
	if leaf.Constant || state.Halted() {
		return
	}
	into := &step.Leaves[leaf.Leaf-1]
	if m := &state.Machine; m.Tracing {
		inputs := m.Trace(func() { leaf.Formula.Fill(m, step.Scope, into) })
		into.Inputs = inputs
	} else {
		leaf.Formula.Fill(m, step.Scope, into)
	}
	state.Hold(into.Text(), &leaf.At)
	if into.HasUnknownName() {
		state.Report(into.Error)
		state.ReportOtherNames(leaf, step.Scope, into.Error, true)
		into.Error = diag.AlreadyReported()
	}
}
