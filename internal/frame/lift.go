package frame

import (
	"fmt"

	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/geometry"
	"wfc/internal/lang/flow"
	"wfc/internal/value"
)

// lift is an object that has been taken to the world's frame: it stands in the world as it does in the frame, so that an edit
// along the world's axes is one along the frame's. It is put back only before a call that is no such edit, or when the frame ends,
// so a run of edits costs two calls. The zero lift is that of no object.
type lift struct {
	object *blender.Object
	pose   geometry.Pose
	// until is the innermost frame that has made the lift necessary.
	until *flow.Frame
	// cause is the call that it was lifted for.
	cause flow.Call
	// location and rotation are where it belongs. Unless isMoved is set, it has only been turned, which is enough for most edits.
	location, rotation geometry.Vec
	isMoved            bool
}

// liftOrLower gets the active object ready for a call. isLifted says that the call's arguments are then right as they are.
func (c *placing) liftOrLower() (isLifted bool, diagnostic *diag.Diagnostic) {
	frame, space, lifted := c.frame, c.space, &c.lifted
	needsMove := frame != nil && space.UsesOrigin && frame.Moves
	needsLift := needsMove || frame != nil && space.UsesAxes && frame.Turns
	if lifted.object != nil && c.plan.tool.IsEdit() && c.model.ActiveObject() == lifted.object {
		hasPoints := space.Points != nil || space.UsesOrigin
		if !hasPoints && !space.UsesAxes && space.Directions == nil {
			return false, nil
		}
		if frame != nil && frame.Pose.Angles == lifted.pose.Angles && (!hasPoints || lifted.isMoved && frame.Pose.Origin == lifted.pose.Origin) {
			return true, nil
		}
	}
	c.lower()
	if !needsLift {
		return false, nil
	}
	return true, c.lift(needsMove)
}

func (c *placing) lift(isMoved bool) *diag.Diagnostic {
	o := c.model.ActiveObject()
	if !c.plan.tool.IsEdit() {
		o = c.model.Object(c.argument("name").AsString())
	}
	if diagnostic := c.checkLift(o, isMoved); diagnostic != nil {
		return diagnostic
	}
	pose, until := c.frame.Pose, c.frame
	for until.Step.Frame.Rotate == nil && (!isMoved || until.Step.Frame.At == nil) {
		until = until.Outer
	}
	c.lifted = lift{object: o, pose: pose, until: until, cause: *c.call, location: o.Location, rotation: o.Rotation, isMoved: isMoved}
	c.sendLifted(pose.PointBack(o.Location), pose.TurnedBack(o.Rotation))
	return nil
}

// checkLift returns the error for an object that could not be put back.
func (c *placing) checkLift(o *blender.Object, isMoved bool) *diag.Diagnostic {
	const advice = "give it a location and a rotation with modeling_transform_object first, or make this call outside the frame"
	refuse := func(format string, args ...any) *diag.Diagnostic {
		return c.errorf(diag.CannotPlace, "", "%s cannot be placed in this frame: %s", c.toolName, fmt.Sprintf(format, args...))
	}
	switch {
	case c.model.HasMissedCall():
		return diag.AlreadyReported()
	case o == nil || o.Name == "":
		return refuse("it is not known which object it works on").Notef("create that in the workflow, or name it with scene_set_active_object")
	}
	switch knowsLocation, knowsRotation := o.KnownPlacement(); {
	case !knowsRotation:
		return refuse("it is not known how %q is turned", o.Name).Notef(advice)
	case isMoved && !knowsLocation:
		return refuse("it is not known where the origin of %q is", o.Name).Notef(advice)
	}
	return nil
}

// lower puts the lifted object back, if there is one.
func (p *Placer) lower() {
	if p.lifted.object != nil {
		p.sendLifted(p.lifted.location, p.lifted.rotation)
		p.lifted = lift{}
	}
}

func (p *Placer) sendLifted(location, rotation geometry.Vec) {
	arguments := new(value.MapBuilder).Add("name", value.String(p.lifted.object.Name))
	if p.lifted.isMoved {
		arguments.Add("location", flow.ListOf(location))
	}
	p.addCall(&p.lifted.cause, value.Value{}, blender.TransformTool, arguments.Add("rotation", flow.ListOf(rotation)))
}
