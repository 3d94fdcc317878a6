package solid

import (
	"cmp"
	"math"
	"slices"

	"wfc/internal/geometry"
)

// Grain is how far apart two points must be along each axis to count as two.
type Grain vec

// across returns the same for the distance from a plane.
func (g *Grain) across(normal vec) float64 {
	return math.Abs(normal[0])*g[0] + math.Abs(normal[1])*g[1] + math.Abs(normal[2])*g[2]
}

// meetsSegment reports whether a segment comes within a grain of a box.
func (g *Grain) meetsSegment(b *box, from, to vec) bool {
	near := b.GrownBy(vec(*g))
	return near.MeetsSegment(from, to, 0)
}

// isOnSegment reports whether a point is within a grain of a segment.
func (g *Grain) isOnSegment(point, from, to vec) bool {
	var offset, run vec
	for axis, size := range g {
		if point[axis] < min(from[axis], to[axis])-size || point[axis] > max(from[axis], to[axis])+size {
			return false
		}
		offset[axis], run[axis] = (point[axis]-from[axis])/size, (to[axis]-from[axis])/size
	}
	return offset.Sub(run.Mul(nearestShare(offset, run))).Len() <= 1
}

// crossing is a point where an edge of one surface goes through a face of the other.
type crossing struct {
	at         vec
	share      float64 // of the way along the edge
	edge, face int32
	isEntering bool
}

// meeting works out where two carvings meet. It changes neither.
type meeting struct {
	grain  Grain
	budget *geometry.Budget
	// isDoubtful is set once the two are found to touch, or one of them to cross itself.
	isDoubtful bool
}

// crossAll returns the crossings of some edges of one surface with some faces of another, by edge and then along it.
// The shorter of the two lists gets a tree, which is searched for each item of the longer.
func (m *meeting) crossAll(own *Carving, edges []int32, other *Carving, faces []int32) (found []crossing) {
	edgeBox := func(i int) box { return own.boxOf(&own.edges[edges[i]]) }
	faceBox := func(i int) box { return *other.index.Box(int(faces[i])) }
	isByEdge := len(edges) > len(faces)
	indexed, sought, count := edgeBox, faceBox, len(faces)
	if isByEdge {
		indexed, sought, count = faceBox, edgeBox, len(edges)
	}
	boxes := make([]box, min(len(edges), len(faces)))
	for i := range boxes {
		boxes[i] = indexed(i)
		boxes[i] = boxes[i].GrownBy(vec(m.grain))
	}
	m.budget.Spend(16 * len(boxes))
	tree := geometry.NewTree(boxes)
	for i := 0; i < count && len(boxes) > 0 && !m.isDoubtful && m.budget.Spend(2); i++ {
		near := sought(i)
		tree.Search(m.budget, near.Meets, func(k int) {
			e, f := k, i
			if isByEdge {
				e, f = i, k
			}
			if c, isThere := m.cross(own, edges[e], other, faces[f]); isThere {
				found = append(found, c)
			}
		})
	}
	slices.SortFunc(found, func(a, b crossing) int {
		if a.edge != b.edge {
			return cmp.Compare(a.edge, b.edge)
		}
		return cmp.Compare(a.share, b.share)
	})
	return found
}

func (m *meeting) cross(own *Carving, e int32, other *Carving, f int32) (c crossing, isThere bool) {
	from, to, surface := own.vertices[own.edges[e].from], own.vertices[own.edges[e].to], &other.faces[f]
	fromHeight, toHeight, thickness := surface.height(from), surface.height(to), m.grain.across(surface.normal)
	if math.Abs(fromHeight) <= thickness && m.isInFace(other, f, from) || math.Abs(toHeight) <= thickness && m.isInFace(other, f, to) {
		m.isDoubtful = true
	}
	if fromHeight*toHeight >= 0 {
		return c, false
	}
	share := fromHeight / (fromHeight - toHeight)
	c = crossing{at: geometry.Lerp(from, to, share), share: share, edge: e, face: f, isEntering: fromHeight > 0}
	isThere = m.isInFace(other, f, c.at)
	// An edge that lies in the face's plane has no one point of crossing.
	m.isDoubtful = m.isDoubtful || isThere && math.Abs(fromHeight-toHeight) <= 2*thickness
	return c, isThere
}

