package blender

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/geometry"
	"wfc/internal/value"
)

// This file follows the server's macros, which are made of its other tools.

// inner follows a call that a macro makes.
func (c *call) inner(follow func(*call), params *value.MapBuilder) *call {
	in := &call{Model: c.Model, tool: c.tool, name: c.name, params: params.Map(), site: wholeCall{c.site}}
	follow(in)
	return in
}

// wholeCall is the site of a macro for the calls that it makes, whose arguments are not written anywhere.
type wholeCall struct{ diag.CallSite }

func (s wholeCall) ArgumentAt(diag.Argument) diag.Range { return s.At() }

func named(o *Object) *value.MapBuilder {
	return new(value.MapBuilder).Add("name", value.String(o.Name))
}

func (c *call) addInnerModifier(o *Object, kind string, properties *value.MapBuilder) {
	c.inner((*call).addModifier, named(o).Add("modifier_type", value.String(kind)).Add("properties", properties.Map()))
}

func (c *call) applyLastModifier(o *Object) {
	c.inner((*call).applyModifier, named(o).Add("modifier_name", value.String(o.modifiers[len(o.modifiers)-1].name)))
}

// word returns an argument that is one of some words in any case, of which the first is its default.
func (c *call) word(name string, words ...string) string {
	if !c.has(name) {
		return words[0]
	}
	return c.choice(name, words)
}

func (c *call) positive(name string, absent float64) float64 {
	number := c.number(name, absent)
	if number <= 0 {
		c.refuse(c.failing(diag.Argument{Name: name}, "%s needs a %s above 0", c.name, name))
	}
	return number
}

func (c *call) bevelProperties(width, segments float64) *value.MapBuilder {
	return new(value.MapBuilder).Add("width", value.Float(c.positive("bevel_width", width))).
		Add("segments", value.Int(int64(min(c.positive("bevel_segments", segments), 1000))))
}

// finishForm adds the modifiers of a preset, and applies none.
func (c *call) finishForm() {
	o := c.object("target_object", Use)
	smooth := func() {
		c.addInnerModifier(o, "SUBSURF", new(value.MapBuilder).Add("levels", value.Int(int64(min(c.positive("subsurf_levels", 2), 11)))))
	}
	switch c.word("preset", "ROUNDED_HOUSING", "PANEL_FINISH", "SHELL_THICKEN", "SMOOTH_SUBDIVISION") {
	case "ROUNDED_HOUSING":
		c.addInnerModifier(o, "BEVEL", c.bevelProperties(0.03, 3))
		smooth()
	case "PANEL_FINISH":
		c.addInnerModifier(o, "BEVEL", c.bevelProperties(0.01, 2))
	case "SHELL_THICKEN":
		c.addInnerModifier(o, "SOLIDIFY", new(value.MapBuilder).Add("thickness", value.Float(c.positive("thickness", 0.03))).
			Add("offset", value.Float(c.number("solidify_offset", 0))))
	case "SMOOTH_SUBDIVISION":
		smooth()
	}
}

// cutoutRecess makes a box on one side of an object's bounds, and cuts with it.
func (c *call) cutoutRecess() {
	o := c.object("target_object", Use)
	center, size := c.recessIn(o)
	stem := cmp.Or(c.text("cutter_name"), o.Name+"_macro_cutout_helper")
	name := stem
	for i := 1; c.objects.has(name); i++ {
		name = stem + "_" + strconv.Itoa(i)
	}
	c.needObjectMode()
	c.setMode(objectMode)
	cutter := c.inner((*call).createPrimitive, new(value.MapBuilder).Add("primitive_type", value.String("CUBE")).Add("name", value.String(name))).named
	cutter.Location, cutter.Scale, cutter.lacksLocation = center, size.Mul(0.5), !c.buildsMeshes()
	if c.changed(cutter); c.has("bevel_width") {
		c.addInnerModifier(cutter, "BEVEL", c.bevelProperties(0, 2).Add("limit_method", value.String("NONE")))
		c.applyLastModifier(cutter)
	}
	if o.kind == meshObject {
		c.addInnerModifier(o, "BOOLEAN", new(value.MapBuilder).Add("object", value.String(cutter.Name)))
		c.applyLastModifier(o)
	} else {
		c.refuse(c.failing(diag.Argument{Name: "target_object"}, "%q is %s, which cannot be cut", o.Name, o.kind))
	}
	switch c.word("cleanup", "DELETE", "HIDE", "KEEP") {
	case "HIDE":
		cutter.IsHidden, c.named = true, cutter
	case "KEEP":
		c.named = cutter
	default:
		c.remove(cutter, "deleted")
	}
}

// recessIn returns the box of the cutter. That of a recess is flush with the object's bounds, and that of a hole stands out by 1 mm.
func (c *call) recessIn(o *Object) (center, size geometry.Vec) {
	faces := []string{"FRONT", "BACK", "LEFT", "RIGHT", "BOTTOM", "TOP"}
	face := max(slices.Index(faces, c.word("face", faces...)), 0)
	along := [3][3]int{{1, 0, 2}, {0, 1, 2}, {2, 0, 1}}[face/2] // the axes of its depth, width and height
	for i, name := range []string{"depth", "width", "height"} {
		size[along[i]] = c.positive(name, 0)
	}
	isThrough := c.word("mode", "RECESS", "CUT_THROUGH") == "CUT_THROUGH"
	offset, _ := c.vector("offset", geometry.Vec{})
	if !c.buildsMeshes() || o.isAssumed {
		return center, size
	}
	bounds, axis := c.serversBounds(o), along[0]
	center = bounds.Center()
	switch room := bounds.Size()[axis]; {
	case isThrough:
		size[axis] = room + 0.002
	case size[axis] < room:
		center[axis] += (room - size[axis]) * (float64(face%2) - 0.5)
	case c.isSure(o):
		c.refuse(c.failing(diag.Argument{Name: "depth"}, "a recess must be less deep than %q, which measures %s m", o.Name, FormatLength(room)))
	}
	return center.Add(offset), size
}

// serversBounds returns the box that the server takes for an object: the one around its own turned box, to a tenth of a millimetre.
func (c *call) serversBounds(o *Object) geometry.Box {
	evaluated := c.evaluate(o)
	own := c.meshOf(evaluated).Bounds()
	if own.IsEmpty() {
		return geometry.BoxOf(o.Location)
	}
	o.base.doubt = o.base.doubt.and(evaluated.doubt)
	box := geometry.Cuboid(own).Transformed(o.Matrix()).Bounds()
	for axis := range 3 {
		box.Min[axis], box.Max[axis] = math.Round(box.Min[axis]*1e4)/1e4, math.Round(box.Max[axis]*1e4)/1e4
	}
	return box
}

// moveByMacro follows a macro that moves, turns or scales objects by rules of its own. It leaves alone those that it only refers to.
func (c *call) moveByMacro() {
	cause := c.notModelled()
	for _, mention := range c.tool.mentions(c.params) {
		o, name := c.find(mention), mention.Argument.Name
		isScaled := name == "reference_object" && strings.EqualFold(c.params.Field("scale_target").AsString(), "reference")
		if isScaled || name != "reference_object" && name != "surface_object" && name != "support_object" && mention.Argument.Item != 1 {
			o.lacksLocation, o.lacksRotation = true, o.lacksRotation || name == "segment_objects"
			c.doubtObject(o, cause)
		}
	}
}
