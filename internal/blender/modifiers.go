package blender

import (
	"slices"
	"strings"

	"wfc/internal/blender/editmesh"
	"wfc/internal/diag"
	"wfc/internal/geometry"
	"wfc/internal/value"
)

// modifier is one modifier of an object.
type modifier struct {
	name, kind string
	site       diag.CallSite
	properties map[string]value.Value // those that Blender has taken
	cutter     *Object
	trail      uint64 // of the call that added it: see Doubt
	doubt      *Doubt // set if its kind or a property is not modelled
	// noEffectReason is what was amiss with a boolean when it last ran, such as "removes nothing from", or "".
	noEffectReason string
	// isFlush says that the result was then unknown, since the cutter was flush with a face.
	isFlush bool
}

// modifierTypes are those of Blender 3.4 and 4.
var modifierTypes = []string{
	"ARRAY", "MIRROR", "SOLIDIFY", "BOOLEAN", "BEVEL", "SUBSURF", "ARMATURE", "BUILD", "CAST", "CLOTH", "COLLISION", "CORRECTIVE_SMOOTH",
	"CURVE", "DATA_TRANSFER", "DECIMATE", "DISPLACE", "DYNAMIC_PAINT", "EDGE_SPLIT", "EXPLODE", "FLUID", "HOOK", "LAPLACIANDEFORM",
	"LAPLACIANSMOOTH", "LATTICE", "MASK", "MESH_CACHE", "MESH_DEFORM", "MESH_SEQUENCE_CACHE", "MESH_TO_VOLUME", "MULTIRES", "NODES",
	"NORMAL_EDIT", "OCEAN", "PARTICLE_INSTANCE", "PARTICLE_SYSTEM", "REMESH", "SCREW", "SHRINKWRAP", "SIMPLE_DEFORM", "SKIN", "SMOOTH",
	"SOFT_BODY", "SURFACE", "SURFACE_DEFORM", "TRIANGULATE", "UV_PROJECT", "UV_WARP", "VERTEX_WEIGHT_EDIT", "VERTEX_WEIGHT_MIX",
	"VERTEX_WEIGHT_PROXIMITY", "VOLUME_DISPLACE", "VOLUME_TO_MESH", "WARP", "WAVE", "WEIGHTED_NORMAL", "WELD", "WIREFRAME",
}

// modelledModifierCount is how many entries at the start of modifierTypes the model builds: from ARRAY to SUBSURF.
const modelledModifierCount = 6

func (c *call) addModifier() {
	o := c.object("name", Use)
	m := &modifier{kind: c.choice("modifier_type", modifierTypes), name: c.params.Field("modifier_type").AsString(), site: c.site}
	m.trail = c.doubt("").Trail
	if o.kind > rigObject {
		c.refuse(c.failing(diag.Argument{Name: "name"}, "%q is %s, which takes no modifier", o.Name, o.kind))
	}
	if !slices.Contains(modifierTypes[:modelledModifierCount], m.kind) {
		m.doubt = c.doubt("the modifier " + m.kind + " is not modelled")
	}
	properties := c.data("properties", value.KindMap, "a map")
	for key, v := range properties.Entries() {
		switch {
		case m.kind == "BOOLEAN" && (key == "object" || key == "object_name"):
			c.setCutter(o, m, key, v)
		case key == "object" && v.AsString() != "":
			c.find(Mention{Object: v.AsString(), Argument: diag.Argument{Name: "properties", Key: key}})
			fallthrough
		default:
			c.setProperty(m, key, v)
		}
	}
	if name := m.properties["name"].AsString(); name != "" {
		m.name = name
	}
	o.addModifier(m)
	o.isFlat, o.changedAt = false, c.site
	o.forgetShape()
}

func (c *call) setCutter(o *Object, m *modifier, key string, name value.Value) {
	at := diag.Argument{Name: "properties", Key: key}
	if name.IsNull() {
		return
	}
	switch cutter := c.find(Mention{Object: name.PythonString(), Argument: at}); {
	case cutter == o:
		c.refuse(c.failing(at, "%q cannot be its own cutter", o.Name))
	case cutter.kind != meshObject:
		c.ignore(at, "Blender ignores this cutter, since %q is %s", cutter.Name, cutter.kind).
			Notef("modeling_convert_to_mesh makes a mesh of it")
	default:
		m.cutter, cutter.IsCutter = cutter, true
	}
}

func (o *Object) addModifier(m *modifier) {
	if o.modifierNames == nil {
		o.modifierNames = &names[*modifier]{}
	}
	m.name, o.modifiers = o.modifierNames.add(m.name, m), append(o.modifiers, m)
	if m.cutter != nil {
		m.cutter.addUser(o)
	}
}

// findModifier prefers the exact name, and else takes any case.
func (o *Object) findModifier(name string) *modifier {
	if o.modifierNames != nil && o.modifierNames.has(name) {
		return o.modifierNames.byName[name]
	}
	if i := slices.IndexFunc(o.modifiers, func(m *modifier) bool { return strings.EqualFold(m.name, name) }); i >= 0 {
		return o.modifiers[i]
	}
	return nil
}

