package blender

import (
	"cmp"
	"path"
	"strings"
	"unicode/utf8"

	"wfc/internal/blender/editmesh"
	"wfc/internal/geometry"
	"wfc/internal/geometry/solid"
	"wfc/internal/value"
)

// This file follows the tools whose effect on meshes the model does not know. It keeps
// up with their objects and modes, and marks what they may have changed as inexact.

// changeNothing follows a tool that never changes geometry.
func (c *call) changeNothing() { c.mentioned() }

// doubtNamed marks the active object, and each that some argument names.
func (c *call) doubtNamed() {
	suspects := c.mentioned()
	for _, argument := range c.params.Items() {
		names := argument.Items()
		if argument.Kind() == value.KindString {
			names = []value.Value{argument}
		}
		for _, name := range names {
			suspects = append(suspects, c.objects.byName[name.AsString()])
		}
	}
	cause, isDone := c.notModelled(), map[*Object]bool{nil: true}
	for _, o := range append(suspects, c.active) {
		if !isDone[o] && o.HasShape() {
			isDone[o], o.hasUnknownPast, o.isFlat = true, o.hasUnknownPast || !strings.HasPrefix(c.name, "mesh_"), false
			c.doubtObject(o, cause)
		}
	}
}

// followUnknown follows a tool that has no row. It may also have set the mode, and made an object of the name that it is given.
func (c *call) followUnknown() {
	c.doubtNamed()
	c.lostTrack = c.notModelled()
	if name := c.params.Field("name").AsString(); name != "" && !c.objects.has(name) {
		c.perhapsCreated[name] = c.lostTrack
	}
}

// doubtMentioned follows a tool that reshapes the objects which it names, and leaves the active one alone.
func (c *call) doubtMentioned() {
	for _, o := range c.mentioned() {
		c.doubtObject(o, c.notModelled())
	}
}

// namedOrActive makes the object under object_name the active one, if the call gives one, and returns the active one.
func (c *call) namedOrActive() *Object {
	if c.text("object_name") != "" {
		c.focus()
	}
	return c.needActive()
}

// visitNamed follows a tool that works on vertex groups.
func (c *call) visitNamed() { c.namedOrActive() }

func (c *call) reshapeNamed() { c.doubtObject(c.namedOrActive(), c.notModelled()) }

func (c *call) enterSculptMode() {
	c.namedOrActive()
	c.setMode("SCULPT")
}

func (c *call) sculpt() {
	c.reshapeNamed()
	c.setMode("SCULPT")
}

// captureStage follows the tools that take pictures of a target, which is left active.
func (c *call) captureStage() {
	if len(c.mentioned()) > 0 {
		c.lostTrack = c.notModelled()
	}
}

func (c *call) workOnArmature() { c.activate(c.object("armature_name", Use)) }

func (c *call) bindToArmature() {
	c.bind(c.object("mesh_name", Use))
	c.workOnArmature()
}

func (c *call) bindToLattice() {
	c.object("lattice_name", Use)
	c.bind(c.object("object_name", Use))
}

func (c *call) bind(o *Object) {
	o.hasUnknownPast = true
	c.doubtObject(o, c.doubt("it is bound to a rig, which may move or bend it"))
}

// weighEdges follows a tool that marks edges for a modifier, and changes no shape itself.
func (c *call) weighEdges() {
	defer c.restoreMode(c.mode, c.modeSetAt)
	c.edit()
}

func (c *call) creaseEdges() {
	c.weighEdges()
	c.active.base.hasCreases = true
	c.changed(c.active)
}

// turnFacesOut changes nothing on a mesh whose faces all look outwards already.
func (c *call) turnFacesOut() {
	defer c.restoreMode(c.mode, c.modeSetAt)
	if o, isBuilt := c.edit(); isBuilt {
		if mesh := c.meshOf(&o.base).Mesh; c.flag("inside", false) || !mesh.IsOriented() || solid.HasInwardShell(mesh, c.budget) {
			c.doubtObject(o, c.notModelled())
		}
	}
}

// separateNamed follows the tools that make objects of the pieces of one, which stays active.
func (c *call) separateNamed() {
	named := c.mentioned()
	c.doubtMentioned()
	if c.addUnseen(); named != nil && c.name == "modeling_separate_object" { // the other may delete it
		c.activate(named[0])
	}
}

// editAndStay follows a mesh tool that leaves Blender in edit mode.
func (c *call) editAndStay() {
	c.edit()
	c.doubtNamed()
}

// editAndReturn follows a mesh tool that goes back to the mode which it found.
func (c *call) editAndReturn() {
	defer c.restoreMode(c.mode, c.modeSetAt)
	c.editAndStay()
}

