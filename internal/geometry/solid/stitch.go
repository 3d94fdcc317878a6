package solid

import (
	"cmp"
	"math"
	"slices"

	"wfc/internal/geometry"
)

// Mesh stitches the pieces into faces again, in four steps:
//
//  1. Corners at one place become one vertex.
//  2. A vertex that lies on a neighbour's side (a T-junction) becomes a corner of that neighbour.
//  3. Sides between the pieces of one face cancel, which leaves its outline.
//  4. Vertices that only interrupt a straight edge are dropped.
//
// isExact is false if the result is not closed, as can happen where surfaces come very near without touching.
func (s *Solid) Mesh(budget *geometry.Budget) (m geometry.Mesh, isExact bool) {
	pieces := slices.Clone(s.pieces)
	slices.SortStableFunc(pieces, func(a, b *piece) int { return a.source.number - b.source.number })
	st := &stitcher{tolerance: 4 * s.tolerance, budget: budget, cells: map[cell][]int{}}
	welded := make([]geometry.Face, len(pieces))
	for i := 0; i < len(pieces) && budget.Spend(40*len(pieces[i].corners)); i++ {
		welded[i].Corners = st.weld(pieces[i].corners)
	}
	st.findJunctions(welded)
	var outlines []outline
	for start, end := 0, 0; start < len(pieces); start = end {
		o := outline{source: pieces[start].source}
		for ; end < len(pieces) && pieces[end].source.number == o.number; end++ {
			o.isFlush = o.isFlush || pieces[end].isFlush
		}
		o.sides = st.outerSides(welded[start:end])
		outlines = append(outlines, o)
	}
	m.Vertices = st.vertices
	isNeeded := st.neededVertices(outlines)
	for _, o := range outlines {
		loops, hasHoles := geometry.Outlines(m.Vertices, o.normal, shortcut(o.sides, isNeeded), budget)
		for _, loop := range loops {
			m.Faces = append(m.Faces, geometry.Face{
				Corners: loop, Material: o.material, Piece: o.piece, IsArbitrary: o.isArbitrary || o.isFlush || hasHoles,
			})
		}
	}
	m = m.Compact()
	return m, m.IsOriented()
}

// outline is what is left of one face.
type outline struct {
	*source
	sides   [][2]int
	isFlush bool
}

type stitcher struct {
	tolerance float64
	budget    *geometry.Budget
	vertices  []vec
	cells     map[cell][]int
	// junctions has the vertices that lie on an edge, from its first vertex to its second.
	junctions map[geometry.Edge][]int
}

// cell is a cube of a grid, by which near vertices are found.
type cell [3]int64

func (st *stitcher) cellOf(p vec, shift float64) (c cell) {
	for axis, x := range p {
		// The grid is offset, so that round numbers are not on its lines.
		c[axis] = int64(math.Floor((x+shift)/(64*st.tolerance) + 0.381966))
	}
	return c
}

func (st *stitcher) weld(corners []vec) []int {
	welded := make([]int, len(corners))
	for i, corner := range corners {
		welded[i] = st.vertexAt(corner)
	}
	return welded
}

func (st *stitcher) vertexAt(p vec) int {
	low, high := st.cellOf(p, -st.tolerance), st.cellOf(p, st.tolerance)
	for x := low[0]; x <= high[0]; x++ {
		for y := low[1]; y <= high[1]; y++ {
			for z := low[2]; z <= high[2]; z++ {
				for _, v := range st.cells[cell{x, y, z}] {
					if st.vertices[v].Sub(p).Len() <= st.tolerance {
						return v
					}
				}
			}
		}
	}
	home := st.cellOf(p, 0)
	st.cells[home], st.vertices = append(st.cells[home], len(st.vertices)), append(st.vertices, p)
	return len(st.vertices) - 1
}

func (st *stitcher) findJunctions(faces []geometry.Face) {
	boxes := make([]box, len(st.vertices))
	for v, p := range st.vertices {
		boxes[v] = box{Min: p, Max: p}
	}
	tree := geometry.NewTree(boxes)
	st.junctions = map[geometry.Edge][]int{}
	for edge, sides := range (geometry.Mesh{Vertices: st.vertices, Faces: faces}).Edges() {
		if edge[0] == edge[1] || len(sides) == 2 && sides[0].From == sides[1].To {
			continue
		}
		from, to := st.vertices[edge[0]], st.vertices[edge[1]]
		var between []int
		tree.Search(st.budget, func(b *box) bool { return b.MeetsSegment(from, to, st.tolerance) }, func(v int) {
			if v != edge[0] && v != edge[1] && st.isBetween(v, edge[0], edge[1]) {
				between = append(between, v)
			}
		})
		if between != nil {
			run := to.Sub(from)
			slices.SortFunc(between, func(a, b int) int { return cmp.Compare(st.vertices[a].Dot(run), st.vertices[b].Dot(run)) })
			st.junctions[edge] = between
		}
	}
}

func (st *stitcher) isBetween(v, a, b int) bool {
	run, offset := st.vertices[b].Sub(st.vertices[a]), st.vertices[v].Sub(st.vertices[a])
	along := offset.Dot(run)
	return along > 0 && along < run.Dot(run) && offset.Cross(run).Len() <= st.tolerance*run.Len()
}

// outerSides returns the sides of some pieces, divided at junctions, that no other of them runs back along.
func (st *stitcher) outerSides(pieces []geometry.Face) (outer [][2]int) {
	var all [][2]int
	for i := range pieces {
		for from, to := range pieces[i].Sides() {
			between, at := st.junctions[geometry.EdgeOf(from, to)], from
			for k := range between {
				if from > to {
					k = len(between) - 1 - k
				}
				all, at = append(all, [2]int{at, between[k]}), between[k]
			}
			all = append(all, [2]int{at, to})
		}
	}
	surplus := make(map[[2]int]int, len(all))
	for _, side := range all {
		surplus[side]++
		surplus[[2]int{side[1], side[0]}]--
	}
	for _, side := range all {
		if surplus[side] > 0 {
			surplus[side]--
			outer = append(outer, side)
		}
	}
	return outer
}

// neededVertices marks all but those that lie in a straight line between their only two neighbours.
func (st *stitcher) neededVertices(outlines []outline) []bool {
	neighbours := make([][]int, len(st.vertices))
	meet := func(v, other int) {
		if len(neighbours[v]) < 3 && !slices.Contains(neighbours[v], other) {
			neighbours[v] = append(neighbours[v], other)
		}
	}
	for _, o := range outlines {
		for _, side := range o.sides {
			meet(side[0], side[1])
			meet(side[1], side[0])
		}
	}
	isNeeded := make([]bool, len(st.vertices))
	for v, around := range neighbours {
		isNeeded[v] = len(around) != 2 || !st.isBetween(v, around[0], around[1])
	}
	return isNeeded
}

// shortcut joins the sides that meet at a vertex which is not needed.
func shortcut(sides [][2]int, isNeeded []bool) (short [][2]int) {
	next := map[int]int{}
	for _, side := range sides {
		if !isNeeded[side[0]] {
			next[side[0]] = side[1]
		}
	}
	for _, side := range sides {
		if !isNeeded[side[0]] {
			continue
		}
		for to, goesOn := next[side[1]]; goesOn; to, goesOn = next[side[1]] {
			delete(next, side[1])
			side[1] = to
		}
		short = append(short, side)
	}
	return short
}
