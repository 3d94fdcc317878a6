package solid

import (
	"slices"

	"wfc/internal/geometry"
)

// A boolean cuts each piece of one solid along the lines where the other solid's surface meets
// it. Each fragment is then wholly inside the other solid, outside it, or on its surface, so one
// point of it tells whether it stays. Pieces away from the other solid are passed on untouched,
// which keeps the hundredth hole in a plate nearly as cheap as the first.

// Operation is a way to combine two solids.
type Operation uint8

// The operations.
const (
	Difference Operation = iota
	Union
	Intersection
)

// holds reports whether a point is in the result.
func (op Operation) holds(inFirst, inSecond bool) bool {
	switch op {
	case Union:
		return inFirst || inSecond
	case Intersection:
		return inFirst && inSecond
	}
	return inFirst && !inSecond
}

// Contact says how the surfaces of two solids met.
type Contact struct {
	// IsFlush is set if faces of the two lay in one plane and overlapped.
	IsFlush bool
	// IsChanged is set unless the result is the first solid.
	IsChanged bool
	// IsTouching is set if a corner of one lay on the surface of the other.
	IsTouching bool
	// IsTangled is set if one of them was inside out or crossed itself there. The result is then a guess.
	IsTangled bool
}

// Combine returns the result of a boolean on two closed solids. Faces that come from b have the material 0.
func Combine(a, b *Solid, op Operation, budget *geometry.Budget) (*Solid, Contact) {
	c := &combiner{op: op, budget: budget, sources: map[*source]*source{}}
	c.result = &Solid{
		Bounds: geometry.BoxOf(), IsClosed: true, faces: a.faces + b.faces,
		tolerance: max(a.tolerance, b.tolerance), pieces: make([]*piece, 0, len(a.pieces)+len(b.pieces)),
	}
	c.firstFaces = a.faces
	shared := a.Bounds.Intersection(&b.Bounds)
	c.region = shared.Grown(c.result.tolerance)
	losesSome := c.sift(a, b, c.keepsOfFirst, c.result.add)
	kept := len(c.result.pieces)
	c.sift(b, a, c.keepsOfSecond, c.addOfSecond)
	c.contact.IsChanged = losesSome || len(c.result.pieces) > kept
	return c.result, c.contact
}

type combiner struct {
	op         Operation
	budget     *geometry.Budget
	region     box // where the two can meet
	result     *Solid
	contact    Contact
	firstFaces int
	sources    map[*source]*source // what each face of the second solid has become
}

// keepsOfFirst reports whether a fragment of the first solid is part of the result's surface. front and back say whether the space just
// in front of it and just behind it is inside the second solid. It is kept if the result is behind it and not in front.
func (c *combiner) keepsOfFirst(front, back bool) bool {
	return c.op.holds(true, back) && !c.op.holds(false, front)
}

// keepsOfSecond is keepsOfFirst for a fragment of the second solid. It drops a fragment that lies on the first solid's surface (front !=
// back), because keepsOfFirst decides those.
func (c *combiner) keepsOfSecond(front, back bool) bool {
	return front == back && c.op.holds(front, true) != c.op.holds(front, false)
}

func (c *combiner) addOfSecond(p *piece) {
	from := c.sources[p.source]
	if from == nil {
		from = &source{number: c.firstFaces + p.source.number, normal: p.source.normal, isArbitrary: p.source.isArbitrary}
		if c.op == Difference {
			from.normal = from.normal.Mul(-1)
		}
		c.sources[p.source] = from
	}
	added := *p
	added.source = from
	if c.op == Difference {
		added.flip()
	}
	c.result.add(&added)
}

// sift splits the pieces of own where the surface of other crosses them, and calls add for the fragments that keeps accepts. It reports
// whether any fragment was dropped.
func (c *combiner) sift(own, other *Solid, keeps func(front, back bool) bool, add func(*piece)) (dropsSome bool) {
	other, keepsOutside := other.column(&c.region, c.budget), keeps(false, false)
	tolerance := c.result.tolerance
	c.budget.Spend(len(own.pieces) / 4)
	for _, p := range own.pieces {
		if !p.bounds.Meets(&c.region) {
			dropsSome = dropsSome || !keepsOutside
			if keepsOutside {
				add(p)
			}
			continue
		}
		c.contact.IsTouching = c.contact.IsTouching || slices.ContainsFunc(p.corners, func(corner vec) bool {
			return other.isNear(corner, tolerance, c.budget)
		})
		var kept []*piece
		isWhole := true
		other.fragments(p, tolerance, c.budget, func(corners []vec) {
			front, back := other.winding(corners, p.normal, tolerance, c.budget)
			c.contact.IsTangled = c.contact.IsTangled || min(front, back) < 0 || max(front, back) > 1
			c.contact.IsFlush = c.contact.IsFlush || front != back
			stays := keeps(front > 0, back > 0)
			dropsSome = dropsSome || !stays
			isWhole = isWhole && stays && front == back
			if stays {
				fragment := p.with(corners)
				fragment.isFlush = p.isFlush || front != back
				kept = append(kept, fragment)
			}
		})
		if isWhole {
			kept = []*piece{p}
		}
		for _, fragment := range kept {
			add(fragment)
		}
	}
	return dropsSome
}
