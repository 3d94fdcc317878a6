package lint

import (
	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// objectChecker turns what the scene notices in one expansion into diagnostics.
type objectChecker struct {
	trial   *trial
	objects *blender.Objects
	early   []earlyMention
}

// earlyMention names an object that no call had created at the time.
type earlyMention struct {
	blender.Mention
	at    diag.Range
	where *flow.Frame
}

// writtenObjects returns the objects that are created under a literal name, in any branch.
func writtenObjects(top *workflow.Workflow) map[string]bool {
	names := map[string]bool{}
	for _, file := range top.Files() {
		for step := range workflow.All(file.Steps) {
			if step.Kind != workflow.KindCall || step.Broken {
				continue
			}
			literals := step.Params.Map(func(*workflow.Node) value.Value { return value.Value{} })
			for _, mention := range blender.Mentions(step.Tool.Value.AsString(), literals) {
				if mention.Action == blender.Create {
					names[mention.Object] = true
				}
			}
		}
	}
	return names
}

func mayChangeObjects(step *workflow.Step) bool {
	if step.Kind == workflow.KindCall {
		return !step.Tool.Constant || blender.ChangesObjects(step.Tool.Value.AsString())
	}
	return step.Kind == workflow.KindInclude || step.Kind == ""
}

func placeOfMention(step *workflow.Step, mention blender.Mention) diag.Range {
	n, _ := step.Params.Entry(mention.Argument)
	if mention.Key != "" {
		n, _ = n.Entry(mention.Key)
	}
	return n.Item(mention.Item).At
}

// see takes the call that the scene has just followed.
func (o *objectChecker) see(call *flow.Call) {
	for _, notice := range o.objects.Notices {
		switch at := placeOfMention(call.Step, notice.Mention); notice.Kind {
		case blender.NameInUse:
			o.trial.note(diag.Warningf(diag.DuplicateObject, at, "there is already an object named %q", notice.Object).
				Notef("it is created at %s; Blender calls this one %q, and later calls hit the first", notice.Since.FileLine(), notice.Detail), "", call.Frame)
		case blender.Gone:
			o.trial.note(diag.Warningf(diag.UnknownObject, at, "the object %q is gone by now", notice.Object).
				Notef("it is %s at %s", notice.Detail, notice.Since.FileLine()), notice.Object, call.Frame)
		case blender.NotCreated:
			o.early = append(o.early, earlyMention{notice.Mention, at, call.Frame})
		}
	}
}

// finish reports the early mentions, now that it is known what came after them.
func (o *objectChecker) finish() {
	for _, mention := range o.early {
		diagnostic := diag.Warningf(diag.UnknownObject, mention.at, "the object %q is not created with these inputs", mention.Object)
		if later, isCreated := o.objects.Created[mention.Object]; isCreated {
			if mention.Action == blender.Delete || mention.Action == blender.Rename {
				continue // it makes room, in case the scene has one from an earlier run
			}
			diagnostic = diag.Warningf(diag.UnknownObject, mention.at, "the object %q is not there yet", mention.Object).
				Notef("it is created at %s", later.FileLine())
		}
		o.trial.note(diagnostic, mention.Object, mention.where)
	}
}
