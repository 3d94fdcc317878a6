package blender

import (
	"slices"

	"wfc/internal/diag"
	"wfc/internal/geometry"
)

// piece is an object that has become a part of another by a join. The object that took it in is a piece too.
type piece struct {
	name   string
	site   diag.CallSite
	number int // of the object
	// toBody takes the space that the object had to that of the joined mesh.
	toBody geometry.Matrix
}

// joined is a body that is part of another, but is not yet in its mesh. A model that is joined into each new object in turn would
// otherwise be copied each time.
type joined struct {
	part   *body
	toBody geometry.Matrix
	// slots has the new slot for each of its materials.
	slots []int32
}

// join makes the body of one object a part of another's.
func (c *call) join(into, part *Object, slots []int32) {
	for _, o := range []*Object{into, part} {
		if !o.base.cut.isZero() {
			c.meshOf(&o.base)
		}
		if o.base.pieces == nil {
			o.base.pieces = []piece{{o.Name, o.CallSite, o.number, geometry.Identity()}}
		}
	}
	toBody, taken := c.toLocal(into).Mul4(part.Matrix()), part.base
	into.base.cut, into.base.joined = cutSurface{}, append(into.base.joined, joined{&taken, toBody, slots})
	into.base.joinedSize += taken.size()
	into.base.inherit(&taken)
	c.discard(part)
	c.changed(into)
}

// gather puts all that has been joined to a body into its mesh.
func (b *builder) gather(into *body) {
	var add func(joined)
	add = func(j joined) {
		mesh, firstPiece := j.part.mesh.Transformed(j.toBody), int32(len(into.pieces))
		if !b.budget.Spend(stepsForElement*mesh.Size()) || !b.isInReach(mesh.Vertices, j.part.pieces[0].site) {
			return
		}
		slotFor := func(old int32) int32 { return j.slots[min(int(old), len(j.slots)-1)] }
		firstFace := len(into.mesh.Faces)
		into.mesh.Append(mesh)
		for i := firstFace; i < len(into.mesh.Faces); i++ {
			f := &into.mesh.Faces[i]
			f.Material, f.Piece = slotFor(f.Material), firstPiece+f.Piece
		}
		for _, p := range j.part.pieces {
			p.toBody = j.toBody.Mul4(p.toBody)
			into.pieces = append(into.pieces, p)
		}
		into.blurs = append(into.blurs, j.part.blurs.transformed(j.toBody)...)
		for _, inner := range j.part.joined {
			slots := make([]int32, len(inner.slots))
			for i, slot := range inner.slots {
				slots[i] = slotFor(slot)
			}
			add(joined{inner.part, j.toBody.Mul4(inner.toBody), slots})
		}
	}
	for _, j := range into.joined {
		add(j)
	}
	into.joined, into.joinedSize = nil, 0
}

// Pieces returns the objects that a shape was joined from, as they now stand in it, in the order of their creation. Any other shape is its
// own only piece. Pieces that a later call has welded or united count as one.
func (s *Shape) Pieces() []*Shape {
	if len(s.origins) < 2 {
		return []*Shape{s}
	}
	if s.pieces != nil {
		return s.pieces
	}
	meshes := make([]geometry.Mesh, len(s.origins))
	for _, shell := range s.Mesh.Shells() {
		meshes[pieceOf(shell)].Append(shell)
	}
	for i, mesh := range meshes {
		if from := s.origins[i]; mesh.Faces != nil {
			o := *s.Object
			o.Name, o.CallSite, o.number = from.name, from.site, from.number
			s.pieces = append(s.pieces, &Shape{
				Object: &o, Mesh: mesh, Bounds: mesh.Bounds(), Doubt: s.Doubt, Within: s.Within, Whole: s, axes: s.axes.Mul4(from.toBody),
			})
		}
	}
	slices.SortStableFunc(s.pieces, func(a, b *Shape) int { return a.number - b.number })
	return s.pieces
}

// pieceOf returns the highest number among the faces of a shell, since a face that a later call has added has 0.
func pieceOf(shell geometry.Mesh) int32 {
	return slices.MaxFunc(shell.Faces, func(a, b geometry.Face) int { return int(a.Piece - b.Piece) }).Piece
}

// Dimensions returns the shape's size along its object's own axes.
func (s *Shape) Dimensions() geometry.Vec {
	var directions [3]geometry.Vec
	for axis := range directions {
		if directions[axis] = geometry.Unit(s.axes.Col(axis).Vec3()); directions[axis] == (geometry.Vec{}) { // its scale is zero
			directions[axis] = geometry.CleanRotation(s.Rotation).Col(axis).Vec3()
		}
	}
	bounds := geometry.BoxOf()
	for _, v := range s.Mesh.Vertices {
		bounds.Add(geometry.Vec{v.Dot(directions[0]), v.Dot(directions[1]), v.Dot(directions[2])})
	}
	if bounds.IsEmpty() {
		return geometry.Vec{}
	}
	return bounds.Size()
}

// MainMaterial returns the material that covers most of the shape, or nil if it has none.
func (s *Shape) MainMaterial() *Material {
	areas, main := make([]float64, max(len(s.slots), 1)), int32(0)
	for i := range s.Mesh.Faces {
		f := &s.Mesh.Faces[i]
		if areas[f.Material] += s.Mesh.AreaVector(f).Len(); areas[f.Material] > areas[main] {
			main = f.Material
		}
	}
	return s.Material(main)
}
