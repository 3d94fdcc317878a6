package editmesh

import (
	"slices"

	"wfc/internal/geometry"
)

// Extruded returns the mesh with a selected copy of its selection, in the same place. A quad
// joins each edge on the border to its copy, and a wire each vertex that is on no selected edge.
//
// If the selection is attached to other faces, its own faces give way to their copies.
// Otherwise they stay and are flipped, which is how a plane becomes a box.
func (m Mesh) Extruded() Mesh {
	x := extrusion{from: m, picked: m.selection(), copies: make([]int, len(m.Vertices))}
	x.to = Mesh{Mesh: geometry.Mesh{Vertices: slices.Clip(m.Vertices)}, selected: make([]bool, len(m.Vertices))}
	for v, at := range m.Vertices {
		if m.selected[v] {
			x.copies[v] = x.to.addVertex(at)
		}
	}
	walls, isAttached := x.walls()
	var moved []geometry.Face
	for i, f := range m.Faces {
		if !x.picked.faces[i] {
			x.to.Faces = append(x.to.Faces, f)
			continue
		}
		moved = append(moved, f.Renumbered(func(v int) int { return x.copies[v] }))
		if !isAttached {
			x.to.Faces = append(x.to.Faces, f.Flipped())
		}
	}
	x.to.Faces = slices.Concat(moved, x.to.Faces, walls)
	x.to.picked = &picked{edges: map[edge]bool{}, faces: make([]bool, len(x.to.Faces))}
	for i := range moved {
		x.to.picked.faces[i] = true
	}
	x.copyEdges()
	return x.to.withoutOrphans(m)
}

type extrusion struct {
	from, to Mesh
	picked   *picked
	copies   []int // of each selected vertex
}

// walls returns the quads on the border, and whether a selected edge has a face that is not selected.
func (x *extrusion) walls() (walls []geometry.Face, isAttached bool) {
	wall := func(a, b int, material int32) {
		walls = append(walls, geometry.Face{Corners: []int{a, b, x.copies[b], x.copies[a]}, Material: material})
	}
	for e, sides := range x.from.Edges() {
		if !x.picked.edges[e] {
			continue
		}
		inside := slices.DeleteFunc(slices.Clone(sides), func(side geometry.Side) bool { return !x.picked.faces[side.Face] })
		isAttached = isAttached || len(inside) < len(sides)
		switch len(inside) {
		case 0:
			wall(sides[0].To, sides[0].From, x.from.Faces[sides[0].Face].Material)
		case 1:
			wall(inside[0].From, inside[0].To, x.from.Faces[inside[0].Face].Material)
		}
	}
	for _, wire := range x.from.wires {
		if x.picked.edges[wire] {
			wall(wire[0], wire[1], 0)
		} else {
			x.to.wires = append(x.to.wires, wire)
		}
	}
	return walls, isAttached
}

// copyEdges selects the copies of the edges, and adds the wires.
func (x *extrusion) copyEdges() {
	isOnEdge := make([]bool, len(x.copies))
	for e := range x.picked.edges {
		x.to.selectEdge(x.copies[e[0]], x.copies[e[1]])
		isOnEdge[e[0]], isOnEdge[e[1]] = true, true
	}
	for v, isSelected := range x.from.selected {
		if isSelected && !isOnEdge[v] {
			x.to.wires = append(x.to.wires, edge{v, x.copies[v]})
		}
	}
}
