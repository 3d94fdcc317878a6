package blender

import (
	"wfc/internal/diag"
	"wfc/internal/geometry/solid"
)

// cut runs a boolean modifier on a body of an object. If it cannot, the body keeps its shape and is inexact.
func (b *builder) cut(m *modifier, o *Object, result *body) {
	doubt := func(reason string) { result.doubt = result.doubt.and(&Doubt{CallSite: m.site, Reason: reason}) }
	m.noEffectReason = ""
	if m.cutter == nil || m.cutter.isGone {
		if m.doubt == nil {
			m.noEffectReason = "has no cutter by the end, so it does nothing to"
		}
		return
	}
	operand, obstacle := b.operand(m.cutter, o, result)
	if obstacle != "" {
		doubt(obstacle)
		return
	}
	before := result.solid
	if before == nil {
		before = solid.New(result.mesh.Mesh, b.budget)
	}
	cutter := solid.New(operand.mesh.Mesh, b.budget)
	if !before.IsClosed || !cutter.IsClosed {
		doubt("a boolean is not modelled on a mesh that is open, or whose faces disagree about its outside")
		return
	}
	operation := m.operation()
	after, contact := solid.Combine(before, cutter, operation, b.budget)
	switch {
	case !b.budget.Spend(0):
		return
	case contact.IsTangled || result.solid == nil && solid.IsTangled(result.mesh.Mesh, b.budget) ||
		solid.IsTangled(operand.mesh.Mesh, b.budget):
		doubt("Blender's booleans are unreliable on a mesh that is inside out, or whose parts overlap or lie flush")
	case contact.IsFlush && m.value("solver").AsString() != "EXACT":
		doubt("only the EXACT solver is modelled where faces are flush")
	}
	if !result.mesh.IsAllSelected() || !operand.mesh.IsAllSelected() {
		result.selectionDoubt = result.selectionDoubt.and(&Doubt{
			CallSite: m.site, Reason: "what is selected after a boolean is modelled only if all was before",
		})
	}
	result.solid, result.cutBy, result.lacksVertices = after, m.site, result.lacksVertices || contact.IsFlush || contact.IsTouching
	switch {
	case operation == solid.Union || result.doubt != nil || before.IsEmpty():
	case after.IsEmpty():
		m.noEffectReason = "removes all of"
	case !contact.IsChanged:
		m.noEffectReason = "removes nothing from"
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
	return operand, ""
}

func (m *modifier) booleanWarning(o *Object) *diag.Diagnostic {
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

// BooleanWarnings warns of each BOOLEAN modifier that is not applied and has no cutter, removes nothing, or removes the whole object.
// Call Shapes first, since that evaluates the modifiers.
func (m *Model) BooleanWarnings() (warnings []*diag.Diagnostic) {
	for _, o := range m.Objects() {
		for _, modifier := range o.modifiers {
			if modifier.noEffectReason != "" && !m.hasMissedCall && m.unknownObjectsCause == nil {
				warnings = append(warnings, modifier.booleanWarning(o))
			}
		}
	}
	return warnings
}
