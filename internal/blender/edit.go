package blender

import (
	"slices"
	"strings"

	"wfc/internal/blender/editmesh"
	"wfc/internal/diag"
	"wfc/internal/geometry"
	"wfc/internal/unit"
)

// This file follows the tools that work on the selection of the active mesh.

// edit enters edit mode, and returns the active object. isBuilt says whether there is a mesh to work on.
func (c *call) edit() (o *Object, isBuilt bool) {
	o = c.needActive()
	if o.kind != meshObject {
		c.refuseKind(o)
		return c.standIn(""), false
	}
	c.needVisible(o, editMode)
	c.setMode(editMode)
	if c.doubtAlsoSelected(); o.IsHidden {
		c.doubtObject(o, c.doubt("editing an object that was hidden in edit mode is not modelled"))
	}
	return o, c.buildsMeshes() && !o.isAssumed
}

// restoreMode is deferred by the tools that go back to the mode which they found.
func (c *call) restoreMode(mode string, setAt diag.CallSite) {
	c.setMode(mode)
	c.modeSetAt = setAt
}

func (c *call) selectAll(o *Object, isSelected bool) {
	o.base.mesh = c.meshOf(&o.base).WithAll(isSelected)
	o.base.selectionDoubt = nil
}

func (c *call) selectByAction() {
	action, _ := c.requiredText("action")
	if action != "all" && action != "none" {
		c.selectUnmodelled(action, false)
	} else if o, isBuilt := c.edit(); isBuilt {
		c.selectAll(o, action == "all")
	}
}

func (c *call) selectUnmodelled(action string, staysInEditMode bool) {
	if !staysInEditMode {
		defer c.restoreMode(c.mode, c.modeSetAt)
	}
	o, _ := c.edit()
	o.base.selectionDoubt = o.base.selectionDoubt.and(c.doubt("the selection " + action + " is not modelled"))
}

var (
	axes     = []string{"X", "Y", "Z"}
	elements = []string{editmesh.Vertex: "VERT", editmesh.Edge: "EDGE", editmesh.Face: "FACE"}
)

func (c *call) selectTargeted() {
	if action, _ := c.requiredText("action"); action != "by_location" {
		c.selectUnmodelled(action, action == "by_index")
		return
	}
	defer c.restoreMode(c.mode, c.modeSetAt)
	o, isBuilt := c.edit()
	for _, name := range []string{"axis", "min_coord", "max_coord"} {
		if !c.has(name) {
			c.refuse(c.failing(diag.Argument{Name: "action"}, "by_location needs the argument %q", name))
			return
		}
	}
	slab, element := editmesh.Slab{Axis: c.oneOf("axis", axes), Low: c.number("min_coord", 0), High: c.number("max_coord", 0)}, 0
	if c.has("element_type") {
		element = c.oneOf("element_type", elements)
	}
	if mode := c.text("selection_mode"); mode != "" && mode != "SET" {
		c.ignore(diag.Argument{Name: "selection_mode"}, "by_location always replaces the selection")
	}
	if !isBuilt {
		return
	}
	mesh, isSure := c.meshOf(&o.base).SelectedWithin(slab, editmesh.Element(element))
	o.base.mesh, o.base.selectionDoubt = mesh, nil
	switch {
	case !isSure:
		o.base.selectionDoubt = c.doubt(dividedFaces)
	case o.base.rough != nil || mesh.IsBorderline(slab, editmesh.Element(element), o.base.blurs.within(geometry.Identity())):
		o.base.selectionDoubt = c.doubt("what is selected depends on the exact faces of a bevel or a subdivision")
	}
}

const dividedFaces = "the result depends on how Blender has divided the faces of a boolean"

// oneOf returns the position of an argument among the words that its schema lists, or 0.
func (c *call) oneOf(name string, words []string) int {
	position := slices.Index(words, c.params.Field(name).AsString())
	if position < 0 {
		c.malformed(name, "one of "+strings.Join(words, ", "))
	}
	return max(position, 0)
}

// selection returns the mesh whose selection a call is to change. If the model
// does not know what is selected, the object becomes inexact and keeps its shape.
func (c *call) selection(o *Object) (mesh editmesh.Mesh, isKnown bool) {
	mesh = c.meshOf(&o.base)
	if cause := o.base.selectionDoubt.and(o.base.doubt); cause.IsUnknown() {
		// What the call does to the real mesh is unknown, so it belongs to the trail.
		c.doubtObject(o, cause.and(c.notModelled()))
	}
	return mesh, o.base.selectionDoubt == nil
}

// isSure reports whether something may be concluded from an object's mesh.
func (c *call) isSure(o *Object) bool { return o.base.doubt == nil && c.knowsState() }

func (c *call) transformSelected() {
	defer c.restoreMode(c.mode, c.modeSetAt)
	o, isBuilt := c.edit()
	offset, _ := c.vector("translate", geometry.Vec{})
	angles := c.angles("rotate", geometry.Vec{})
	factors, isScaled := c.vector("scale", geometry.Vec{1, 1, 1})
	o.isFlat = false
	if !isBuilt {
		return
	}
	mesh, isKnown := c.selection(o)
	points := mesh.SelectedPoints()
	if points == nil && c.isSure(o) {
		c.refuse(c.explainSelection(c.failing(diag.Argument{}, "%s fails, because nothing of %q is selected", c.name, o.Name), mesh))
	}
	if points == nil || !isKnown {
		return
	}
	if pivot := c.text("pivot"); angles != (geometry.Vec{}) || isScaled && pivot != "" && pivot != "BOUNDING_BOX_CENTER" {
		c.doubtObject(o, c.doubt("what rotate and pivot do to a selection differs between versions of Blender"))
	}
	c.move(o, mesh, selectionTransform(geometry.Mesh{Vertices: points}, o.Matrix(), offset, angles, factors))
}

