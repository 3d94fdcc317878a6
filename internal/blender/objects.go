package blender

import (
	"cmp"
	"slices"

	"wfc/internal/blender/editmesh"
	"wfc/internal/diag"
	"wfc/internal/geometry"
	"wfc/internal/value"
)

// This file follows the tools that work on whole objects.

func (c *call) transformObject() {
	o := c.object("name", Use)
	var isMoved, isScaled bool
	o.Location, isMoved = c.vector("location", o.Location)
	o.Rotation = c.angles("rotation", o.Rotation)
	o.lacksLocation, o.lacksRotation = o.lacksLocation && !isMoved, o.lacksRotation && !c.params.Field("rotation").Truth()
	o.Scale, isScaled = c.vector("scale", o.Scale)
	if isScaled {
		for axis, scale := range o.Scale {
			if !o.isFlat || axis != 2 {
				c.Sizes = append(c.Sizes, Size{Argument: diag.Argument{Name: "scale", Item: axis + 1}, Value: scale})
			}
		}
	}
	c.changed(o)
}

func (c *call) renameObject() {
	o := c.object("old_name", Rename)
	if _, ok := c.requiredText("new_name"); ok {
		c.rename(o, "new_name")
	}
}

func (c *call) deleteObject() { c.remove(c.object("name", Delete), "deleted") }

func (c *call) setActiveObject() { c.activate(c.object("name", Use)) }

func (c *call) duplicateObject() {
	original := c.object("name", Copy)
	offset, _ := c.vector("translation", geometry.Vec{})
	if c.skipsHidden(original) {
		return
	}
	twin := c.duplicate(original, "")
	twin.Location = twin.Location.Add(offset)
}

// skipsHidden follows a call that makes its object the active one, and then does nothing if that is hidden. It reports whether it is.
func (c *call) skipsHidden(o *Object) bool {
	if o.IsHidden {
		c.activate(o)
		c.surprise(c.warning(diag.NoEffect, diag.Argument{}, "%s does nothing, because %q is hidden", c.name, o.Name))
	}
	return o.IsHidden
}

// duplicate returns a copy, which is then the active object. Its name is the original's with a suffix, or else with a number.
func (c *call) duplicate(original *Object, suffix string) *Object {
	wanted := original.Name + suffix
	if original.isAssumed && suffix == "" {
		stem, _ := SplitNumber(wanted)
		wanted = stem + ".001"
	}
	twin := c.add(wanted, original.kind, c.site)
	c.named = twin
	c.noteName(twin, nil, "")
	twin.Placement, twin.slots, twin.hasUnknownPast, twin.isFlat = original.Placement, slices.Clone(original.slots), !original.isKnown(), original.isFlat
	twin.base, twin.lacksLocation, twin.lacksRotation = original.base.copy(), original.lacksLocation, original.lacksRotation
	if original.isAssumed {
		twin.base.doubt = c.doubt("it is a copy of an object that was in the scene at the start")
	}
	for _, m := range original.modifiers {
		same := *m
		twin.addModifier(&same)
	}
	c.changed(twin)
	c.activate(twin)
	return twin
}

func (c *call) joinObjects() {
	const argument = "object_names"
	list := c.params.Field(argument)
	if list.Kind() != value.KindList || slices.ContainsFunc(list.Items(), func(v value.Value) bool {
		return v.Kind() != value.KindString
	}) {
		c.malformed(argument, "a list of names")
		return
	}
	if list.Len() == 0 {
		c.refuse(c.failing(diag.Argument{Name: argument}, "there is nothing to join"))
		return
	}
	parts := make([]*Object, list.Len())
	for i, name := range list.Items() {
		parts[i] = c.find(Mention{Action: Join, Object: name.AsString(), Argument: diag.Argument{Name: argument, Item: i + 1}})
	}
	last := parts[len(parts)-1]
	c.needObjectMode()
	c.activate(last)
	if last.kind > rigObject {
		c.refuse(c.failing(diag.Argument{Name: argument, Item: len(parts)},
			"nothing can be joined into %q, which is %s", last.Name, last.kind))
		return
	}
	if c.skipsHidden(last) {
		return
	}
	// Blender takes them in the order of the scene, which decides the order of the materials.
	slices.SortStableFunc(parts, func(a, b *Object) int { return cmp.Compare(a.number, b.number) })
	for _, part := range parts {
		if part != last && !part.isGone && !part.IsHidden && (part.kind == last.kind || part.isAssumed) {
			c.absorb(last, part)
			c.remove(part, "joined into the last object of the list")
		}
	}
}

// absorb adds the mesh of one object to another's, where it stands.
func (c *call) absorb(into, part *Object) {
	slots := make([]int32, max(len(part.slots), 1))
	for i, material := range part.slots {
		slots[i] = int32(into.slotOf(material))
	}
	into.isFlat, into.hasUnknownPast = false, into.hasUnknownPast || !part.isKnown()
	into.IsCutter = into.IsCutter && part.IsCutter
	if part.isAssumed {
		into.base.doubt = into.base.doubt.and(c.doubt("it takes in an object that was in the scene at the start"))
	}
	if c.buildsMeshes() {
		c.join(into, part, slots)
	}
}

