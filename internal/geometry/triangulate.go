package geometry

import (
	"cmp"
	"math"
	"slices"
)

// point is a vertex as seen along the normal of a face.
type point struct{ x, y float64 }

func (p point) vec() Vec { return Vec{p.x, p.y} }

// projection returns the view in which a face with this normal goes around anticlockwise.
func projection(normal Vec) func(Vec) point {
	axis := LongestAxis(normal)
	x, y := (axis+1)%3, (axis+2)%3
	if normal[axis] < 0 {
		x, y = y, x
	}
	return func(v Vec) point { return point{v[x], v[y]} }
}

// turn is 1 if c is to the left of the line from a to b, -1 if it is to the right, and 0 if it is on it but for rounding.
func turn(a, b, c point) int {
	abx, aby, acx, acy := b.x-a.x, b.y-a.y, c.x-a.x, c.y-a.y
	cross := abx*acy - aby*acx
	if math.Abs(cross) <= 1e-12*(abx*abx+aby*aby+acx*acx+acy*acy) {
		return 0
	}
	return cmp.Compare(cross, 0)
}

// Triangles divides a face, by clipping its ears. The triangles use every corner and side of
// the face, so a closed mesh stays closed. That holds even for an outline that crosses itself.
func (m Mesh) Triangles(f *Face, budget *Budget) [][3]int {
	n := len(f.Corners)
	if n == 3 {
		return [][3]int{[3]int(f.Corners)}
	}
	c := newEarClipper(m, f, budget)
	triangles := make([][3]int, 0, n-2)
	for at, refused := 1, 0; len(triangles) < n-2 && budget.Spend(4); {
		before, after := c.corners[at].before, c.corners[at].after
		// If a full pass finds no ear, the outline crosses itself or has no area. Clip the current corner anyway, so that the loop ends.
		if left := n - len(triangles); refused < left && left > 3 && !c.isEar(at) {
			at, refused = after, refused+1
			continue
		}
		triangles = append(triangles, [3]int{f.Corners[before], f.Corners[at], f.Corners[after]})
		c.corners[before].after, c.corners[after].before, c.corners[at].isClipped = after, before, true
		at, refused = c.corners[after].after, 0 // skipping a corner keeps the triangles from all fanning out of one
	}
	return triangles
}

type earClipper struct {
	corners []earCorner
	// blockers are the corners that are not convex, from left to right. If any corner is inside an ear, one of these is.
	blockers []int
	budget   *Budget
}

type earCorner struct {
	point
	before, after int
	isClipped     bool
}

func newEarClipper(m Mesh, f *Face, budget *Budget) *earClipper {
	n, project := len(f.Corners), projection(m.AreaVector(f))
	c := &earClipper{corners: make([]earCorner, n), budget: budget}
	for i, v := range f.Corners {
		c.corners[i] = earCorner{point: project(m.Vertices[v]), before: (i + n - 1) % n, after: (i + 1) % n}
	}
	uses := make(map[int]int, n)
	for _, v := range f.Corners {
		uses[v]++
	}
	for i, corner := range c.corners {
		// Where the outline touches itself, two convex corners can make one that is not.
		if uses[f.Corners[i]] > 1 || turn(c.corners[corner.before].point, corner.point, c.corners[corner.after].point) <= 0 {
			c.blockers = append(c.blockers, i)
		}
	}
	slices.SortFunc(c.blockers, func(a, b int) int { return cmp.Compare(c.corners[a].x, c.corners[b].x) })
	return c
}

func (c *earClipper) isEar(at int) bool {
	tip := &c.corners[at]
	a, b, d := c.corners[tip.before].point, tip.point, c.corners[tip.after].point
	if turn(a, b, d) <= 0 {
		return false
	}
	slack := 1e-12 * (math.Abs(d.x-a.x) + math.Abs(d.y-a.y))
	left, right := min(a.x, b.x, d.x)-slack, max(a.x, b.x, d.x)+slack
	bottom, top := min(a.y, b.y, d.y)-slack, max(a.y, b.y, d.y)+slack
	first, _ := slices.BinarySearchFunc(c.blockers, left, func(i int, x float64) int { return cmp.Compare(c.corners[i].x, x) })
	for _, i := range c.blockers[first:] {
		switch p := c.corners[i].point; {
		case p.x > right || !c.budget.Spend(1):
			return true
		case p.y < bottom || p.y > top || c.corners[i].isClipped || p == a || p == b || p == d:
		case turn(a, b, p) >= 0 && turn(b, d, p) >= 0 && turn(d, a, p) >= 0:
			return false
		}
	}
	return true
}
