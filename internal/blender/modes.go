package blender

import (
	"fmt"

	"wfc/internal/diag"
)

// setMode changes the mode of the active object.
func (c *call) setMode(mode string) {
	if mode == c.mode {
		return
	}
	if c.active != nil {
		c.active.base.mesh = c.active.base.mesh.Closed()
	}
	c.mode, c.modeSetAt = mode, c.site
}

// doubtAlsoSelected follows a tool that works in edit mode, which Blender enters with all the meshes that are selected.
func (c *call) doubtAlsoSelected() {
	for _, o := range c.alsoSelected {
		if o != c.active && !o.isGone && !o.IsHidden && o.kind == meshObject {
			cause := c.doubt(fmt.Sprintf("%q is still selected, so Blender edits it together with %q; scene_set_active_object selects only one",
				o.Name, c.active.Name))
			c.doubtObject(o, cause)
			c.doubtObject(c.active, cause)
		}
	}
	c.alsoSelected = nil
}

// activate makes an object the active one and the only one that is selected, in object mode.
func (c *call) activate(o *Object) {
	c.setMode(objectMode)
	c.active, c.alsoSelected, c.lostTrack = o, nil, nil
}

// activateBeside is activate for the tools that deselect nothing.
func (c *call) activateBeside(o *Object) {
	if o == c.active {
		return
	}
	selected := c.alsoSelected
	if c.active != nil {
		selected = append(selected, c.active)
	}
	c.activate(o)
	c.alsoSelected = selected
}

func (c *call) setModeOfActive() {
	mode := c.choice("mode", modes)
	if c.text("object_name") != "" {
		if o := c.object("object_name", Use); o != c.active {
			c.activate(o)
		}
	}
	if mode == "" {
		return
	}
	if mode != objectMode {
		if o := c.needActive(); !o.allows(mode) {
			c.refuseKind(o)
			return
		}
		c.needVisible(c.active, mode)
	}
	c.setMode(mode)
	if c.active != nil {
		c.lostTrack = nil
	}
}

func (o *Object) allows(mode string) bool {
	switch {
	case !o.isKnown():
		return true
	case mode == editMode:
		return o.kind <= rigObject
	case mode == "POSE":
		return o.kind == rigObject
	}
	return o.kind == meshObject
}

// needActive returns the active object, or a stand-in that then is.
func (c *call) needActive() *Object {
	if o := c.active; o != nil {
		if o.isAssumed && o.isGiven {
			c.notice(c.absence(Mention{Object: o.Name}))
		}
		return o
	}
	c.unknownObjectsCause = c.unknownObjectsCause.and(c.lostTrack) // the call can only work on an object that an unknown tool has made
	n := Notice{Kind: NeedsScene, Diagnostic: c.failing(diag.Argument{}, "%s needs an active object, and there is none", c.name)}
	if c.lostActive != nil {
		n.Kind = Refused
		n.Notef("none is active since %s; scene_set_active_object chooses one", c.lostActive.At().FileLine())
	} else {
		n.Notef("the scene starts empty, unless a context gives active_object and dimensions")
	}
	if c.knowsMode() {
		c.notice(n)
	}
	c.active = c.standIn("")
	return c.active
}

// needVisible notices a hidden object that is to change to some other mode than OBJECT.
func (c *call) needVisible(o *Object, mode string) {
	if o.IsHidden && c.mode != mode && c.knowsMode() {
		c.refuse(c.failing(diag.Argument{}, "%s fails, because the active object %q is hidden", c.name, o.Name))
	}
}

// refuseKind notices an active object that is of the wrong kind for the call.
func (c *call) refuseKind(o *Object) {
	if c.knowsMode() {
		c.refuse(c.failing(diag.Argument{}, "%s cannot do this to the active object %q, which is %s", c.name, o.Name, o.kind))
	}
}

func (c *call) needObjectMode() {
	if c.mode != objectMode && c.knowsMode() {
		c.refuse(c.explainMode(c.failing(diag.Argument{}, "%s fails in %s mode", c.name, c.mode)))
	}
}

func (c *call) explainMode(d *diag.Diagnostic) *diag.Diagnostic {
	return d.Notef("the mode is %s since %s; call scene_set_mode with mode OBJECT before this", c.mode, c.modeSetAt.At().FileLine())
}
