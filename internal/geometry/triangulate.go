package geometry

import (
	"cmp"
	"math"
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
	// Only a convex corner can be an ear, and a corner becomes convex only when a neighbour is clipped. So most of a face with
	// many holes never has to be looked at. A corner that is no ear yet goes to the end of the queue.
	queue := make([]int, 0, n)
	for i := range n {
		queue = c.enqueue(queue, (i+1)%n)
	}
	triangles := make([][3]int, 0, n-2)
	for at, refused := 1, 0; len(triangles) < n-2 && budget.Spend(4); {
		// If no corner is an ear, the outline crosses itself or has no area. One is clipped anyway, so that the loop ends.
		if len(queue) > 0 && n-len(triangles) > 3 {
			next := queue[0]
			queue, c.corners[next].isQueued = queue[1:], false
			if c.corners[next].isClipped {
				continue
			}
			if at = next; refused <= 2*(len(queue)+1) && !c.isEar(at) {
				queue, refused = c.enqueue(queue, at), refused+1
				continue
			}
		}
		before, after := c.corners[at].before, c.corners[at].after
		triangles = append(triangles, [3]int{f.Corners[before], f.Corners[at], f.Corners[after]})
		c.corners[before].after, c.corners[after].before, c.corners[at].isClipped = after, before, true
		c.corners[after].isResting = true
		queue, at, refused = c.enqueue(c.enqueue(queue, before), after), c.corners[after].after, 0
	}
	return triangles
}

// enqueue adds a corner if it is convex, and is not there yet.
func (c *earClipper) enqueue(queue []int, i int) []int {
	if corner := &c.corners[i]; !corner.isQueued && turn(c.corners[corner.before].point, corner.point, c.corners[corner.after].point) > 0 {
		corner.isQueued = true
		return append(queue, i)
	}
	return queue
}

type earClipper struct {
	corners []earCorner
	// blockers are the corners that are not convex. If any corner is inside an ear, one of these is. index has a box for each.
	blockers []int
	index    Forest
	budget   *Budget
}

type earCorner struct {
	point
	before, after       int
	isClipped, isQueued bool
	// isResting makes it miss one turn after a neighbour is clipped, which keeps the triangles from all fanning out of one corner.
	isResting bool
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
			c.index.Add(Box{corner.vec(), corner.vec()})
		}
	}
	return c
}

func (c *earClipper) isEar(at int) bool {
	tip := &c.corners[at]
	a, b, d := c.corners[tip.before].point, tip.point, c.corners[tip.after].point
	if tip.isResting || turn(a, b, d) <= 0 {
		tip.isResting = false
		return false
	}
	bounds := BoxOf(a.vec(), b.vec(), d.vec())
	bounds, isEar := bounds.Grown(1e-12*(math.Abs(d.x-a.x)+math.Abs(d.y-a.y))), true
	mayHoldCorner := func(box *Box) bool {
		return isEar && box.Meets(&bounds) && reachesLeftOf(box, a, b) && reachesLeftOf(box, b, d) && reachesLeftOf(box, d, a)
	}
	c.index.Search(c.budget, mayHoldCorner, func(item int) {
		corner := &c.corners[c.blockers[item]]
		isEar = corner.isClipped || corner.point == a || corner.point == b || corner.point == d
	})
	return isEar
}

// reachesLeftOf reports whether some of a box is on the line from one point to another, or to its left.
func reachesLeftOf(box *Box, from, to point) bool {
	leftmost := point{box.Max[0], box.Min[1]}
	if to.y > from.y {
		leftmost.x = box.Min[0]
	}
	if to.x > from.x {
		leftmost.y = box.Max[1]
	}
	return turn(from, to, leftmost) >= 0
}
