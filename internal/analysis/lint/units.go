package lint

import (
	"math"

	"wfc/internal/diag"
	"wfc/internal/lang/workflow"
	"wfc/internal/unit"
)

// forgottenUnits finds a number such as 300 where edition 2 takes metres: in at, and in the lengths that a shape or a part is given.
func (f *file) forgottenUnits(step *workflow.Step) {
	if step.Frame != nil && step.Frame.At != nil {
		f.bareLengths(step.Frame.At)
	}
	if step.Part == "" || step.Child == nil || step.Params.Keys == nil {
		return
	}
	for i, name := range step.Params.Keys.Names() {
		p := step.Child.Parameter(name)
		if p != nil && (p.Unit().Kind() == unit.Length || step.IsShape() && p.Type == workflow.TypeList) {
			f.bareLengths(step.Params.Items[i])
		}
	}
}

func (f *file) bareLengths(n *workflow.Node) {
	const least = 50 // few models are that many metres long, and few parts fewer millimetres
	text := n.At.Text()
	if _, _, hasUnit := unit.Parse(text); n.Value.IsNumber() && !hasUnit && math.Abs(n.Value.Float()) >= least {
		f.add(diag.Warningf(diag.MissingUnit, n.At, "%s has no unit, so it is %[1]s metres", text).Notef("write %smm, or %[1]sm if that is meant", text))
	}
	for _, item := range n.Items {
		f.bareLengths(item)
	}
}