func (c *call) applyModifier() {
	o := c.object("name", Use)
	name, ok := c.requiredText("modifier_name")
	c.needObjectMode()
	c.activate(o)
	m := o.findModifier(name)
	switch {
	case m == nil && ok && o.isKnown() && c.knowsState():
		c.refuseModifierName(o, name)
		return
	case m == nil:
		c.doubtObject(o, c.notModelled())
		return
	case m.kind == "BOOLEAN" && m.doubt == nil && (m.cutter == nil || m.cutter.isGone) && c.knowsState():
		c.refuse(c.failing(diag.Argument{Name: "modifier_name"}, "this boolean has no cutter, so it cannot be applied").
			Notef("it is added at %s; its cutter must be named by properties.object, and still be there", m.site.At().FileLine()))
	}
	o.modifierNames.remove(m.name)
	o.modifiers = slices.DeleteFunc(o.modifiers, func(other *modifier) bool { return other == m })
	if !c.buildsMeshes() {
		return
	}
	if !m.flag("show_viewport") {
		m.doubt = m.doubt.and(c.doubt("applying a hidden modifier is not modelled"))
	}
	o.isEvaluating = true // a cutter may in turn be cut by this object
	c.run(m, o, &o.base)
	o.isEvaluating = false
	c.changed(o)
	if m.isAmiss() && c.knowsState() {
		c.surprise(m.booleanWarning(o))
	}
}

func (c *call) refuseModifierName(o *Object, name string) {
	d := c.failing(diag.Argument{Name: "modifier_name"}, "%q has no modifier named %q", o.Name, name)
	if len(o.modifiers) > 0 {
		d.Notef("a modifier is named by its type; this object has %s", diag.Some(o.modifierNames.sorted()))
	}
	c.refuse(d)
}

// run changes a body, which is the mesh of an object or what its modifiers so far have made of it.
func (b *builder) run(m *modifier, o *Object, result *body) {
	result.doubt = result.doubt.and(m.doubt)
	switch m.kind {
	case "ARRAY":
		mesh := b.meshOf(result)
		if count := min(max(m.value("count").Float(), 1), 1<<31); b.hasRoom(count*float64(mesh.Size()), m.site) {
			b.store(result, mesh.Repeated(int(count), m.arrayStep(mesh.Bounds())), m.site)
			// An error in the mesh's extent goes into each step.
			perExtent := m.arrayStep(geometry.Box{Max: geometry.Vec{1, 1, 1}}).Sub(m.arrayStep(geometry.Box{}))
			result.blurs = result.blurs.times(1 + 2*(count-1)*perExtent.Len())
		}
	case "MIRROR":
		b.mirror(m, result)
	case "SOLIDIFY":
		b.solidify(m, result)
	case "BOOLEAN":
		b.cut(m, o, result)
	case "BEVEL":
		if method := m.value("limit_method").AsString(); method == "WEIGHT" || method == "VGROUP" {
			result.doubt = result.doubt.and(&Doubt{CallSite: m.site, Reason: "a bevel by " + method + " is not modelled", Trail: m.trail})
		} else if m.doubt == nil {
			b.bevel(result, m.bevel(), &Doubt{CallSite: m.site, Reason: bevelTooWide, Trail: m.trail})
		}
	case "SUBSURF":
		if m.doubt == nil {
			b.smooth(m, result)
		}
	}
	b.checkWork(m.site)
}

func (m *modifier) arrayStep(bounds geometry.Box) (step geometry.Vec) {
	for axis, extent := range bounds.Size() {
		if m.flag("use_relative_offset") {
			step[axis] += extent * m.value("relative_offset_displace").Items()[axis].Float()
		}
		if m.flag("use_constant_offset") {
			step[axis] += m.value("constant_offset_displace").Items()[axis].Float()
		}
	}
	return step
}

func (b *builder) mirror(m *modifier, result *body) {
	threshold := 0.0
	if m.flag("use_mirror_merge") {
		threshold = m.value("merge_threshold").Float()
	}
	for axis, isOn := range m.value("use_axis").Items() {
		if mesh := b.meshOf(result); isOn.Truth() && b.hasRoom(2*float64(mesh.Size()), m.site) {
			mirrored, isSure := mesh.Mirrored(axis, threshold)
			flip := geometry.Vec{1, 1, 1}
			flip[axis] = -1
			result.mirrorPieces(mirrored.Faces[len(mesh.Faces):], geometry.Scaling(flip))
			b.store(result, mirrored, m.site)
			if !isSure {
				result.doubt = result.doubt.and(&Doubt{CallSite: m.site, Reason: "MIRROR is not modelled where a wide merge_threshold welds vertices that are off the plane"})
			}
			result.blurs = slices.Concat(result.blurs, result.blurs.transformed(geometry.Scaling(flip)))
		}
	}
}

func (b *builder) solidify(m *modifier, result *body) {
	mesh := b.meshOf(result)
	thickness, offset := m.value("thickness").Float(), m.value("offset").Float()
	first, second := thickness*(offset+1)/2, thickness*(offset-1)/2
	if b.hasRoom(2*float64(mesh.Size()), m.site) {
		wall := editmesh.Wall{
			Outer: max(first, second), Inner: min(first, second), IsEven: m.flag("use_even_offset"), HasRim: m.flag("use_rim"),
		}
		skins, isSure := mesh.Solidified(wall)
		b.store(result, skins, m.site)
		result.needNormals(m.site)
		if !isSure {
			result.doubt = result.doubt.and(&Doubt{
				CallSite: m.site, Reason: "SOLIDIFY is not modelled where more than two faces meet, on faces without an area, or on those that a boolean has holed or fused",
			})
		}
	}
}
