package blender

import (
	"wfc/internal/diag"
	"wfc/internal/geometry"
	"wfc/internal/geometry/solid"
	"wfc/internal/value"
)

// built is an object's mesh, and what has been worked out from it so far.
type built struct {
	base body
	// isFlat is set for a plane, whose scale along Z means nothing.
	isFlat    bool
	changedAt diag.CallSite // the last call to move or reshape it
	counted   int           // its share of the model's size

	// evaluated is base after the first evaluatedModifiers, or nil.
	evaluated          *body
	evaluatedModifiers int
	isEvaluating       bool
	shape              *Shape
	matches            []*matches       // the patterns that it is known to fit
	users              map[*Object]bool // the objects whose booleans it cuts
}

// Shape is an object as it stands in the world, with its modifiers.
type Shape struct {
	*Object
	Mesh geometry.Mesh
	// Bounds is at the origin if the mesh is empty.
	Bounds geometry.Box
	// Doubt is nil if the shape is known, at least to Within.
	Doubt *Doubt
	// Within is the most by which the surface may be off Blender's, if it is known.
	Within float64
	// Reach is the box that Blender's surface is in then. It is tighter than Within along an axis that the object's scale has shrunk.
	Reach geometry.Box

	// Whole is the shape that this is a piece of, or nil.
	Whole *Shape

	// axes takes the space of its object to the world.
	axes    geometry.Matrix
	origins []piece
	pieces  []*Shape
	blurs   blurs
	rough   *Doubt
	// isReworked is as for a body.
	isReworked bool

	whole *solid.Solid
	parts []*solid.Solid
}

// IsExact reports whether the shape is Blender's.
func (s *Shape) IsExact() bool { return s.Doubt == nil && s.Within == 0 }

// WithinValue returns Within as a figure, or null if nothing is known of the shape.
func (s *Shape) WithinValue() value.Value {
	if s.Doubt.IsUnknown() {
		return value.Value{}
	}
	return figure(s.Within, 0)
}

// Trail differs for shapes that calls have changed in other ways which their meshes do not show. It is 0 if there are none.
func (s *Shape) Trail() uint64 {
	if cause := s.Doubt.and(s.rough); cause != nil {
		return cause.Trail | 1
	}
	return 0
}

// Volume returns what the shape holds. An open surface has none.
func (s *Shape) Volume() (volume float64, isClosed bool) {
	if !s.Mesh.IsClosed() {
		return 0, false
	}
	return s.Mesh.Volume(), true
}

// VolumeValue returns the volume as a figure, or null for an open surface.
func (s *Shape) VolumeValue() value.Value {
	if volume, isClosed := s.Volume(); isClosed {
		return figure(volume, 0)
	}
	return value.Value{}
}

// AreaValue returns the area as a figure.
func (s *Shape) AreaValue() value.Value { return figure(s.Mesh.Area(), 0) }

// Solid returns the shape in the form that distances are measured in.
func (s *Shape) Solid(budget *geometry.Budget) *solid.Solid {
	if s.whole == nil {
		s.whole = solid.New(s.Mesh, budget)
	}
	return s.whole
}

// Shells returns each of the shape's shells as a solid, which is the form that overlaps are measured in.
func (s *Shape) Shells(budget *geometry.Budget) []*solid.Solid {
	if s.parts == nil {
		s.parts = solid.Shells(s.Mesh, budget)
	}
	return s.parts
}

func (o *Object) addUser(user *Object) {
	if o.users == nil {
		o.users = map[*Object]bool{}
	}
	o.users[user] = true
}

// changed follows a change to an object's mesh or place.
func (c *call) changed(o *Object) {
	o.changedAt, o.evaluated = c.site, nil
	o.forgetShape()
	c.count(o, o.base.size(), c.site)
}

// discard frees what was built for an object that is gone.
func (c *call) discard(o *Object) {
	o.base = body{}
	c.changed(o)
}

// forgetShape drops an object's shape, and what the objects that it cuts have made of it.
func (o *Object) forgetShape() {
	for _, known := range o.matches {
		known.isStale = true
	}
	o.shape, o.matches = nil, nil
	for user := range o.users {
		if user.evaluated != nil {
			user.evaluated = nil
			user.forgetShape()
		}
	}
}