// selectionTransform returns in world space a move, three turns and a scaling. Each is about the middle of the points' bounds at the time.
func selectionTransform(points geometry.Mesh, toWorld geometry.Matrix, offset, angles, factors geometry.Vec) geometry.Matrix {
	whole := geometry.Translation(offset)
	for _, step := range []geometry.Matrix{
		geometry.Rotation(geometry.Vec{0: -angles[0]}), geometry.Rotation(geometry.Vec{1: -angles[1]}),
		geometry.Rotation(geometry.Vec{2: -angles[2]}), geometry.Scaling(factors),
	} {
		if step != geometry.Translation(geometry.Vec{}) {
			bounds := points.Transformed(whole.Mul4(toWorld)).Bounds()
			whole = geometry.About(bounds.Center(), step).Mul4(whole)
		}
	}
	return whole
}

// move gives an object a mesh whose selection is transformed in world space.
func (c *call) move(o *Object, mesh editmesh.Mesh, inWorld geometry.Matrix) {
	by := c.toLocal(o).Mul4(inWorld).Mul4(o.Matrix())
	moved, isSure := mesh.Moved(by)
	if all := o.base.blurs; mesh.IsAllSelected() {
		o.base.blurs = all.transformed(by)
	} else if by.Mat3() != geometry.Identity().Mat3() {
		o.base.blurs = slices.Concat(all, all.times(2).transformed(by)) // the pivot may be off too
	}
	c.reshape(o, moved)
	if !isSure {
		c.doubtObject(o, c.doubt(dividedFaces))
	}
}

func (c *call) extrude() {
	o, isBuilt := c.edit()
	offset, _ := c.vector("move", geometry.Vec{})
	o.isFlat = false
	if !isBuilt {
		return
	}
	if mesh, isKnown := c.facesToWorkOn(o); isKnown && mesh.SelectedPoints() == nil {
		c.noteIdle(o, mesh, "nothing")
	} else if isKnown {
		c.move(o, mesh.Extruded(), geometry.Translation(offset))
	}
}

func (c *call) inset() {
	o, isBuilt := c.edit()
	thickness, depth := c.number("thickness", 0), c.number("depth", 0)
	o.isFlat = false
	if !isBuilt {
		return
	}
	if mesh, isKnown := c.facesToWorkOn(o); isKnown && !mesh.HasSelectedFaces() {
		c.noteIdle(o, mesh, "no face")
		c.selectAll(o, false) // an inset selects its inner faces, and there are none
	} else if isKnown {
		inset, isSure := mesh.Inset(max(thickness, 0), depth)
		c.reshape(o, inset)
		o.base.needNormals(c.site)
		if !isSure {
			c.doubtObject(o, c.doubt("an inset is not modelled where more than two faces meet at an edge or two are folded flat, or beside a face without an area"))
		}
	}
}

// facesToWorkOn is selection for a call to which it matters which faces the selected vertices make.
func (c *call) facesToWorkOn(o *Object) (mesh editmesh.Mesh, isKnown bool) {
	mesh, isKnown = c.selection(o)
	o.base.needFaces(c.site)
	if isKnown && mesh.SplitsArbitraryFace() {
		c.doubtObject(o, c.doubt(dividedFaces))
	}
	return mesh, isKnown
}

func (c *call) noteIdle(o *Object, mesh editmesh.Mesh, what string) {
	if c.isSure(o) {
		c.surprise(c.explainSelection(c.warning(diag.NoEffect, diag.Argument{}, "%s does nothing, because %s of %q is selected", c.name,
			what, o.Name), mesh))
	}
}

// explainSelection tells of the usual cause of an empty selection, which is to give by_location the coordinates of the world.
func (c *call) explainSelection(d *diag.Diagnostic, mesh editmesh.Mesh) *diag.Diagnostic {
	if mesh.SelectedPoints() != nil {
		return d.Notef("some vertices or edges are; element_type: FACE selects faces")
	}
	if box := mesh.Bounds(); !box.IsEmpty() {
		d.Notef("by_location tests the mesh before its object is scaled, turned or moved; there it reaches from %s to %s",
			FormatPoint(box.Min, unit.Metre), FormatPoint(box.Max, unit.Metre))
	}
	return d
}

// mergeByDistance is modelled where the vertices that it welds lie on each other, as after scaling a ring to nothing.
func (c *call) mergeByDistance() {
	o, isBuilt := c.edit()
	distance := c.number("distance", 0.001)
	if !isBuilt {
		return
	}
	if mesh, isKnown := c.selection(o); isKnown {
		welded, isSure := mesh.Welded(distance)
		c.reshape(o, welded)
		o.base.needFaces(c.site)
		if !isSure {
			c.doubtObject(o, c.doubt("merging is modelled only for the vertices of an edge that has no length"))
		}
	}
}
