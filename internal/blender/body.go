package blender

import (
	"errors"
	"math"

	"wfc/internal/blender/editmesh"
	"wfc/internal/diag"
	"wfc/internal/geometry"
	"wfc/internal/geometry/solid"
	"wfc/internal/limit"
)

// body is a mesh in its object's space, with what the model doubts about it.
type body struct {
	mesh editmesh.Mesh
	// solid is set after a boolean, until the mesh changes again. While cutBy is set too, the mesh is an old one,
	// and the new one is yet to be stitched. So a row of booleans passes the solid on, and stitches once.
	solid *solid.Solid
	cutBy diag.CallSite
	// lacksVertices says that the operands of a boolean have touched, where Blender keeps vertices that do not change the shape.
	lacksVertices bool

	doubt, selectionDoubt *Doubt
}

// copy returns the body for a second owner.
func (b body) copy() body {
	b.mesh = b.mesh.Copy().Closed()
	return b
}

// inherit takes on the doubts about a body that has become a part of this one.
func (b *body) inherit(part *body) {
	b.doubt, b.selectionDoubt = b.doubt.and(part.doubt), b.selectionDoubt.and(part.selectionDoubt)
	b.lacksVertices = b.lacksVertices || part.lacksVertices
}

// builder is the part of a model that builds meshes, and holds them to the limits.
type builder struct {
	budget     *geometry.Budget // nil if no one has asked for meshes
	failure    *diag.Diagnostic // the limit that has ended the building
	size       int              // the sum of the objects' counted sizes
	unitMeshes map[string]geometry.Mesh
}

func (b *builder) buildsMeshes() bool { return b.budget != nil && b.failure == nil }

func (b *builder) fail(site diag.CallSite, format string, args ...any) {
	if b.failure == nil {
		b.failure = diag.Errorf(diag.Limit, site.At(), format, args...).From(site)
	}
}

// checkWork blames a call if the budget is used up.
func (b *builder) checkWork(site diag.CallSite) {
	switch {
	case b.budget == nil || b.budget.Err() == nil:
	case errors.Is(b.budget.Err(), geometry.ErrOverBudget):
		b.fail(site, "the work on meshes passes %s steps here", limit.GeometryWork)
	case b.failure == nil: // the context has ended
		b.failure = diag.AlreadyReported()
	}
}

// hasRoom reports whether the model can take some more faces or vertices. If not, it blames a call.
func (b *builder) hasRoom(size float64, site diag.CallSite) bool {
	if float64(b.size)+size > float64(limit.Faces.Max()) {
		b.fail(site, "the model grows past %s faces or vertices here", limit.Faces)
	}
	return b.failure == nil
}

// isInReach reports whether some points are near enough for sums and products of them to be finite. If not, it blames a call.
func (b *builder) isInReach(points []geometry.Vec, site diag.CallSite) bool {
	for _, p := range points {
		if reach := max(math.Abs(p[0]), math.Abs(p[1]), math.Abs(p[2])); !(reach <= float64(limit.Coordinate.Max())) {
			b.fail(site, "this takes an object more than %s m from the origin", limit.Coordinate)
			break
		}
	}
	return b.failure == nil
}

// stepsForElement is about what an operation on a mesh costs for each face or vertex.
const stepsForElement = 30

// store gives a body a new mesh.
func (b *builder) store(to *body, mesh editmesh.Mesh, site diag.CallSite) {
	if b.budget.Spend(stepsForElement*mesh.Size()) && b.isInReach(mesh.Vertices, site) {
		to.mesh, to.solid, to.cutBy = mesh, nil, nil
	}
}

// meshOf returns a body's mesh, which it stitches if a boolean has left that to do.
func (b *builder) meshOf(of *body) editmesh.Mesh {
	if of.cutBy == nil {
		return of.mesh
	}
	mesh, isExact := of.solid.Mesh(b.budget)
	b.checkWork(of.cutBy)
	if b.failure != nil {
		return editmesh.Mesh{}
	}
	if !isExact {
		of.doubt = of.doubt.and(&Doubt{CallSite: of.cutBy, Reason: "surfaces nearly touch in a boolean"})
	}
	of.mesh, of.cutBy = editmesh.New(mesh).WithAll(of.mesh.IsAllSelected()), nil
	return of.mesh
}

// reshape gives an object a new mesh.
func (c *call) reshape(o *Object, mesh editmesh.Mesh) {
	c.store(&o.base, mesh, c.site)
	c.changed(o)
}

// extend adds to an object's mesh, at a cost that does not grow with what it has.
func (c *call) extend(o *Object, part editmesh.Mesh) {
	if c.meshOf(&o.base).Size() == 0 {
		c.store(&o.base, part.Copy().Closed(), c.site)
	} else if c.budget.Spend(stepsForElement*part.Size()) && c.isInReach(part.Vertices, c.site) {
		o.base.mesh.Append(part)
		o.base.solid = nil
	}
	c.changed(o)
}

func (c *call) doubtObject(o *Object, cause *Doubt) {
	o.base.doubt = o.base.doubt.and(cause)
	c.changed(o)
}

// toLocal returns the transform from the world to an object's space. A scale of zero leaves none, and the object inexact.
func (c *call) toLocal(o *Object) geometry.Matrix {
	inverse, ok := o.Inverse()
	if !ok {
		c.doubtObject(o, c.doubt(zeroScale))
	}
	return inverse
}

const zeroScale = "a scale is zero"

// guessBox gives an object a box around its origin as its shape.
func (m *Model) guessBox(o *Object, size geometry.Vec, cause *Doubt) {
	o.base.doubt = cause
	if m.buildsMeshes() {
		box := geometry.BoxOf(size.Mul(-0.5), size.Mul(0.5))
		m.store(&o.base, editmesh.New(geometry.Cuboid(box)), cause.CallSite)
	}
}
