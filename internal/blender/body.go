package blender

import (
	"errors"
	"math"
	"slices"

	"wfc/internal/blender/editmesh"
	"wfc/internal/diag"
	"wfc/internal/geometry"
	"wfc/internal/geometry/solid"
	"wfc/internal/limit"
)

// body is a mesh in its object's space, with what the model doubts about it.
type body struct {
	mesh editmesh.Mesh
	cut  cutSurface
	// isAllSelected says whether all of the mesh was selected before the booleans in cut.
	isAllSelected bool
	// pieces has one for each number that the mesh's faces may have, or is nil if nothing was ever joined to it.
	pieces []piece
	// isReworked says that the mesh has changed since its first join, so that the blur of one piece may have reached another.
	isReworked bool
	// joined are yet to be put into the mesh. joinedSize is the sum of their sizes.
	joined     []joined
	joinedSize int
	// lacksVertices says that the operands of a boolean have touched, where Blender keeps vertices that do not change the shape.
	lacksVertices bool

	doubt, selectionDoubt *Doubt
	blurs                 blurs
	// rough is set if the mesh only follows Blender's surface, and does not have its faces. Its Trail tells such calls apart.
	rough *Doubt
	// hasHairlines says that Blender's mesh may have faces of next to no width, where those of a boolean were flush.
	hasHairlines bool
	// hasCreases says that a call has given its edges weights that some modifiers obey.
	hasCreases bool
}

// cutSurface is what the last booleans have left, until the mesh changes again. While by is set, the body's mesh is an old one,
// and the new one is yet to be put together. So a row of booleans passes this on, and that is done once.
type cutSurface struct {
	// Only one of these two is set.
	solid   *solid.Solid
	carving *solid.Carving
	// isShared is set once two bodies have the carving. Each then cuts a clone of it.
	isShared *bool
	by       diag.CallSite
}

func (c *cutSurface) isZero() bool { return c.solid == nil && c.carving == nil }

// copy returns the body for a second owner.
func (b body) copy() body {
	b.mesh, b.pieces, b.joined, b.blurs = b.mesh.Copy().Closed(), slices.Clip(b.pieces), slices.Clip(b.joined), slices.Clip(b.blurs)
	if b.cut.carving != nil {
		*b.cut.isShared = true
	}
	return b
}

// size is the measure that the limits apply to.
func (b *body) size() int {
	if b.cut.carving != nil {
		return b.cut.carving.Size()
	}
	return b.mesh.Size() + b.joinedSize
}

func (b *body) isEmpty() bool {
	return b.size() == 0 && b.cut.solid == nil || b.cut.solid != nil && b.cut.solid.IsEmpty()
}

// inherit takes on the doubts about a body that has become a part of this one, but not its blurs.
func (b *body) inherit(part *body) {
	b.doubt, b.selectionDoubt = b.doubt.and(part.doubt), b.selectionDoubt.and(part.selectionDoubt)
	b.hasHairlines, b.isReworked = b.hasHairlines || part.hasHairlines, b.isReworked || part.isReworked
	b.lacksVertices, b.hasCreases, b.rough = b.lacksVertices || part.lacksVertices, b.hasCreases || part.hasCreases, b.rough.and(part.rough)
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
		to.mesh, to.cut, to.isReworked = mesh, cutSurface{}, to.pieces != nil
	}
}

// meshOf returns a body's mesh, which it puts together if a boolean or a join has left that to do.
func (b *builder) meshOf(of *body) editmesh.Mesh {
	if b.gather(of); of.cut.by == nil {
		return of.mesh
	}
	var mesh geometry.Mesh
	isExact := true
	if of.cut.carving != nil {
		mesh = of.cut.carving.Mesh(b.budget)
	} else {
		restore := b.budget.Weigh(combiningWeight)
		mesh, isExact = of.cut.solid.Mesh(b.budget)
		restore()
	}
	b.checkWork(of.cut.by)
	if b.failure != nil {
		return editmesh.Mesh{}
	}
	if !isExact {
		of.doubt = of.doubt.and(&Doubt{CallSite: of.cut.by, Reason: "surfaces nearly touch in a boolean"})
	}
	of.mesh, of.cut.by = editmesh.New(mesh).WithAll(of.isAllSelected), nil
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
		o.base.cut = cutSurface{}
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