func (b *builder) count(o *Object, size int, site diag.CallSite) {
	b.size, o.counted = b.size+size-o.counted, size
	b.hasRoom(0, site)
}

// evaluate returns an object's mesh with its modifiers. It runs only those that were added since it last did.
func (b *builder) evaluate(o *Object) *body {
	if len(o.modifiers) == 0 {
		return &o.base
	}
	if o.evaluated == nil {
		start := o.base.copy()
		o.evaluated, o.evaluatedModifiers = &start, 0
	}
	o.isEvaluating = true
	for ; o.evaluatedModifiers < len(o.modifiers) && b.failure == nil; o.evaluatedModifiers++ {
		if m := o.modifiers[o.evaluatedModifiers]; m.flag("show_viewport") {
			b.count(o, 0, m.site) // what the modifier makes takes the place of this
			b.run(m, o, o.evaluated)
			b.count(o, o.evaluated.size(), m.site)
		}
	}
	o.isEvaluating = false
	return o.evaluated
}

// shapeOf returns nil if a limit has been passed.
func (b *builder) shapeOf(o *Object) *Shape {
	if o.shape != nil || b.failure != nil {
		return o.shape
	}
	evaluated := b.evaluate(o)
	local := b.meshOf(evaluated).Mesh
	s := &Shape{Object: o, Mesh: local.Placed(o.Placement), Doubt: evaluated.doubt, blurs: evaluated.blurs, rough: evaluated.rough}
	s.axes, s.origins, s.isReworked = o.Matrix(), evaluated.pieces, evaluated.isReworked
	b.budget.Spend(len(s.Mesh.Vertices))
	b.count(o, evaluated.size(), o.changedAt)
	b.checkWork(o.changedAt)
	if !b.isInReach(s.Mesh.Vertices, o.changedAt) || !b.isInReach([]geometry.Vec{o.Location}, o.changedAt) {
		return nil
	}
	s.Bounds = s.Mesh.Bounds()
	if s.Bounds.IsEmpty() {
		s.Bounds = geometry.BoxOf(o.Location)
	}
	s.allowFor(s.blurs, s.axes)
	o.shape = s
	return s
}

// allowFor sets Within and Reach.
func (s *Shape) allowFor(all blurs, toWorld geometry.Matrix) {
	s.Within, s.Reach = all.within(toWorld), s.Bounds.GrownBy(all.margins(toWorld))
}

// Shapes builds some objects of a model that has meshes. The error says which call has passed a limit.
func (m *Model) Shapes(objects []*Object) ([]*Shape, *diag.Diagnostic) {
	shapes := make([]*Shape, len(objects))
	for i, o := range objects {
		shapes[i] = m.shapeOf(o)
	}
	if m.failure != nil {
		return nil, m.failure
	}
	return shapes, nil
}

// Build returns the shapes of all objects. In their place it reports the first call that Blender would refuse, or that passes a limit.
func (m *Model) Build(diagnostics *diag.List) (shapes []*Shape) {
	failure := m.Refusal()
	if failure == nil {
		shapes, failure = m.Shapes(m.Objects())
	}
	if failure != nil && !diagnostics.Has(failure.Rule, failure.At) {
		diagnostics.Add(failure)
	}
	return shapes
}

// Budget returns what is left for work on the shapes.
func (m *Model) Budget() *geometry.Budget { return m.budget }

// Bounds returns the box around the shapes that have a mesh. It is empty if none has.
func Bounds(shapes []*Shape) geometry.Box {
	all := geometry.BoxOf()
	for _, s := range shapes {
		if len(s.Mesh.Vertices) > 0 {
			all.Include(&s.Bounds)
		}
	}
	return all
}

// WhilePlaced runs work with an object at another location and rotation than the calls so far have given it.
func (o *Object) WhilePlaced(location, rotation geometry.Vec, work func()) {
	place := func(p geometry.Placement) {
		o.Placement, o.evaluated = p, nil
		o.forgetShape()
	}
	defer place(o.Placement)
	place(geometry.Placement{Location: location, Rotation: rotation, Scale: o.Scale})
	work()
}
