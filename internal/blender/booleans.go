package blender

import (
	"math"
	"slices"

	"wfc/internal/diag"
	"wfc/internal/geometry"
	"wfc/internal/geometry/solid"
)

// cut runs a boolean modifier on a body of an object. If it cannot, the body keeps its shape and is unknown.
func (b *builder) cut(m *modifier, o *Object, result *body) {
	m.noEffectReason, m.isFlush = "", false
	if m.cutter == nil || m.cutter.isGone {
		if m.doubt == nil {
			m.noEffectReason = "has no cutter by the end, so it does nothing to"
		}
		return
	}
	b.gather(result)
	operand, obstacle := b.operand(m.cutter, o, result)
	if obstacle != "" {
		result.doubt = result.doubt.and(&Doubt{CallSite: m.site, Reason: obstacle})
		return
	}
	c := cutting{builder: b, modifier: m, object: o, result: result, cutter: operand.mesh.Mesh, grain: grainFor(o, operand.mesh.Bounds())}
	wasEmpty, isFirst := result.isEmpty(), result.cut.isZero()
	if result.cut.by == nil {
		result.isAllSelected = result.mesh.IsAllSelected()
	}
	isTangled := isFirst && solid.IsTangled(result.mesh.Mesh, b.budget) || solid.IsTangled(c.cutter, b.budget)
	if !isTangled && c.carve() || c.combine(isTangled) {
		c.finish(wasEmpty, operand.mesh.IsAllSelected())
	}
}

// These are how much longer a step of each way to cut takes than one of other work on meshes.
const carvingWeight, combiningWeight = 3, 4

// cutting is one run of a boolean. All is in the space of the object that is cut.
type cutting struct {
	*builder
	*modifier
	object    *Object
	result    *body
	cutter    geometry.Mesh
	grain     solid.Grain
	isChanged bool
}

func (c *cutting) cast(reason string) {
	c.result.doubt = c.result.doubt.and(&Doubt{CallSite: c.site, Reason: reason})
}

// grainFor returns how near two faces may be before Blender's float32 cannot keep them apart, in an object's own space.
func grainFor(o *Object, cutter geometry.Box) (grain solid.Grain) {
	const share = 1e-6
	reach := o.Location.Len()
	for axis, scale := range o.Scale {
		reach = max(reach, math.Abs(scale*cutter.Min[axis]), math.Abs(scale*cutter.Max[axis]))
	}
	for axis, scale := range o.Scale {
		grain[axis] = share * min(reach, math.MaxFloat32) / math.Abs(scale)
	}
	return grain
}

// carve does a cut in which nothing is flush or touches, and reports false for any other.
func (c *cutting) carve() (isDone bool) {
	const cheapToStitch = 2000
	defer c.budget.Weigh(carvingWeight)()
	cut := &c.result.cut
	if c.operation() == solid.Intersection || len(c.cutter.Faces) == 0 || cut.solid != nil && cut.solid.Size() > cheapToStitch {
		return false
	}
	carving := cut.carving
	if carving == nil {
		carving = solid.NewCarving(c.meshOf(c.result).Mesh, c.budget)
	} else if *cut.isShared {
		carving = carving.Clone()
	}
	if carving == nil {
		return false
	}
	if cutter := solid.NewCarving(c.cutter, c.budget); cutter != nil {
		c.isChanged, isDone = carving.Cut(cutter, c.operation(), c.grain, c.budget)
	}
	if isDone {
		*cut = cutSurface{carving: carving, isShared: new(bool), by: c.site}
	}
	return isDone
}

// combine does any cut of two closed meshes, and reports false for others.
func (c *cutting) combine(isTangled bool) (isDone bool) {
	defer c.budget.Weigh(combiningWeight)()
	before := c.result.cut.solid
	if before == nil {
		before = solid.New(c.meshOf(c.result).Mesh, c.budget)
	}
	cutter := solid.New(c.cutter, c.budget)
	if !before.IsClosed || !cutter.IsClosed {
		c.cast("a boolean is not modelled on a mesh that is open, or whose faces disagree about its outside")
		return false
	}
	after, contact := solid.Combine(before, cutter, c.operation(), c.budget)
	flush := slices.DeleteFunc(solid.FindFlush(before, cutter, c.grain, c.budget), c.isCertain)
	switch {
	case !c.budget.Spend(0):
		return false
	case isTangled || contact.IsTangled:
		c.cast("Blender's booleans are unreliable on a mesh that is inside out, or whose parts overlap or lie flush")
	case slices.ContainsFunc(flush, func(f solid.FlushFaces) bool { return f.MayLeaveSkin(c.operation()) }):
		c.isFlush = !c.result.doubt.IsUnknown()
		c.cast("a cutter is flush with a face, where Blender may leave a skin")
	case contact.IsFlush && c.value("solver").AsString() != "EXACT":
		c.cast("only the EXACT solver is modelled where faces are flush")
	}
	if bend := max(c.result.mesh.BendNear(&cutter.Bounds), c.cutter.BendNear(&before.Bounds)); bend > 0 {
		// Blender merges what is left of a bent face into one face again, which then has no one surface.
		c.result.blurs = append(slices.Clip(c.result.blurs), blur{radius: bend + c.result.blurs.within(geometry.Identity()), toBody: geometry.Identity()})
	}
	c.result.hasHairlines = c.result.hasHairlines || len(flush) > 0
	c.result.cut, c.isChanged = cutSurface{solid: after, by: c.site}, contact.IsChanged
	c.result.lacksVertices = c.result.lacksVertices || contact.IsFlush || contact.IsTouching
	return true
}

