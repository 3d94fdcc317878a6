package solid

import (
	"math"
	"slices"

	"wfc/internal/geometry"
	"wfc/internal/slab"
)

// Carving is a closed surface that booleans change in place. One costs what the cutter and the faces near it do, however much has
// been cut before. It takes only cuts in which nothing is flush or touches: see Cut. Combine does the others.
//
// A face is its plane and the edges that have it on one side, in no order. So a hole costs only its own edges, and the outlines
// are put together once, by Mesh.
type Carving struct {
	vertices []vec
	isGone   []bool // for each vertex
	edges    []edge
	faces    []face
	// index has a box for each face. A box stays as it is when its face loses a part.
	index geometry.Forest
	// bounds holds all of those boxes.
	bounds    box
	liveEdges int
	lists     slab.Slab[int32]
	// numbers is room for one number for each vertex, for a walk that leaves it zero again.
	numbers []int32
	extent  extent
}

// edge runs from one vertex to another, with its left face on the left as seen from outside.
type edge struct {
	from, to, left, right int32
	isGone                bool
}

type face struct {
	plane
	// edges may have some that are gone.
	edges []int32
	// index has a box for each of the first edges. It is nil while there are few.
	index           *geometry.Forest
	material, piece int32
	isArbitrary     bool
}

// NewCarving returns nil unless exactly two faces meet at each edge of a mesh, and all are flat and have an area.
func NewCarving(m geometry.Mesh, budget *geometry.Budget) *Carving {
	c := &Carving{vertices: slices.Clip(m.Vertices), isGone: slices.Repeat([]bool{true}, len(m.Vertices)), bounds: geometry.BoxOf()}
	c.faces, c.edges = make([]face, 0, len(m.Faces)), make([]edge, 0, len(m.Faces)+len(m.Vertices))
	c.index.Grow(len(m.Faces))
	for i := range m.Faces {
		f, bounds := &m.Faces[i], geometry.BoxOf()
		normal := m.Normal(f)
		if !budget.Spend(8*len(f.Corners)) || normal == (vec{}) || m.IsBent(f) {
			return nil
		}
		for _, v := range f.Corners {
			bounds.Add(m.Vertices[v])
		}
		c.addFace(face{plane: planeThrough(m.Vertices[f.Corners[0]], normal), material: f.Material, piece: f.Piece, isArbitrary: f.IsArbitrary},
			&bounds, len(f.Corners))
	}
	for e, sides := range m.Edges() {
		if len(sides) != 2 || sides[0].From != sides[1].To || m.Vertices[e[0]] == m.Vertices[e[1]] {
			return nil
		}
		if sides[0].Face != sides[1].Face { // else it only leads to a hole
			c.addEdge(edge{from: int32(sides[0].From), to: int32(sides[0].To), left: int32(sides[0].Face), right: int32(sides[1].Face)})
		}
	}
	return c
}

func (c *Carving) addFace(f face, bounds *box, edges int) int32 {
	f.edges, f.index = c.lists.Slice(edges)[:0], nil
	c.faces = append(c.faces, f)
	c.index.Add(*bounds)
	c.bounds.Include(bounds)
	return int32(len(c.faces) - 1)
}

func (c *Carving) addEdge(e edge) {
	for _, f := range [2]int32{e.left, e.right} {
		c.faces[f].edges = append(c.faces[f].edges, int32(len(c.edges)))
	}
	c.edges, c.liveEdges, c.isGone[e.from], c.isGone[e.to] = append(c.edges, e), c.liveEdges+1, false, false
}

func (c *Carving) addVertex(at vec) int32 {
	c.vertices, c.isGone = append(c.vertices, at), append(c.isGone, false)
	return int32(len(c.vertices) - 1)
}

// Clone returns a carving that can be cut apart from this one.
func (c *Carving) Clone() *Carving {
	twin := &Carving{
		vertices: slices.Clip(c.vertices), isGone: slices.Clone(c.isGone), edges: slices.Clone(c.edges), faces: slices.Clone(c.faces),
		index: c.index.Clone(), bounds: c.bounds, liveEdges: c.liveEdges,
	}
	for i := range twin.faces {
		twin.faces[i].edges, twin.faces[i].index = slices.Clip(twin.faces[i].edges), nil
	}
	return twin
}

// IsEmpty reports whether nothing is left.
func (c *Carving) IsEmpty() bool { return c.liveEdges == 0 }

// Size is about the number of vertices.
func (c *Carving) Size() int { return c.liveEdges * 2 / 3 }

func (c *Carving) boxOf(e *edge) box {
	bounds := box{Min: c.vertices[e.from], Max: c.vertices[e.from]}
	bounds.Add(c.vertices[e.to])
	return bounds
}

