package lint

import (
	"math"

	"wfc/internal/analysis/sweep"
	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/workflow"
)

// objectChecker turns what the model notices in one expansion into diagnostics.
// Unlike preview, it does not assume that the scene starts empty.
type objectChecker struct {
	*sweeper
	trial   *trial
	point   sweep.Point
	model   *blender.Model
	missing []missing
	// refusal is the first call that Blender would refuse in any scene, or nil. The model is then not what it would build.
	refusal *diag.Diagnostic
}

// missing is a mention of an object or a material that no call had created at the time.
type missing struct {
	blender.Notice
	where *flow.Stack
}

func mayChangeObjects(step *workflow.Step) bool {
	if step.Kind == workflow.KindCall {
		return !step.Tool.Constant || blender.ChangesObjects(step.Tool.Value.AsString())
	}
	return step.Kind == workflow.KindInclude || step.Kind == ""
}

// see takes the call that the model has just followed.
func (o *objectChecker) see(call *flow.Call) {
	for _, notice := range o.model.Notices {
		switch notice.Kind {
		case blender.Surprising, blender.Refused, blender.GoneObject:
			if o.Geometry || notice.Rule != diag.NoEffect && notice.Rule != diag.FlushCut {
				o.trial.note(notice.Diagnostic, notice.Name, call.Stack)
			}
		case blender.MissingObject, blender.MissingMaterial:
			o.missing = append(o.missing, missing{notice, call.Stack})
		case blender.UnknownName, blender.Malformed:
			// The check against the server's tools reports unknown names and malformed arguments. If --geometry runs without those
			// tools, they are reported here, or they would make the check of the geometry wrong with no explanation.
			if o.Geometry && o.Tools == nil {
				o.trial.note(notice.Diagnostic, notice.Name, call.Stack)
			}
		case blender.MissingArgument: // only the server's list of tools says which are required
		case blender.NeedsScene: // the real scene may have what the call needs
		}
		if o.refusal == nil && notice.Kind.FailsInAnyScene() {
			o.refusal = notice.Diagnostic
		}
	}
	for _, size := range o.model.Sizes {
		if size.Value < zeroTolerance {
			o.checkSize(call, size)
		}
	}
}

// zeroTolerance is the size below which a number counts as zero. Rounding can turn an intended 0 into 1e-17.
const zeroTolerance = 1e-12

func (o *objectChecker) checkSize(call *flow.Call, size blender.Size) {
	what, at := size.Name, call.CallSite().ArgumentAt(size.Argument)
	if size.Item > 0 {
		what += " along " + "xyz"[size.Item-1:size.Item]
	}
	diagnostic := diag.Warningf(diag.DegenerateObject, at, "this %s is zero", what)
	if math.Abs(size.Value) >= zeroTolerance {
		usual := o.baseline().leastSizes[sizeKey(call, size)]
		if usual <= 0 {
			return
		}
		diagnostic = diag.Warningf(diag.DegenerateObject, at, "this %s is negative: %.6g", what, size.Value).
			Notef("with the file's defaults it is %.6g", usual)
	}
	if size.Consequence != "" && size.Value <= 0 {
		diagnostic.Notef("%s", size.Consequence)
	}
	o.trial.note(diagnostic, "", call.Stack)
}

// finish reports what was missing, now that it is known what came after.
func (o *objectChecker) finish() {
	for _, m := range o.missing {
		noun, created := "object", o.model.CreatedObjects
		if m.Kind == blender.MissingMaterial {
			noun, created = "material", o.model.CreatedMaterials
		}
		diagnostic := diag.Warningf(m.Rule, m.At, "the %s %q is not created with these inputs", noun, m.Name)
		if later, isCreated := created[m.Name]; isCreated {
			if m.IsDeleteOrRename { // in case the scene has one from an earlier run
				continue
			}
			diagnostic = diag.Warningf(m.Rule, m.At, "the %s %q is not there yet", noun, m.Name).
				Notef("it is created at %s", later.FileLine())
		}
		o.trial.note(diagnostic, m.Name, m.where)
	}
}
