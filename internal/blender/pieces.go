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
	// blurs are those that it had, in that space.
	blurs blurs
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
			o.base.pieces = []piece{{o.Name, o.CallSite, o.number, geometry.Identity(), o.base.blurs}}
		}
	}
	toBody, taken := c.toLocal(into).Mul4(part.Matrix()), part.base
	taken.blurs = taken.blurs.of(part.Name)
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

// mirrorPieces gives the faces that a MIRROR has added their own pieces, since those are turned the other way.
func (b *body) mirrorPieces(images []geometry.Face, flip geometry.Matrix) {
	for i := range images {
		images[i].Piece += int32(len(b.pieces))
	}
	b.pieces = slices.Clip(b.pieces)
	for _, p := range b.pieces {
		p.toBody = flip.Mul4(p.toBody)
		b.pieces = append(b.pieces, p)
	}
}

// Pieces returns the parts of a shape that are not connected: the objects that it was joined from, in the order of their creation, the
// copies of an ARRAY or a MIRROR, and what a cut has parted. A shape that is all one is its own only piece.
func (s *Shape) Pieces(budget *geometry.Budget) []*Shape {
	if s.pieces != nil {
		return s.pieces
	}
	if _, count := s.Mesh.ShellNumbers(); count < 2 && s.origins == nil {
		return []*Shape{s}
	}
	for _, mesh := range withInnerShells(s.Mesh.Shells(), budget) {
		o := *s.Object
		p := &Shape{Object: &o, Mesh: mesh, Bounds: mesh.Bounds(), Doubt: s.Doubt, Whole: s, axes: s.axes}
		p.allowFor(s.blurs, s.axes)
		if s.origins != nil {
			from := s.origins[pieceOf(mesh)]
			o.Name, o.CallSite, o.number, p.axes = from.name, from.site, from.number, s.axes.Mul4(from.toBody)
			if !s.isReworked {
				p.allowFor(from.blurs, p.axes)
			}
		}
		s.pieces = append(s.pieces, p)
	}
	slices.SortStableFunc(s.pieces, func(a, b *Shape) int { return a.number - b.number })
	return s.pieces
}

// withInnerShells puts each cavity together with the shell around it, and so for an open surface inside its own piece, such as an eye.
func withInnerShells(shells []geometry.Mesh, budget *geometry.Budget) (meshes []geometry.Mesh) {
	boxes := make([]geometry.Box, len(shells))
	for i, shell := range shells {
		boxes[i] = shell.Bounds()
	}
	tree, groups := geometry.NewTree(boxes), geometry.NewGroups(len(shells))
	for i, shell := range shells {
		isClosed, host := shell.IsClosed(), i
		if isClosed && shell.Volume() > 0 {
			continue
		}
		tree.Search(budget, boxes[i].Meets, func(k int) {
			isAround := boxes[k] != boxes[i] && boxes[k].Intersection(&boxes[i]) == boxes[i]
			if isAround && (isClosed || pieceOf(shells[k]) == pieceOf(shell)) && (host == i || boxes[k].Size().Len() < boxes[host].Size().Len()) {
				host = k
			}
		})
		groups.Join(i, host)
	}
	meshes = make([]geometry.Mesh, len(shells))
	for i, shell := range shells {
		meshes[groups.Find(i)].Append(shell)
	}
	return slices.DeleteFunc(meshes, func(m geometry.Mesh) bool { return m.Faces == nil })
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
