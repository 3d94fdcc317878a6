package solid

import (
	"iter"
	"math"
	"slices"

	"wfc/internal/geometry"
)

// source is the face that a piece was cut from.
type source struct {
	number          int
	normal          vec
	material, piece int32
	isArbitrary     bool
}

// plane is the points p with normal·p = offset.
type plane struct {
	normal vec
	offset float64
}

func planeThrough(p, normal vec) plane { return plane{normal, normal.Dot(p)} }

// height returns how far a point is in front of the plane.
func (pl *plane) height(p vec) float64 {
	return pl.normal[0]*p[0] + pl.normal[1]*p[1] + pl.normal[2]*p[2] - pl.offset
}

// piece is a flat convex polygon. It never changes, so solids share it.
type piece struct {
	bounds box
	plane
	corners []vec
	area    float64
	source  *source
	isFlush bool // it lay on the other surface in a boolean
}

func newPiece(corners []vec, normal vec, from *source) *piece {
	return &piece{
		bounds: geometry.BoxOf(corners...), plane: planeThrough(corners[0], normal),
		corners: corners, area: areaVector(corners).Len(), source: from,
	}
}

func areaVector(corners []vec) (sum vec) {
	for i := 2; i < len(corners); i++ {
		sum = sum.Add(corners[i-1].Sub(corners[0]).Cross(corners[i].Sub(corners[0])))
	}
	return sum.Mul(0.5)
}

func sides(corners []vec) iter.Seq2[vec, vec] {
	return func(yield func(from, to vec) bool) {
		from := corners[len(corners)-1]
		for _, to := range corners {
			if !yield(from, to) {
				return
			}
			from = to
		}
	}
}

// with returns a piece in the same plane that has other corners.
func (p *piece) with(corners []vec) *piece {
	part := newPiece(corners, p.normal, p.source)
	part.plane, part.isFlush = p.plane, p.isFlush
	return part
}

// flip turns a piece over that nothing shares yet.
func (p *piece) flip() {
	p.corners, p.plane = slices.Clone(p.corners), plane{p.normal.Mul(-1), -p.offset}
	slices.Reverse(p.corners)
}

// margin returns how far inside the piece's outline a point is, as seen along the normal. Outside, it is negative.
func (p *piece) margin(point vec) float64 {
	least := math.Inf(1)
	for from, to := range sides(p.corners) {
		inward := p.normal.Cross(to.Sub(from))
		least = min(least, inward.Dot(point.Sub(from))/inward.Len())
	}
	return least
}

// sideOf returns 1 for a height above a plane, -1 for one below, and 0 for one in it.
func sideOf(height, tolerance float64) int {
	switch {
	case height > tolerance:
		return 1
	case height < -tolerance:
		return -1
	}
	return 0
}

// split divides a convex polygon by a plane. A side that it does not reach into gets nil.
func split(corners []vec, by *plane, tolerance float64) (front, back []vec) {
	reachesFront, reachesBack := false, false
	for _, corner := range corners {
		side := sideOf(by.height(corner), tolerance)
		reachesFront, reachesBack = reachesFront || side > 0, reachesBack || side < 0
	}
	switch {
	case !reachesBack:
		return corners, nil
	case !reachesFront:
		return nil, corners
	}
	for from, to := range sides(corners) {
		fromHeight, toHeight := by.height(from), by.height(to)
		side := sideOf(toHeight, tolerance)
		if side*sideOf(fromHeight, tolerance) < 0 {
			crossing := geometry.Lerp(from, to, fromHeight/(fromHeight-toHeight))
			front, back = append(front, crossing), append(back, crossing)
		}
		if side >= 0 {
			front = append(front, to)
		}
		if side <= 0 {
			back = append(back, to)
		}
	}
	return front, back
}
