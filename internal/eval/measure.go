package eval

import (
	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/value"
)

// StartMeasuring builds a model with meshes from the first call on, and lets formulas look at it.
func (e *Evaluator) StartMeasuring() {
	model := e.scene.StartModel(e.state.Machine.Context, blender.Meshes)
	e.state.Machine.Measure = func(function string, arguments []value.Value, at expr.Span) (value.Value, *diag.Diagnostic) {
		var v value.Value
		var warning, failure *diag.Diagnostic
		measure := func(from blender.Viewpoint) {
			v, warning, failure = model.Measure(function, arguments, from, e.isAsserting)
		}
		if e.placer != nil {
			e.placer.Measure(measure)
		} else {
			measure(nil)
		}
		if at.Text == nil {
			return v, failure
		}
		if warning == nil && e.state.Results.HasFailures() {
			warning = diag.Warningf(diag.InexactObject, diag.Range{},
				"%s measures the model as if no call had failed, but one has", function)
		}
		if failure != nil && !failure.At.IsZero() { // it is about an earlier call, and has that call's iteration
			e.state.ReportLocated(failure.Clone().Notef("%s at %s needs the model that this call builds", function, at.Range().FileLine()))
			return v, diag.AlreadyReported()
		}
		if warning != nil && failure == nil {
			e.state.Report(warning.Place(at.Range()))
		}
		return v, failure
	}
}