// unwrap follows the UV tools, which stay in edit mode on their object, and change how it is selected.
func (c *call) unwrap() {
	if named := c.mentioned(); named != nil {
		c.activateBeside(named[0])
	}
	c.selectUnmodelled("of "+c.name, true)
}

// bake follows the baking tools, which make their object the active one.
func (c *call) bake() {
	c.mentioned()
	if o := c.objects.byName[c.params.Field("object_name").AsString()]; o != nil {
		c.activate(o)
	}
}

// addUnseen follows a tool that adds objects whose names it does not give.
func (c *call) addUnseen() {
	c.mentioned()
	c.setMode(objectMode)
	c.unknownObjectsCause, c.active = c.unknownObjectsCause.and(c.notModelled()), c.standIn("")
}

func (c *call) separate() {
	c.doubtNamed()
	c.addUnseen()
}

// goBack follows a tool that returns the scene to some other state.
func (c *call) goBack() {
	if action := c.params.Field("action"); !action.IsNull() && action.AsString() != "restore" {
		return
	}
	c.addUnseen()
	cause := c.notModelled()
	for _, o := range c.Objects() {
		c.doubtObject(o, cause)
	}
}

// createHelper follows scene_create, whose object does not become the active one.
func (c *call) createHelper() {
	kind, name := emptyObject, "Empty"
	switch action, _ := c.requiredText("action"); action {
	case "light":
		kind, name = lightObject, "Light"
	case "camera":
		kind, name = cameraObject, "Camera"
	}
	o := c.create("name", name, kind)
	o.Location, _ = c.vector("location", o.Location)
	if angles := c.angles("rotation", o.Rotation); kind == cameraObject { // the server passes it on for no other
		o.Rotation = angles
	}
}

// createOther adds an object whose shape is unknown.
func (c *call) createOther(defaultName string, kind objectKind) *Object {
	c.mentioned()
	o := c.create("name", defaultName, kind)
	o.Location, _ = c.vector("location", o.Location)
	if o.HasShape() {
		o.base.doubt = c.notModelled()
	}
	c.activate(o)
	return o
}

func (c *call) createArmature() { c.createOther("Armature", rigObject) }
func (c *call) createLattice()  { c.createOther("Lattice", rigObject) }
func (c *call) createSkeleton() { c.createOther("Skeleton", meshObject).hasUnknownPast = true }

// createImagePlane names the plane after the image by default: "logo" for /art/logo.png.
func (c *call) createImagePlane() {
	file := path.Base(strings.ReplaceAll(c.text("filepath"), `\`, "/"))
	c.createOther(cmp.Or(strings.TrimSuffix(file, path.Ext(file)), "Plane"), meshObject).hasUnknownPast = true
}

func (c *call) createMetaball() {
	o, diameter := c.createOther("Metaball", curveObject), 2*c.number("radius", 1)
	c.guessBox(o, geometry.Vec{diameter, diameter, diameter}, o.base.doubt)
}

// createText guesses a box from the letters of Blender's own font, which are about 0.5 by 0.68 of the size.
func (c *call) createText() {
	o, size := c.createOther("Text", curveObject), c.number("size", 1)
	if !c.buildsMeshes() {
		return
	}
	lines, longest := 0, 1
	for line := range strings.Lines(c.text("text")) {
		lines, longest = lines+1, max(longest, utf8.RuneCountInString(strings.TrimSuffix(line, "\n")))
	}
	depth := c.number("extrude", 0) + c.number("bevel_depth", 0)
	box := geometry.BoxOf(geometry.Vec{0, -size * float64(max(lines-1, 0)), -depth},
		geometry.Vec{0.5 * size * float64(longest), 0.68 * size, depth})
	var anchor geometry.Vec
	switch c.text("align_x") {
	case "CENTER":
		anchor[0] = box.Center()[0]
	case "RIGHT":
		anchor[0] = box.Max[0]
	}
	switch c.text("align_y") {
	case "CENTER":
		anchor[1] = box.Center()[1]
	case "TOP":
		anchor[1] = box.Max[1]
	case "BOTTOM", "BOTTOM_BASELINE":
		anchor[1] = box.Min[1]
	}
	c.reshape(o, editmesh.New(geometry.Cuboid(box).Transformed(geometry.Translation(anchor.Mul(-1)))))
}

// convertToMesh follows the tools that make a mesh of an object, in its place or beside it.
func (c *call) convertToMesh() {
	named := c.mentioned()
	if named == nil || named[0].kind != curveObject {
		return
	}
	o := named[0]
	switch {
	case c.name == "metaball_to_mesh":
		o = c.duplicate(named[0], "")
		c.remove(named[0], "turned into the mesh "+o.Name)
	case c.flag("keep_original", false):
		o = c.duplicate(named[0], "_mesh")
	}
	o.kind = meshObject
	c.doubtObject(o, c.notModelled())
	c.activate(o)
}
