package lint

import (
	"fmt"
	"strings"

	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// object is the history of one name in one expansion.
type object struct {
	exists bool
	isRig  bool           // a light or a camera
	since  *workflow.Step // the step that created it, or ended it
	fate   string         // how it ended: "deleted"
}

// objectTracker follows the objects of one expansion.
type objectTracker struct {
	trial     *trial
	creatable map[string]bool
	objects   map[string]*object
	created   map[string]*workflow.Step // the first step to create each name
	copies    map[string]int            // the last suffix that was taken for each name
	early     []earlyMention
	lost      bool // nothing is known any more, as after an undo
}

// earlyMention names an object that no call has created so far.
type earlyMention struct {
	blender.Mention
	call flow.Unrolled
}

func newObjectTracker(t *trial, creatable map[string]bool, top *scope.Scope) *objectTracker {
	o := &objectTracker{trial: t, creatable: creatable, objects: map[string]*object{}, created: map[string]*workflow.Step{}, copies: map[string]int{}}
	if active, _ := top.Member(expr.Scene, "active_object", expr.AsGiven); active.Value.AsString() != "" {
		o.objects[active.Value.AsString()] = &object{exists: true}
	}
	return o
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

func (o *objectTracker) see(call *flow.Call) {
	o.lost = o.lost || o.trial.objectsLost || blender.InvalidatesObjects(call.Tool, call.Params)
	if name := blender.DefaultName(call.Tool, call.Params); o.objects[name] != nil {
		o.objects[name].exists = true
	}
	if clears, sparesRig := blender.Clears(call.Tool, call.Params); clears {
		for _, known := range o.objects {
			if known.exists && (!known.isRig || !sparesRig) {
				*known = object{since: call.Step, fate: "cleared away"}
			}
		}
		clear(o.copies)
	}
	for _, mention := range blender.Mentions(call.Tool, call.Params) {
		if mention.Action == blender.Create {
			o.create(call, mention)
		} else {
			o.use(call, mention)
		}
	}
}

func placeOfMention(step *workflow.Step, mention blender.Mention) diag.Range {
	n, _ := step.Params.Entry(mention.Argument)
	n, _ = n.Entry("object")
	return n.Item(mention.Item).At
}

func (o *objectTracker) create(call *flow.Call, mention blender.Mention) {
	name := mention.Object
	if known := o.objects[name]; known != nil && known.exists {
		name = o.nextCopy(name)
		if !o.lost && known.since != nil {
			o.trial.note(diag.Warningf(DuplicateObject, placeOfMention(call.Step, mention), "there is already an object named %q", mention.Object).
				Notef("it is created at %s; Blender calls this one %q, and later calls hit the first", known.since.At.FileLine(), name), "", call.Scope)
		}
	}
	o.add(name, call)
}

func (o *objectTracker) add(name string, call *flow.Call) {
	if o.created[name] == nil {
		o.creatable[name], o.created[name] = true, call.Step
	}
	o.objects[name] = &object{exists: true, since: call.Step, isRig: blender.MakesRig(call.Tool, call.Params)}
}

// nextCopy returns the name that Blender gives to a second object: Leg.001.
func (o *objectTracker) nextCopy(name string) string {
	if dot := len(name) - len(".001"); dot > 0 && name[dot] == '.' && strings.Trim(name[dot+1:], "0123456789") == "" {
		name = name[:dot]
	}
	for {
		o.copies[name]++
		next := fmt.Sprintf("%s.%03d", name, o.copies[name])
		if known := o.objects[next]; known == nil || !known.exists {
			return next
		}
	}
}

func (o *objectTracker) use(call *flow.Call, mention blender.Mention) {
	known := o.objects[mention.Object]
	switch {
	case o.lost:
	case known == nil:
		o.early = append(o.early, earlyMention{mention, call.Unrolled})
	case !known.exists:
		diagnostic := diag.Warningf(UnknownObject, placeOfMention(call.Step, mention), "the object %q is gone by now", mention.Object)
		o.trial.note(diagnostic.Notef("it is %s at %s", known.fate, known.since.At.FileLine()), mention.Object, call.Scope)
	}
	fate := ""
	switch mention.Action {
	case blender.Copy:
		o.add(o.nextCopy(mention.Object), call)
	case blender.Delete:
		fate = "deleted"
	case blender.Rename:
		fate = "renamed"
	case blender.Join:
		fate = "joined into the last object of the list"
	}
	if fate != "" && (known == nil || known.exists) {
		o.objects[mention.Object] = &object{since: call.Step, fate: fate}
		if base, _, isCopy := strings.Cut(mention.Object, "."); isCopy {
			delete(o.copies, base) // Blender takes the lowest free number
		}
	}
}

// finish reports the early mentions, now that it is known what came after them.
func (o *objectTracker) finish() {
	for _, mention := range o.early {
		at, later := placeOfMention(mention.call.Step, mention.Mention), o.created[mention.Object]
		diagnostic := diag.Warningf(UnknownObject, at, "the object %q is not created with these inputs", mention.Object)
		if later != nil {
			if mention.Action == blender.Delete || mention.Action == blender.Rename {
				continue // it makes room, in case the scene has one from an earlier run
			}
			diagnostic = diag.Warningf(UnknownObject, at, "the object %q is not there yet", mention.Object).
				Notef("it is created at %s", later.At.FileLine())
		}
		o.trial.note(diagnostic, mention.Object, mention.call.Scope)
	}
}