var originTypes = []string{"ORIGIN_GEOMETRY", "GEOMETRY_ORIGIN", "ORIGIN_CURSOR", "ORIGIN_CENTER_OF_MASS", "ORIGIN_CENTER_OF_VOLUME"}

func (c *call) setOrigin() {
	o, kind := c.object("name", Use), c.choice("type", originTypes)
	c.needObjectMode()
	c.activate(o)
	if kind == "" || !o.HasShape() || c.skipsHidden(o) {
		return
	}
	defer func() {
		if kind != "GEOMETRY_ORIGIN" {
			o.lacksLocation = !c.buildsMeshes() || kind != "ORIGIN_CURSOR" && (o.lacksLocation || o.base.doubt != nil)
		}
	}()
	if !c.buildsMeshes() {
		return
	}
	mesh := c.meshOf(&o.base)
	center := c.centerOf(o, mesh, kind)
	if matrix := o.Matrix(); kind != "GEOMETRY_ORIGIN" {
		o.Location = geometry.Apply(&matrix, center)
	}
	if kind != "ORIGIN_CURSOR" { // the centre may be off too
		o.base.blurs = o.base.blurs.times(2)
		o.base.needFaces(c.site)
	}
	c.reshape(o, mesh.Transformed(geometry.Translation(center.Mul(-1))))
}

// centerOf returns the point of a mesh that is to be at its origin.
func (c *call) centerOf(o *Object, mesh editmesh.Mesh, kind string) geometry.Vec {
	switch kind {
	case "ORIGIN_CURSOR":
		toLocal := c.toLocal(o)
		return geometry.Apply(&toLocal, geometry.Vec{})
	case "ORIGIN_CENTER_OF_MASS", "ORIGIN_CENTER_OF_VOLUME":
		centerOf := mesh.CenterOfArea
		if kind == "ORIGIN_CENTER_OF_VOLUME" {
			centerOf = mesh.CenterOfVolume
		}
		center, isDefined := centerOf()
		if !isDefined {
			o.base.doubt = o.base.doubt.and(c.doubt("a mesh with bent faces, or without a volume, has no one centre"))
		}
		return center
	}
	if o.base.lacksVertices {
		o.base.doubt = o.base.doubt.and(c.doubt("the mean of the vertices depends on how Blender has divided the faces of a boolean"))
	}
	return geometry.Mean(mesh.Vertices)
}

func (c *call) cleanScene() {
	keepsLights, keepsCameras := c.flag("keep_lights", false), c.flag("keep_cameras", false)
	// The two older arguments count only in the absence of the newer, and then spare both kinds or neither.
	spares := c.flag("keep_lights_and_cameras", keepsLights || keepsCameras || !c.has("keep_lights") && !c.has("keep_cameras"))
	c.clear(func(o *Object) bool { return spares && (o.kind == lightObject || o.kind == cameraObject) })
}

func (c *call) clear(isSpared func(*Object) bool) {
	c.setMode(objectMode)
	for _, o := range c.Objects() {
		if !isSpared(o) {
			c.remove(o, "cleared away")
		}
	}
	for _, o := range c.assumed {
		if o.isGiven {
			c.release(o, "cleared away")
		}
	}
	clear(c.assumed)
	c.WasCleared = true
	if c.active == nil || c.active.isAssumed {
		c.active, c.lostActive = nil, c.site
	}
	c.unknownObjectsCause, c.lostTrack = nil, nil
	clear(c.perhapsCreated)
}

// newFile brings back the objects of Blender's default scene.
func (c *call) newFile() {
	c.clear(func(*Object) bool { return false })
	c.materials = names[*Material]{}
	cube := c.add("Cube", meshObject, c.site)
	cube.slots = []*Material{c.addMaterial("Material")}
	if c.buildsMeshes() {
		c.extend(cube, c.primitiveMesh("CUBE", 2, 1))
	}
	c.add("Light", lightObject, c.site).Location = geometry.Vec{4.0762, 1.0055, 5.9039}
	c.add("Camera", cameraObject, c.site).Location = geometry.Vec{7.3589, -6.9258, 4.9583}
	c.activate(cube)
}

func (c *call) hideObject() { c.setHidden(c.object("object_name", Use), c.flag("hide", true)) }

func (c *call) setHidden(o *Object, isHidden bool) {
	if o.IsHidden != isHidden {
		o.IsHidden = isHidden
		c.forgetMatches(o)
	}
}

// focus follows the tools that look at an object, and leave it active.
func (c *call) focus() { c.activateBeside(c.object("object_name", Use)) }

func (c *call) showAllObjects() {
	for _, o := range c.Objects() {
		c.setHidden(o, false)
	}
}

func (c *call) isolateObject() {
	for _, o := range c.Objects() {
		c.setHidden(o, true)
	}
	for _, o := range c.mentioned() {
		c.setHidden(o, false)
	}
}

// mentioned finds the objects that the arguments name by the table of tools.
func (c *call) mentioned() (objects []*Object) {
	for _, mention := range c.tool.mentions(c.params) {
		if mention.Action != Create {
			objects = append(objects, c.find(mention))
		}
	}
	return objects
}

// ignore notices an argument that Blender takes and does nothing with.
func (c *call) ignore(at diag.Argument, format string, args ...any) *diag.Diagnostic {
	d := c.warning(diag.IgnoredArgument, at, format, args...)
	c.surprise(d)
	return d
}
