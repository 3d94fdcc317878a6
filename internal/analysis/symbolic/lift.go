package symbolic

import (
	"cmp"
	"slices"

	"wfc/internal/analysis/symbolic/term"
	"wfc/internal/blender"
	"wfc/internal/geometry"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// objects is what the walk knows of the scene, which it needs to take an object to the world's frame and back.
// Only lifted follows the branches: the rest is as the last call that was walked has left it.
type objects struct {
	// active is the world's name of the active object, or nil.
	active    *term.Term
	rotations map[*term.Term]rotation
	// lifted is false, or the list of the lifted object's name and the three angles that it must get back.
	lifted *cell
	// cause is the step that an object was last lifted for.
	cause *workflow.Step
	// causeFields are the keys of its calls there, such as optional. The call that puts the object back has them too.
	causeFields []term.Entry
}

// rotation is the angles that a call gave to an object: own in the frame of that call, which has the angles frame, and so world.
type rotation struct {
	own, frame, world vector
}

// noteObjects follows a call that has been sent. own is the rotation that its step gave, or nil.
func (p *placing) noteObjects(own *term.Term) {
	name, o := p.argument("name"), &p.objects
	switch {
	case p.tool.ActivatesNamed():
		o.active = name
	case blender.ChangesObjects(p.toolName) && !p.tool.Deletes():
		o.active = nil
	}
	if name == nil || !p.space.Creates && (p.space.Angles == "" || own == nil) {
		return
	}
	mark := len(p.Problems) // an odd rotation is no error here, unless the object has to be lifted
	given, isKnown := p.vectorOf(cmp.Or(own, p.Known(value.Omit())))
	r := rotation{own: given, frame: p.zero(), world: given}
	if isKnown && p.frame != nil {
		r.frame = p.frame.angles
		r.world, isKnown = p.turned(p.frame, given)
	}
	if p.Problems, o.rotations[name] = p.Problems[:mark], r; !isKnown {
		delete(o.rotations, name)
	}
}

// liftOrMove gets the call ready for the present frame. It reports false after an error.
func (p *placing) liftOrMove() (ok bool) {
	f, space := p.frame, p.space
	if !p.tool.IsEdit() || space.Points != nil {
		p.lower()
	}
	switch {
	case f == nil || !f.moves:
		return true
	case space.UsesOrigin:
		p.ReportFailure(p.Refuse(nil, "work about the origin of a frame"))
		return false
	case space.UsesAxes && f.turns:
		return p.lift()
	case space.Directions == nil || !p.tool.IsEdit():
		return p.move()
	}
	// While the object is lifted, a direction is right as it is.
	own, isLifted := slices.Clone(p.arguments), p.Simplify(p.Truth(p.objects.lifted.value))
	ok = p.move()
	for i, entry := range own {
		p.arguments[i].Item = p.Choose(isLifted, entry.Item, p.arguments[i].Item)
	}
	return ok
}

func (p *placing) lift() (ok bool) {
	name, angles := p.objects.active, p.frame.angles
	r, isKnown := p.objects.rotations[name]
	if frame, isFrameKnown := angles.known(); isKnown && r.frame != angles {
		var world geometry.Vec
		if world, isKnown = r.world.known(); isKnown && isFrameKnown {
			r.own = p.knownVector(geometry.NewPose(geometry.Vec{}, frame).TurnedBack(world))
		}
		isKnown = isKnown && isFrameKnown
	}
	if !isKnown {
		failure := p.Refuse(nil, "tell how the object that this edits is turned")
		p.Report(failure.Problem.Notef("create the object under a name, in the same frame"))
		return false
	}
	p.Fork(p.Simplify(p.Truth(p.objects.lifted.value)), nil, func() {
		p.objects.cause = &workflow.Step{Kind: workflow.KindCall, At: p.Stack.Locate(p.step.At), Syntax: p.step.Syntax, Params: p.step.Params, Policy: p.step.Policy}
		p.objects.causeFields = p.fields(p.objects.cause)
		p.sendRotation(p.objects.cause, name, r.own, p.objects.causeFields)
		p.store(p.objects.lifted, p.List(name, r.world[0], r.world[1], r.world[2]))
	})
	return true
}

// lower puts the lifted object back, on the paths on which there is one.
func (ev *Evaluator) lower() {
	var putBack func(lifted *term.Term)
	putBack = func(lifted *term.Term) {
		if lifted.Kind == term.Choice {
			ev.Fork(lifted.Operands[0], func() { putBack(lifted.Operands[1]) }, func() { putBack(lifted.Operands[2]) })
		} else if x := ev.Entries(lifted); lifted.IsList() {
			ev.sendRotation(ev.objects.cause, x[0].Item, vector{x[1].Item, x[2].Item, x[3].Item}, ev.objects.causeFields)
		}
	}
	if lifted := ev.objects.lifted; lifted.value != ev.False {
		putBack(ev.Simplify(lifted.value))
		ev.store(lifted, ev.False)
	}
}

func (ev *Evaluator) sendRotation(step *workflow.Step, name *term.Term, angles vector, fields []term.Entry) {
	ev.send(step, blender.TransformTool, []term.Entry{ev.Entry("name", name), ev.Entry("rotation", ev.List(angles[:]...))}, fields)
}