// isInFace reports whether a point in the plane of a face is inside it. A point on its outline makes the meeting doubtful.
//
// It follows a ray in the plane to the first edge, and looks at which side of that the face is on. In a face with many edges
// the ray starts short, so that it never passes the far ones.
func (m *meeting) isInFace(c *Carving, number int32, point vec) bool {
	f, bounds := &c.faces[number], c.index.Box(int(number))
	if near := bounds.GrownBy(vec(m.grain)); !near.Meets(&box{Min: point, Max: point}) {
		return false
	}
	axis := geometry.LongestAxis(f.normal)
	x, y := (axis+1)%3, (axis+2)%3
	var ray vec
	ray[x], ray[y] = 1, 0.3719 // an odd slope misses the corners of tidy models
	ray[axis] = -(f.normal[x] + f.normal[y]*ray[y]) / f.normal[axis]
	longest := bounds.Max[x] - point[x] + m.grain[x]
	length := longest
	if f.hasManyEdges() {
		length /= 4096
	}
	for ; ; length *= 8 {
		nearest, isInside, end := length, false, point.Add(ray.Mul(length))
		c.edgesOf(f, m.budget, func(b *box) bool { return m.grain.meetsSegment(b, point, end) }, func(_ int32, e *edge) {
			from, to := &c.vertices[e.from], &c.vertices[e.to]
			m.isDoubtful = m.isDoubtful || m.grain.isOnSegment(point, *from, *to)
			fromSide, toSide := from[y]-point[y]-ray[y]*(from[x]-point[x]), to[y]-point[y]-ray[y]*(to[x]-point[x])
			if (fromSide > 0) == (toSide > 0) {
				return
			}
			share := fromSide / (fromSide - toSide)
			if way := from[x] + share*(to[x]-from[x]) - point[x]; way > 0 && way < nearest {
				nearest, isInside = way, (toSide > 0) == (f.normal[axis] > 0) == (e.left == number)
				m.isDoubtful = m.isDoubtful || min(share, 1-share) < 1e-11
			}
		})
		if nearest < length || length >= longest || !m.budget.Spend(1) {
			return isInside
		}
	}
}

// contains reports whether a point that is not on a surface is inside it.
func (m *meeting) contains(c *Carving, point vec) bool {
	if !c.bounds.Meets(&box{Min: point, Max: point}) {
		return false
	}
	for _, ray := range rays {
		cast, winding, end := meeting{grain: m.grain, budget: m.budget}, 0, point.Add(ray.Mul(c.bounds.Max[2]-point[2]+m.grain[2]))
		c.index.Search(m.budget, func(b *box) bool { return m.grain.meetsSegment(b, point, end) }, func(f int) {
			height, slope := c.faces[f].height(point), c.faces[f].normal.Dot(ray)
			if height*slope < 0 && cast.isInFace(c, int32(f), point.Add(ray.Mul(-height/slope))) {
				winding += sideOf(slope, 0)
			}
		})
		if !cast.isDoubtful {
			m.isDoubtful = m.isDoubtful || winding < 0 || winding > 1
			return winding > 0
		}
	}
	m.isDoubtful = true
	return false
}

// startsInside says of some edges of one surface whether each starts inside another. Any edge that meets the other must be among them.
// A crossing tells that of both ends of its edge, and edges without one pass it on. Only a part that no crossing reaches needs a ray.
func (m *meeting) startsInside(own *Carving, edges []int32, crossings []crossing, other *Carving) []bool {
	numbers, vertices := own.scratch(), []int32{0}
	for _, i := range edges {
		for _, v := range [2]int32{own.edges[i].from, own.edges[i].to} {
			if numbers[v] == 0 {
				numbers[v], vertices = int32(len(vertices)), append(vertices, v)
			}
		}
	}
	groups := geometry.NewGroups(len(vertices))
	groupOf := func(v int32) int { return groups.Find(int(numbers[v])) }
	for i, on := range alongEdges(edges, crossings) {
		if e := &own.edges[edges[i]]; len(on) == 0 {
			groups.Join(groupOf(e.from), groupOf(e.to))
		}
	}
	isKnown, isInside := make([]bool, len(vertices)), make([]bool, len(vertices))
	learn := func(v int32, inside bool) {
		group := groupOf(v)
		m.isDoubtful = m.isDoubtful || isKnown[group] && isInside[group] != inside
		isKnown[group], isInside[group] = true, inside
	}
	for i, c := range crossings {
		if i > 0 && crossings[i-1].edge == c.edge {
			m.isDoubtful = m.isDoubtful || crossings[i-1].isEntering == c.isEntering
		} else {
			learn(own.edges[c.edge].from, !c.isEntering)
		}
		if i == len(crossings)-1 || crossings[i+1].edge != c.edge {
			learn(own.edges[c.edge].to, c.isEntering)
		}
	}
	starts := make([]bool, len(edges))
	for i := 0; i < len(edges) && m.budget.Spend(8); i++ {
		v := own.edges[edges[i]].from
		if !isKnown[groupOf(v)] {
			learn(v, m.contains(other, own.vertices[v]))
		}
		starts[i] = isInside[groupOf(v)]
	}
	for _, v := range vertices[1:] {
		numbers[v] = 0
	}
	return starts
}

// alongEdges yields the position of each edge, and its crossings. Both lists are in the order of the edges' numbers.
func alongEdges(edges []int32, crossings []crossing) func(yield func(int, []crossing) bool) {
	return func(yield func(int, []crossing) bool) {
		rest := crossings
		for i, e := range edges {
			count := 0
			for count < len(rest) && rest[count].edge == e {
				count++
			}
			if !yield(i, rest[:count]) {
				return
			}
			rest = rest[count:]
		}
	}
}