// hasManyEdges reports whether it pays to search a face's edges through an index.
func (f *face) hasManyEdges() bool { return len(f.edges) > 64 }

// edgesOf visits a face's edges: at least those whose boxes pass a test.
func (c *Carving) edgesOf(f *face, budget *geometry.Budget, passes func(*box) bool, visit func(int32, *edge)) {
	if !f.hasManyEdges() {
		budget.Spend(2 * len(f.edges))
		for _, i := range f.edges {
			if e := &c.edges[i]; !e.isGone {
				visit(i, e)
			}
		}
		return
	}
	if f.index == nil {
		f.index = new(geometry.Forest)
	}
	for _, i := range f.edges[f.index.Len():] {
		f.index.Add(c.boxOf(&c.edges[i]))
	}
	f.index.Search(budget, passes, func(item int) {
		if e := &c.edges[f.edges[item]]; !e.isGone {
			visit(f.edges[item], e)
		}
	})
}

func (c *Carving) scratch() []int32 {
	c.numbers = append(c.numbers, make([]int32, len(c.vertices)-len(c.numbers))...)
	return c.numbers
}

// Mesh returns the faces with their outlines.
func (c *Carving) Mesh(budget *geometry.Budget) geometry.Mesh {
	m, numbers := geometry.Mesh{Vertices: make([]vec, 0, c.Size()), Faces: make([]geometry.Face, 0, len(c.faces))}, make([]int, len(c.vertices))
	for v, at := range c.vertices {
		if !c.isGone[v] {
			numbers[v], m.Vertices = len(m.Vertices), append(m.Vertices, at)
		}
	}
	var sides [][2]int
	var corners slab.Slab[int]
	for i := range c.faces {
		f := &c.faces[i]
		sides = sides[:0]
		for _, k := range f.edges {
			if e := &c.edges[k]; !e.isGone && e.left == int32(i) {
				sides = append(sides, [2]int{numbers[e.from], numbers[e.to]})
			} else if !e.isGone {
				sides = append(sides, [2]int{numbers[e.to], numbers[e.from]})
			}
		}
		budget.Spend(8 * len(sides))
		made := geometry.Face{Material: f.material, Piece: f.piece, IsArbitrary: f.isArbitrary}
		if made.Corners = corners.Slice(min(len(sides), shortOutline)); chain(sides, made.Corners) {
			m.Faces = append(m.Faces, made)
			continue
		}
		outlines, hasHoles := geometry.Outlines(m.Vertices, f.normal, sides, budget)
		for _, made.Corners = range outlines {
			made.IsArbitrary = f.isArbitrary || hasHoles
			m.Faces = append(m.Faces, made)
		}
	}
	return m
}

// shortOutline is one side fewer than two loops need.
const shortOutline = 5

// chain puts the corners of a few sides in order. It reports false for none, and for so many that they could be several loops.
func chain(sides [][2]int, corners []int) bool {
	if len(sides) == 0 || len(sides) > shortOutline {
		return false
	}
	for i, at := 0, 0; i < len(sides); i++ {
		corners[i] = sides[at][0]
		at = max(slices.IndexFunc(sides, func(next [2]int) bool { return next[0] == sides[at][1] }), 0)
	}
	return true
}

// extent is the bounds of the vertices under one transform, as far as they have been looked at.
type extent struct {
	transform geometry.Matrix
	bounds    box
	// outermost has a vertex that lies on each side of the bounds.
	outermost [6]int
	seen      int
}

// Bounds returns the box around the vertices after a transform. Asked again with the same one, it looks only at the new vertices,
// unless a cut has taken an outermost one.
func (c *Carving) Bounds(transform geometry.Matrix, budget *geometry.Budget) geometry.Box {
	x := &c.extent
	if x.seen == 0 || x.transform != transform || slices.ContainsFunc(x.outermost[:], func(v int) bool { return c.isGone[v] }) {
		*x = extent{transform: transform, bounds: geometry.BoxOf()}
	}
	for budget.Spend(len(c.vertices) - x.seen); x.seen < len(c.vertices); x.seen++ {
		at := geometry.Apply(&transform, c.vertices[x.seen])
		for axis := 0; axis < 3 && !c.isGone[x.seen]; axis++ {
			// Rounding must not move the mark to a vertex on the same side, which the next cut is more likely to take.
			slack := 1e-12 * math.Abs(at[axis])
			if at[axis] < x.bounds.Min[axis]-slack {
				x.bounds.Min[axis], x.outermost[axis] = at[axis], x.seen
			}
			if at[axis] > x.bounds.Max[axis]+slack {
				x.bounds.Max[axis], x.outermost[3+axis] = at[axis], x.seen
			}
		}
	}
	return x.bounds
}
