package lint

import (
	"math"

	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// objectChecker turns what the model notices in one expansion into diagnostics.
// Unlike preview, it does not assume that the scene starts empty.
type objectChecker struct {
	*sweeper
	trial   *trial
	model   *blender.Model
	missing []missing
	// hasRefusal says that the model is not what Blender would build, even in a scene that has all which the calls name.
	hasRefusal bool
}

// missing is a mention of an object or a material that no call had created at the time.
type missing struct {
	blender.Notice
	where *flow.Frame
}

// addWrittenNames notes the objects and materials that are created under a literal name, in any branch.
func (c *creations) addWrittenNames(top *workflow.Workflow) {
	for _, file := range top.Files() {
		for step := range workflow.All(file.Steps) {
			if step.Kind != workflow.KindCall || step.Broken {
				continue
			}
			tool, literals := step.Tool.Value.AsString(), step.Params.Map(func(*workflow.Node) value.Value { return value.Value{} })
			for _, mention := range blender.Mentions(tool, literals) {
				if mention.Action == blender.Create {
					c.objects[mention.Object] = true
				}
			}
			c.materials[blender.CreatedMaterial(tool, literals)] = true
		}
	}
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
			if o.Geometry || notice.Rule != diag.NoEffect {
				o.trial.note(notice.Diagnostic, notice.Name, call.Frame)
			}
		case blender.MissingObject, blender.MissingMaterial:
			o.missing = append(o.missing, missing{notice, call.Frame})
		case blender.UnknownArgument, blender.Malformed, blender.NeedsScene: // for --tools to say, or for no one
		}
		o.hasRefusal = o.hasRefusal || notice.Kind == blender.Refused || notice.Kind == blender.Malformed || notice.Kind == blender.GoneObject
	}
	for _, size := range o.model.Sizes {
		if size.Value < smallestSize {
			o.checkSize(call, size)
		}
	}
}

// smallestSize is for the zero that rounding makes 1e-17.
const smallestSize = 1e-12

func (o *objectChecker) checkSize(call *flow.Call, size blender.Size) {
	what, at := size.Name, call.Site().ArgumentAt(size.Argument)
	if size.Item > 0 {
		what += " along " + "xyz"[size.Item-1:size.Item]
	}
	diagnostic := diag.Warningf(diag.DegenerateObject, at, "this %s is zero", what)
	if math.Abs(size.Value) >= smallestSize {
		usual := o.defaults().leastSizes[sizeKey(call, size)]
		if usual <= 0 {
			return
		}
		diagnostic = diag.Warningf(diag.DegenerateObject, at, "this %s is negative: %.6g", what, size.Value).Notef("with the file's defaults it is %.6g", usual)
	}
	if size.Consequence != "" && size.Value <= 0 {
		diagnostic.Notef("%s", size.Consequence)
	}
	o.trial.note(diagnostic, "", call.Frame)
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
			if m.MakesRoom { // in case the scene has one from an earlier run
				continue
			}
			diagnostic = diag.Warningf(m.Rule, m.At, "the %s %q is not there yet", noun, m.Name).Notef("it is created at %s", later.FileLine())
		}
		o.trial.note(diagnostic, m.Name, m.where)
	}
}

// literalDegrees finds sin(90), in any branch.
func (f *file) literalDegrees(site *workflow.Site) {
	for facts := range site.Facts() {
		for _, angle := range facts.Angles {
			if blender.LooksLikeDegrees(angle.Value) {
				f.add(blender.DegreesWarning(angle.Range(), angle.Value))
			}
		}
	}
}