// isCertain reports whether two flush faces are so in Blender too. That takes objects that are not turned, and numbers that float32
// holds exactly, from the cutter's mesh to the space of the object that it cuts.
func (c *cutting) isCertain(flush solid.FlushFaces) bool {
	o, cutter, axis := c.object, c.modifier.cutter, geometry.LongestAxis(flush.Normal)
	at, scale, offset := flush.Second[axis], o.Scale[axis], cutter.Location[axis]-o.Location[axis]
	fraction, _ := math.Frexp(math.Abs(scale))
	numbers := []float64{
		at, o.Location[axis], cutter.Location[axis], offset, cutter.Scale[axis], at*scale - offset, (at*scale - offset) / cutter.Scale[axis],
	}
	return o.Rotation == geometry.Vec{} && cutter.Rotation == geometry.Vec{} && math.Abs(flush.Normal[axis]) == 1 && fraction == 0.5 &&
		flush.First[axis] == at && !slices.ContainsFunc(numbers, func(x float64) bool { return float64(float32(x)) != x })
}

func (c *cutting) finish(wasEmpty, isCutterSelected bool) {
	result := c.result
	if !result.isAllSelected || !isCutterSelected {
		result.selectionDoubt = result.selectionDoubt.and(&Doubt{
			CallSite: c.site, Reason: "what is selected after a boolean is modelled only if all was before",
		})
	}
	switch {
	case c.operation() == solid.Union || result.doubt != nil || wasEmpty:
	case result.isEmpty():
		c.noEffectReason = "removes all of"
	case !c.isChanged:
		c.noEffectReason = "removes nothing from"
	}
}

func (m *modifier) operation() solid.Operation {
	switch m.value("operation").AsString() {
	case "UNION":
		return solid.Union
	case "INTERSECT":
		return solid.Intersection
	}
	return solid.Difference
}

// operand returns the cutter's mesh, with its modifiers applied, in the local coordinates of the object that it cuts. If that mesh is
// inexact, so is the result. If it cannot be built, obstacle gives the reason, such as "two objects cut each other".
func (b *builder) operand(cutter, o *Object, result *body) (operand body, obstacle string) {
	switch {
	case cutter.isAssumed:
		return operand, "its cutter was in the scene at the start"
	case cutter.isEvaluating:
		return operand, "two objects cut each other"
	}
	evaluated := b.evaluate(cutter)
	mesh := b.meshOf(evaluated)
	result.inherit(evaluated)
	toLocal, ok := o.Inverse()
	if _, cutterOK := cutter.Inverse(); !ok || !cutterOK {
		return operand, zeroScale
	}
	if cutter.Mirrors() != o.Mirrors() {
		mesh.Mesh = mesh.Flipped()
	}
	b.store(&operand, mesh.Transformed(toLocal.Mul4(cutter.Matrix())), cutter.changedAt)
	operand.mesh.Faces = slices.Clone(operand.mesh.Faces)
	for i := range operand.mesh.Faces { // the cutter's pieces are not those of the object
		operand.mesh.Faces[i].Piece = 0
	}
	result.blurs = slices.Concat(result.blurs, evaluated.blurs.of(cutter.Name).transformed(toLocal.Mul4(cutter.Matrix())))
	result.isReworked = result.pieces != nil
	return operand, ""
}

func (m *modifier) isAmiss() bool { return m.noEffectReason != "" || m.isFlush }

func (m *modifier) booleanWarning(o *Object) *diag.Diagnostic {
	if m.isFlush {
		advice := "let the cutter stand out by a millimetre"
		if _, isOfMacro := m.site.(wholeCall); isOfMacro {
			advice = "let the cutter stand out by a millimetre, with offset"
		} else if m.operation() == solid.Union {
			advice = "sink one into the other by a millimetre"
		}
		return diag.Warningf(diag.FlushCut, m.site.At(), "a face of %q is flush with one of %q, so Blender may leave a skin there", m.cutter.Name, o.Name).
			Notef("%s; %q is created at %s", advice, m.cutter.Name, Describe(m.cutter.CallSite)).From(m.site)
	}
	d := diag.Warningf(diag.NoEffect, m.site.At(), "this boolean %s %q", m.noEffectReason, o.Name)
	switch {
	case m.cutter == nil:
		d.Notef("name one under properties.object")
	case m.cutter.isGone:
		d.Notef("removing %q undoes the cut; call modeling_apply_modifier first", m.cutter.Name)
	default:
		d.Notef("its cutter is %q, created at %s", m.cutter.Name, Describe(m.cutter.CallSite))
	}
	return d.From(m.site)
}

// IsInUse reports whether a boolean that is not applied has the object as its cutter.
func (o *Object) IsInUse() bool {
	for user := range o.users {
		if !user.isGone && slices.ContainsFunc(user.modifiers, func(m *modifier) bool { return m.cutter == o }) {
			return true
		}
	}
	return false
}

// BooleanWarnings warns of each BOOLEAN modifier that is not applied and has no cutter, is flush, removes nothing, or removes the whole object.
// Call Shapes first, since that evaluates the modifiers.
func (m *Model) BooleanWarnings() (warnings []*diag.Diagnostic) {
	for _, o := range m.Objects() {
		for _, modifier := range o.modifiers {
			if modifier.isAmiss() && !m.hasMissedCall && m.unknownObjectsCause == nil {
				warnings = append(warnings, modifier.booleanWarning(o))
			}
		}
	}
	return warnings
}
