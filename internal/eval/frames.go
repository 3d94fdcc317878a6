package eval

import (
	"slices"

	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/frame"
	"wfc/internal/geometry"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// StartPlacing makes the evaluator ready for frames and shapes. Any model must have been started.
func (e *Evaluator) StartPlacing() { e.placer = frame.NewPlacer(e.state, e.scene, e.send) }

// EnterFrame evaluates a step's at, rotate and prefix, and makes its frame the current one.
func (e *Evaluator) EnterFrame(step *workflow.Step, s *scope.Scope) bool {
	at, atOK := read(e, step.Frame.At, s, workflow.ReadAt)
	rotate, rotateOK := read(e, step.Frame.Rotate, s, workflow.ReadRotate)
	prefix, prefixOK := read(e, step.Frame.Prefix, s, workflow.ReadPrefix)
	if !atOK || !rotateOK || !prefixOK {
		return false
	}
	if axis := slices.IndexFunc(rotate[:], blender.LooksLikeDegrees); axis >= 0 {
		e.state.Report(blender.DegreesWarning(step.Frame.Rotate.Item(axis).At, rotate[axis]))
	}
	e.placer.Enter(step, at, rotate, prefix)
	return true
}

// LeaveFrame goes back to the frame around the current one.
func (e *Evaluator) LeaveFrame() { e.placer.Leave() }

// read evaluates one key of a frame. One that is absent, or whose formula gives omit, changes nothing.
func read[T geometry.Vec | string](e *Evaluator, n *workflow.Node, s *scope.Scope,
	as func(value.Value, *workflow.Node) (T, *diag.Diagnostic),
) (result T, ok bool) {
	if n == nil {
		return result, true
	}
	v, ok := e.Value(n, s)
	if !ok || v.IsOmit() {
		return result, ok
	}
	result, diagnostic := as(v, n)
	if diagnostic != nil {
		e.state.Report(diagnostic)
	}
	return result, diagnostic == nil
}
