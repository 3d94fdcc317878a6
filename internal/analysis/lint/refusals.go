package lint

import (
	"cmp"
	"regexp"

	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/workflow"
)

// Refusals finds the first call of an expansion that Blender would refuse. An object or a material that the workflow never creates
// is taken to be in the scene, unless its name differs only by a typo or a number from one that it does create.
type Refusals struct {
	top   *workflow.Workflow
	model *blender.Model
	// doubtful are the calls so far that fail unless the scene has something, and certain is the first that fails in any scene.
	doubtful []missing
	certain  *missing
}

// NewRefusals takes the model that is to follow the expansion of a workflow.
func NewRefusals(top *workflow.Workflow, model *blender.Model) *Refusals {
	model.ChecksSpelling = true
	return &Refusals{top: top, model: model}
}

// See takes the call that the model has just followed. A call that is allowed to fail does not count.
func (r *Refusals) See(call *flow.Call) {
	if r.model.HasMissedCall() || call.SkipsFailure() {
		return
	}
	for _, notice := range r.model.Notices {
		isClearedAway := notice.Kind == blender.MissingObject && r.model.WasCleared && !blender.IsInNewFile(notice.Name)
		switch {
		case r.certain != nil || notice.IsSilenced():
		case notice.Kind.FailsInAnyScene() || notice.Kind == blender.UnknownName || isClearedAway:
			r.certain = &missing{notice, call.Stack}
		case notice.Kind == blender.MissingObject || notice.Kind == blender.MissingMaterial:
			r.doubtful = append(r.doubtful, missing{notice, call.Stack})
		}
	}
}

// Report adds the error for the first refusal, if there is one. Call it after the last call, when it is known what was created.
func (r *Refusals) Report(diagnostics *diag.List) {
	if first := cmp.Or(r.firstSlip(), r.certain); first != nil {
		first.Severity = diag.Error
		first.where.Report(diagnostics, first.Notef("Blender would refuse this call"))
	}
}

// firstSlip returns the first doubtful call that means something which the workflow itself creates, or nil.
func (r *Refusals) firstSlip() *missing {
	if r.doubtful == nil {
		return nil
	}
	created, series := newCreations(), map[string]bool{}
	created.addWrittenNames(r.top)
	created.add(r.model)
	digits := regexp.MustCompile(`\d+`)
	for name := range created.objects {
		series[digits.ReplaceAllString(name, "0")] = true
	}
	for i, m := range r.doubtful {
		meant := created.meant(m.Rule, m.Name)
		isInSeries := m.Kind == blender.MissingObject && series[digits.ReplaceAllString(m.Name, "0")] // Leg_5, after Leg_1 to Leg_4
		// A workflow may delete or rename what an earlier run has left, before it creates its own.
		if meant != "" && meant != m.Name || (meant != "" || isInSeries) && !m.IsDeleteOrRename {
			return &r.doubtful[i]
		}
	}
	return nil
}
