package blender

import (
	"context"

	"wfc/internal/diag"
	"wfc/internal/value"
)

// This file follows calls through the real scene without sending them: those that are yet to come, and those of an earlier run.

// Foresee follows a call that is yet to be sent. It returns any clash, and the warnings that say why Blender will refuse the call.
func (l *Live) Foresee(ctx context.Context, call Call) (clash *Clash, refusals []Notice) {
	t := FindTool(call.Tool())
	clash = l.clash(t, call)
	l.followBoth(t, call)
	l.noteNaming(t, call)
	if t.effect == addsOne || t == &unknownTool {
		l.real.MissNames()
	}
	for _, notice := range l.real.Notices {
		if l.isSureToFail(ctx, notice) {
			refusals = append(refusals, notice)
		}
	}
	return clash, refusals
}

func (l *Live) isSureToFail(ctx context.Context, notice Notice) bool {
	switch notice.Kind {
	case MissingObject:
		return l.hasSeenScene
	case NeedsScene:
		return l.hasSeenScene && notice.Rule == diag.FailingCall
	case MissingMaterial:
		if l.materialList == nil {
			l.materialList = new(l.server.listMaterials(ctx))
		}
		return l.materialList.lacks(notice.Name)
	}
	return notice.Kind == Refused || notice.Kind == GoneObject
}

// Miss says that a tool may be called with arguments that are not known yet.
func (l *Live) Miss(tool string) {
	l.real.hasMissedCall = true
	if ChangesObjects(tool) {
		l.real.MissNames()
	}
	if _, isUsers := l.real.modeSetAt.(givenSite); isUsers && FindTool(tool).mayLeaveEditMode() {
		l.real.mode = objectMode
	}
}

func (t *Tool) mayLeaveEditMode() bool {
	return t.effect == setsMode || t.name == "scene_set_active_object" || t.name == "scene_duplicate_object"
}

// MayFreeNames reports whether some call of a tool removes or renames an object.
func MayFreeNames(tool string) bool {
	t := FindTool(tool)
	for _, argument := range t.objects {
		if argument.action >= Delete {
			return true
		}
	}
	return t.effect >= clearsScene
}

// RestoresScene reports whether a call brings back another state of the scene, which nobody can foresee.
func RestoresScene(call Call) bool {
	action := call.Params().Field("action")
	return FindTool(call.Tool()).effect == restoresScene && (action.IsNull() || action.AsString() == "restore")
}

// Recall follows a call that has succeeded in an earlier run. All such calls come before Start.
func (l *Live) Recall(call Call, result value.Value) {
	if !l.marks.areHeldBack {
		l.marks.due = nil // that run sent this call only once the marks before it were written
	}
	l.Succeeded(call, result)
	l.ownsNextObjects = false
}

// PassedOver lists the objects of the scene whose names new objects would have got by default, had they been free.
func (l *Live) PassedOver() (names []string) {
	for _, o := range l.real.Objects() {
		if o.isGiven && l.defaults.passedOverBy(o.Name) != nil {
			names = append(names, o.Name)
		}
	}
	return names
}
