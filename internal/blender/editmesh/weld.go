package editmesh

import (
	"math"
	"slices"
)

// Welded returns the mesh with one vertex for each run of selected ones that are joined by edges without a length.
// isSure is false if any other two are near enough to be merged, since Blender's choice among those is its own.
func (m Mesh) Welded(distance float64) (welded Mesh, isSure bool) {
	const noLength = 1e-12
	// Each vertex leads to a lower one of its run, and the lowest to itself.
	leads := make([]int, len(m.Vertices))
	for v := range leads {
		leads[v] = v
	}
	lowest := func(v int) int {
		for leads[v] != v {
			v, leads[v] = leads[v], leads[leads[v]]
		}
		return v
	}
	for e := range m.allEdges {
		if m.selected[e[0]] && m.selected[e[1]] && m.Vertices[e[0]].Sub(m.Vertices[e[1]]).Len() <= noLength {
			a, b := lowest(e[0]), lowest(e[1])
			leads[max(a, b)] = min(a, b)
		}
	}
	numbers := make([]int, len(m.Vertices))
	for v, at := range m.Vertices {
		if lowest(v) == v {
			numbers[v] = welded.addVertex(at)
			welded.selected[numbers[v]] = m.selected[v]
		} else {
			numbers[v] = numbers[lowest(v)]
		}
	}
	for _, f := range m.Faces {
		f = f.Renumbered(func(v int) int { return numbers[v] })
		if f.Corners = slices.Compact(f.Corners); f.Corners[0] == f.Corners[len(f.Corners)-1] {
			f.Corners = f.Corners[1:]
		}
		if len(f.Corners) >= 3 {
			welded.Faces = append(welded.Faces, f)
		}
	}
	if len(m.wires) > 0 || len(welded.Faces) == 0 || welded.hasNeighbours(distance) {
		return m, false
	}
	return welded, true
}

// hasNeighbours reports whether two selected vertices may be within a distance of each other.
func (m Mesh) hasNeighbours(distance float64) bool {
	// Two such vertices share a cell of twice that size in at least one of eight grids, which are shifted by half a cell.
	size := 2.01 * max(distance, 1e-7)
	for grid := range 8 {
		isTaken := map[vec]bool{}
		for v, cell := range m.Vertices {
			for axis := range cell {
				cell[axis] = math.Floor(cell[axis]/size + float64(grid>>axis&1)/2)
			}
			if m.selected[v] && isTaken[cell] {
				return true
			}
			isTaken[cell] = isTaken[cell] || m.selected[v]
		}
	}
	return false
}
