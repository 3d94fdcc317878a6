package blender

import (
	"math"

	"wfc/internal/blender/editmesh"
)

// This file follows the bevel, as a modifier and as an edit, and the subdivision surface.

const bevelTooWide = "a bevel that is this wide for its mesh is not modelled"

// bevel reads the properties of a BEVEL modifier.
func (m *modifier) bevel() editmesh.Bevel {
	b := editmesh.Bevel{
		Width: max(m.value("width").Float(), 0), Segments: int(min(max(m.value("segments").Float(), 1), 1000)),
		Angle: min(max(m.value("angle_limit").Float(), 0), math.Pi),
	}
	if m.value("limit_method").AsString() == "NONE" {
		b.Angle = -1
	}
	b.IsRough = b.Segments > 1 && m.value("profile").Float() != 0.5 || !m.flag("loop_slide")
	return b
}

// bevel rounds the edges of a body. The doubt is that for a bevel of which nothing can be said.
func (b *builder) bevel(result *body, how editmesh.Bevel, unknown *Doubt) {
	mesh := b.meshOf(result)
	// Another bevel's faces meet at small angles, which decide the edges that this one takes.
	how.IsRough = how.IsRough || result.blurs != nil || result.lacksVertices
	size, segments := float64(mesh.Size()), float64(how.Segments)
	if !b.budget.Spend(10*stepsForElement*mesh.Size()) || !how.IsRough && !b.hasRoom(size*segments*max(1, segments*3/4), unknown.CallSite) {
		return
	}
	if result.rough != nil { // its mesh may lack the very edges
		how.IsForSelection, how.Angle = false, -1
	}
	if result.hasHairlines {
		result.doubt = result.doubt.and(&Doubt{CallSite: unknown.CallSite, Reason: "a bevel is not modelled where the faces of a boolean were flush"})
	}
	bevelled, fit := mesh.Bevelled(how)
	if fit.Within > 0 && (how.IsForSelection && fit.IsRough || !how.IsForSelection && !mesh.IsAllSelected()) {
		result.selectionDoubt = result.selectionDoubt.and(&Doubt{CallSite: unknown.CallSite, Reason: "what is selected after this bevel is not modelled"})
	}
	b.refine(result, bevelled, fit, how.Width, unknown)
}

func (c *call) bevelSelection() {
	o, isBuilt := c.edit()
	how := editmesh.Bevel{Width: c.number("offset", 0.1), Segments: int(min(max(c.number("segments", 1), 1), 1000)), IsForSelection: true}
	how.IsRough = how.Segments > 1 && c.number("profile", 0.5) != 0.5
	o.isFlat = false
	if !isBuilt {
		return
	}
	mesh, isKnown := c.facesToWorkOn(o)
	switch affect := c.text("affect"); {
	case !isKnown:
	case mesh.SelectedPoints() == nil:
		c.noteIdle(o, mesh, "nothing")
	case affect != "" && affect != "EDGES":
		c.doubtObject(o, c.doubt("a bevel of vertices is not modelled"))
	default:
		c.bevel(&o.base, how, c.doubt(bevelTooWide))
		c.changed(o)
	}
}

func (b *builder) smooth(m *modifier, result *body) {
	levels := int(min(m.value("levels").Float(), 11))
	mesh := b.meshOf(result)
	if levels <= 0 || !b.hasRoom(1.5*float64(mesh.Size())*math.Pow(4, float64(levels)), m.site) {
		return
	}
	unknown := &Doubt{CallSite: m.site, Reason: "SUBSURF is modelled only on a closed mesh whose faces are known", Trail: m.trail}
	smoothed, fit := mesh.Smoothed(levels)
	if result.lacksVertices || result.hasCreases {
		fit.Within = math.Inf(1)
	}
	if !mesh.IsAllSelected() {
		result.selectionDoubt = result.selectionDoubt.and(&Doubt{CallSite: m.site, Reason: "what is selected after SUBSURF is not modelled"})
	}
	b.refine(result, smoothed, fit, 0, unknown)
}
