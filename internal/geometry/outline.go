package geometry

import (
	"cmp"
	"math"
	"slices"
)

// Outlines returns the corners of the faces that some sides enclose. The sides lie in one plane, and have the
// inside to their left as seen against the normal. Each hole is joined to the outline around it, as Face describes.
// Sides that form no loop are dropped.
func Outlines(vertices []Vec, normal Vec, sides [][2]int, budget *Budget) (outlines [][]int, hasHoles bool) {
	view := projection(normal)
	p := plane{func(v int) point { return view(vertices[v]) }, budget}
	var holes [][]int
	for _, loop := range p.loops(sides) {
		if p.area(loop) >= 0 {
			outlines = append(outlines, loop)
			continue
		}
		rightmost := slices.Index(loop, slices.MaxFunc(loop, p.compareX))
		holes = append(holes, slices.Concat(loop[rightmost:], loop[:rightmost]))
	}
	if outlines == nil {
		return holes, false
	}
	// Holes are joined from the right, and to the right, so no bridge can cross a hole that is yet to be joined.
	slices.SortStableFunc(holes, func(a, b []int) int { return p.compareX(b[0], a[0]) })
	owners := make([]int, len(holes))
	for i, hole := range holes {
		owners[i] = p.smallestAround(p.at(hole[0]), outlines)
	}
	for i, hole := range holes {
		outline := outlines[owners[i]]
		at := p.bridgehead(outline, p.at(hole[0]))
		outlines[owners[i]] = slices.Insert(outline, at+1, append(hole, hole[0], outline[at])...)
	}
	return outlines, holes != nil
}

// plane is the view of some vertices along a normal.
type plane struct {
	at     func(vertex int) point
	budget *Budget
}

func (p plane) compareX(a, b int) int { return cmp.Compare(p.at(a).x, p.at(b).x) }

func (p plane) loops(sides [][2]int) (loops [][]int) {
	leaving := make(map[int][]int, len(sides))
	for i, side := range sides {
		leaving[side[0]] = append(leaving[side[0]], i)
	}
	isUsed := make([]bool, len(sides))
	for first := range sides {
		var loop []int
		at := first
		for at >= 0 && !isUsed[at] {
			isUsed[at], loop = true, append(loop, sides[at][0])
			at = p.leftmost(sides, at, leaving[sides[at][1]])
		}
		if at == first && len(loop) >= 3 {
			loops = append(loops, loop)
		}
	}
	return loops
}

// leftmost picks the side that follows another. Where areas touch at a corner, turning left keeps them apart.
func (p plane) leftmost(sides [][2]int, after int, choices []int) int {
	if len(choices) == 0 {
		return -1
	}
	from, at := p.at(sides[after][0]), p.at(sides[after][1])
	bend := func(side int) float64 {
		to := p.at(sides[side][1])
		inX, inY, outX, outY := at.x-from.x, at.y-from.y, to.x-at.x, to.y-at.y
		return math.Atan2(inX*outY-inY*outX, inX*outX+inY*outY)
	}
	return slices.MaxFunc(choices, func(a, b int) int { return cmp.Compare(bend(a), bend(b)) })
}

func (p plane) area(loop []int) (sum float64) {
	a := p.at(loop[0])
	for i := 2; i < len(loop); i++ {
		b, c := p.at(loop[i-1]), p.at(loop[i])
		sum += (b.x-a.x)*(c.y-a.y) - (b.y-a.y)*(c.x-a.x)
	}
	return sum / 2
}

// smallestAround returns the position of the smallest outline that has a point inside it.
func (p plane) smallestAround(inner point, outlines [][]int) (smallest int) {
	least := math.Inf(1)
	for i := 0; i < len(outlines) && len(outlines) > 1 && p.budget.Spend(len(outlines[i])); i++ {
		isInside := false
		for from, to := range (&Face{Corners: outlines[i]}).Sides() {
			if a, b := p.at(from), p.at(to); (a.y > inner.y) != (b.y > inner.y) && inner.x < a.x+(b.x-a.x)*(inner.y-a.y)/(b.y-a.y) {
				isInside = !isInside
			}
		}
		if isInside && p.area(outlines[i]) < least {
			smallest, least = i, p.area(outlines[i])
		}
	}
	return smallest
}

// bridgehead returns the position of the nearest corner of an outline that can be seen from a point inside it, to its right.
func (p plane) bridgehead(outline []int, from point) int {
	points := make([]point, len(outline))
	for i, v := range outline {
		points[i] = p.at(v)
	}
	for isHidden := make([]bool, len(points)); p.budget.Spend(2 * len(points)); {
		nearest, least := -1, math.Inf(1)
		for i, to := range points {
			// A corner straight above or below is no good, since the hole may have a side that runs there.
			dx, dy := to.x-from.x, to.y-from.y
			if d := dx*dx + dy*dy; d < least && dx > 1e-9*math.Abs(dy) && !isHidden[i] && opensTowards(points, i, from) {
				nearest, least = i, d
			}
		}
		if nearest < 0 || !crosses(points, points[nearest], from) {
			return max(nearest, 0)
		}
		isHidden[nearest] = true
	}
	return 0
}

// opensTowards reports whether the way from a corner to a point starts inside the outline.
func opensTowards(outline []point, corner int, to point) bool {
	n := len(outline)
	before, at, after := outline[(corner+n-1)%n], outline[corner], outline[(corner+1)%n]
	if turn(before, at, after) > 0 {
		return turn(before, at, to) > 0 && turn(at, after, to) > 0
	}
	return turn(before, at, to) > 0 || turn(at, after, to) > 0
}

// crosses reports whether a segment from a corner of an outline meets any side but those at that corner.
func crosses(outline []point, from, to point) bool {
	left, right, bottom, top := min(from.x, to.x), max(from.x, to.x), min(from.y, to.y), max(from.y, to.y)
	a := outline[len(outline)-1]
	for _, b := range outline {
		switch {
		case a.x < left && b.x < left || a.x > right && b.x > right || a.y < bottom && b.y < bottom || a.y > top && b.y > top:
		case a != from && b != from && turn(from, to, a)*turn(from, to, b) <= 0 && turn(a, b, from)*turn(a, b, to) <= 0:
			return true
		}
		a = b
	}
	return false
}
