// Package preview shows what the calls of a workflow build: as a table, as JSON, as a picture, or as a file of meshes.
package preview

import (
	"context"

	"wfc/internal/blender"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/lang/flow"
	"wfc/internal/unit"
)

// Scene is what the calls have built.
type Scene struct {
	*blender.Model
	Shapes []*blender.Shape
	// Unit is the one that the table and the pictures use. It starts as that of the workflow's first length.
	Unit unit.Unit
	top  string // the name of the top file
}

// Build expands a job, and follows its calls. A call that Blender would refuse is an error,
// and one that hardly does what was meant a warning. The scene is nil if the diagnostics have an error.
func Build(ctx context.Context, job compile.Job, diagnostics *diag.List) (*Scene, error) {
	return Follow(ctx, job, compile.Taps{}, diagnostics, func(*flow.Call) bool { return true })
}

// Follow is Build for a caller that looks on. It stops after the first call for which goesOn returns false.
func Follow(ctx context.Context, job compile.Job, taps compile.Taps, diagnostics *diag.List, goesOn func(*flow.Call) bool) (*Scene, error) {
	expansion := job.Expand(ctx, taps, diagnostics)
	s := &Scene{Model: expansion.Model(blender.Meshes), Unit: job.Workflow.LengthUnit(), top: job.Workflow.Source.Name}
	for call := range expansion.Calls() {
		for _, notice := range s.Notices {
			if notice.Kind < blender.Refused && s.Refusal() == nil {
				call.Stack.Report(diagnostics, notice.Diagnostic)
			}
		}
		if !goesOn(&call) {
			break
		}
	}
	s.Shapes = s.Build(diagnostics)
	if diagnostics.Failed() {
		return nil, expansion.Err()
	}
	for _, warning := range s.BooleanWarnings() {
		diagnostics.Add(warning)
	}
	if cause := s.Unseen(); cause != nil {
		diagnostics.Add(diag.Warningf(diag.InexactObject, cause.CallSite.At(), "the model lacks any objects that this call adds").
			Notef("%s", cause.Reason).From(
			cause.CallSite))
	}
	return s, expansion.Err()
}
