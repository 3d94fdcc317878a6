package editmesh

import (
	"math"

	"wfc/internal/geometry"
)

// Bevel says which edges Bevelled rounds, and how.
type Bevel struct {
	// Width is how far each of an edge's two faces is cut back.
	Width    float64
	Segments int
	// IsForSelection chooses the selected edges. Otherwise it is those whose faces meet at more than Angle, which may be negative.
	IsForSelection bool
	Angle          float64
	// IsRough asks for no more than a bound, as for a profile that is not round.
	IsRough bool
}

// Fit says how near a mesh is to the one that Blender builds.
type Fit struct {
	// Within is the most by which the two surfaces are apart. It is infinite if nothing can be said.
	Within float64
	// IsRough is set if Blender's mesh has other faces. Otherwise each of its vertices is that near to one of this mesh.
	IsRough bool
}

// Bevelled returns the mesh with some edges rounded, and the new faces selected. It builds the corners that boxes, cylinders and
// tapers have. A mesh with any other comes back as it is, as a rough fit.
func (m Mesh) Bevelled(b Bevel) (Mesh, Fit) {
	v := &beveller{Bevel: b, from: m, normals: m.Normals(), twins: map[corner]corner{}, isChosen: map[corner]bool{}}
	if v.chooseEdges(); len(v.chosen) == 0 || b.Width <= 0 {
		return m, Fit{}
	}
	if !v.IsRough && v.cutBack() && v.facesKeepTheirSides() {
		return v.round(), Fit{Within: v.within}
	}
	return m, Fit{Within: v.roughBound(), IsRough: true}
}

// corner is one corner of a face. It also stands for the side that leaves it.
type corner struct{ face, position int }

type beveller struct {
	Bevel
	from, to Mesh
	normals  []vec
	// twins has for each side the one that runs back along it, if exactly two faces share their edge.
	twins map[corner]corner
	// chosen has one side of each edge to round, and isChosen both.
	chosen   []corner
	isChosen map[corner]bool
	// moved has for each corner the vertex that takes its place.
	moved map[corner]int
	// fans has the corners around each vertex that has a chosen edge, clockwise as seen from outside.
	fans   [][]corner
	within float64
}

func (b *beveller) step(c corner, by int) corner {
	n := len(b.from.Faces[c.face].Corners)
	return corner{c.face, (c.position + by + n) % n}
}

func (b *beveller) vertex(c corner) int { return b.from.Faces[c.face].Corners[c.position] }
func (b *beveller) at(c corner) vec     { return b.from.Vertices[b.vertex(c)] }

// towards returns the direction from a corner to the next one, or with -1 to the one before.
func (b *beveller) towards(c corner, by int) vec {
	return geometry.Unit(b.at(b.step(c, by)).Sub(b.at(c)))
}

func (b *beveller) angleAt(c corner) float64 {
	return geometry.Angle(b.towards(c, 1), b.towards(c, -1))
}

func (b *beveller) chooseEdges() {
	const unsure = 1e-4 // Blender compares the angles in float32
	var selected map[edge]bool
	if b.IsForSelection {
		selected = b.from.selection().edges
	}
	for e, sides := range b.from.Edges() {
		if len(sides) != 2 || sides[0].Face == sides[1].Face {
			continue
		}
		first, second := corner{sides[0].Face, sides[0].Corner}, corner{sides[1].Face, sides[1].Corner}
		if sides[0].From == sides[1].To {
			b.twins[first], b.twins[second] = second, first
		}
		beyond := geometry.Angle(b.normals[first.face], b.normals[second.face]) - b.Angle
		if selected[e] || !b.IsForSelection && beyond > -unsure {
			b.chosen, b.isChosen[first], b.isChosen[second] = append(b.chosen, first), true, true
			b.IsRough = b.IsRough || !b.IsForSelection && beyond < unsure
		}
	}
}

// roughBound returns how far the bevel can take the surface. It is farthest at a sharp tip. A bevel that takes away much of the
// volume has no bound that would be of use.
func (b *beveller) roughBound() float64 {
	reach, length := math.Sqrt2, 0.0
	for c := range b.isChosen {
		length += b.at(b.step(c, 1)).Sub(b.at(c)).Len() / 2
		for _, end := range []struct{ at, other corner }{{c, b.step(c, -1)}, {b.step(c, 1), b.step(c, 1)}} {
			angle := b.angleAt(end.at)
			if b.isChosen[end.other] {
				angle /= 2
			}
			if b.isConvex(end.at) {
				reach = max(reach, 1/math.Sin(min(angle, math.Pi/2)))
			}
		}
	}
	const slack = 1.4 // Blender widens some bevels a little, to make their neighbours meet
	reach = max(reach, math.Sqrt2*slack) * b.Width
	if !(reach < 50*b.Width) || b.runsIntoItself() || length*b.Width*b.Width/2 > b.from.Area()*reach/10 {
		return math.Inf(1)
	}
	return reach
}

// runsIntoItself reports whether the bevel uses up some side. Blender then narrows all of it, or else tangles the mesh.
func (b *beveller) runsIntoItself() bool {
	// taken returns how much of a side goes at a corner, where it meets another.
	taken := func(side, at, other corner) float64 {
		_, hasTwin := b.twins[other] // the way to a hole has none, and is Blender's own choice
		angle, share := b.angleAt(at), 0.0
		if !hasTwin || angle > math.Pi-1e-3 || !b.isConvex(at) {
			return 0
		}
		if b.isChosen[other] {
			share++
		}
		if b.isChosen[side] {
			share += math.Cos(angle)
		}
		return b.Width * share / math.Sin(angle)
	}
	for side := range b.twins {
		next := b.step(side, 1)
		if gone := taken(side, side, b.step(side, -1)) + taken(side, next, next); gone > 0.99*b.at(next).Sub(b.at(side)).Len() {
			return true
		}
	}
	return false
}

func (b *beveller) isConvex(c corner) bool {
	return b.towards(c, 1).Cross(b.towards(c, -1)).Dot(b.normals[c.face]) > 1e-6
}

// cutBack finds the vertices that take the place of the old corners. It reports false if some corner is of a kind that is not built.
func (b *beveller) cutBack() bool {
	b.to, b.moved = Mesh{}, map[corner]int{}
	isDone, kept := map[int]bool{}, map[int]int{}
	for _, side := range b.chosen {
		for _, c := range []corner{side, b.step(side, 1)} {
			if _, isMoved := b.moved[c]; !isMoved && (isDone[b.vertex(c)] || !b.cutBackAround(c)) {
				return false
			}
			isDone[b.vertex(c)] = true
		}
	}
	for i, f := range b.from.Faces {
		for position, v := range f.Corners {
			if _, isMoved := b.moved[corner{i, position}]; isMoved {
				continue
			}
			if _, isKept := kept[v]; !isKept {
				kept[v] = b.to.addVertex(b.from.Vertices[v])
			}
			if b.moved[corner{i, position}] = kept[v]; isDone[v] { // two surfaces touch there
				return false
			}
		}
	}
	return len(b.from.wires) == 0
}

// cutBackAround does that for one vertex. It must have three edges, or four of which two opposite ones are chosen.
func (b *beveller) cutBackAround(first corner) bool {
	var fan []corner
	for c := first; len(fan) == 0 || c != first; {
		twin, hasTwin := b.twins[c]
		f := &b.from.Faces[c.face]
		if !hasTwin || len(fan) == 4 || !b.isConvex(c) || f.IsArbitrary || len(f.Corners) == 4 && b.from.IsBent(f) {
			return false
		}
		fan, c = append(fan, c), b.step(twin, 1)
	}
	isChosen := func(i int) bool { return b.isChosen[fan[i%len(fan)]] }
	if len(fan) < 3 || len(fan) == 4 && (isChosen(0) != isChosen(2) || isChosen(1) != isChosen(3) || isChosen(0) == isChosen(1)) {
		return false
	}
	b.fans = append(b.fans, fan)
	for i, c := range fan {
		if b.isChosen[c] && b.isChosen[b.step(c, -1)] { // the two sides move in, and meet
			inwards := b.towards(c, 1).Add(b.towards(c, -1))
			b.moved[c] = b.to.addVertex(b.at(c).Add(inwards.Mul(b.Width / math.Sin(b.angleAt(c)))))
		} else if !b.isChosen[c] {
			b.slide(c, fan[(i+1)%len(fan)])
		}
	}
	return b.within <= b.Width/20
}

// slide moves a vertex along an edge that is not chosen: the side which leaves one corner, and comes back to the next around the vertex.
func (b *beveller) slide(c, next corner) {
	var distances []float64
	if b.isChosen[b.step(c, -1)] {
		distances = append(distances, b.Width/math.Sin(b.angleAt(c)))
	}
	if b.isChosen[next] {
		distances = append(distances, b.Width/math.Sin(b.angleAt(next)))
	}
	// Where the two faces ask for other distances, Blender settles on something between them.
	first, last := distances[0], distances[len(distances)-1]
	b.within = max(b.within, b.Width/500+4*math.Abs(first-last))
	v := b.to.addVertex(b.at(c).Add(b.towards(c, 1).Mul((first + last) / 2)))
	for _, end := range []corner{c, next} {
		if _, isMoved := b.moved[end]; !isMoved || end == c {
			b.moved[end] = v
		}
	}
}

// startOf returns the vertex at which a side starts after the bevel, and endOf that at which it ends.
func (b *beveller) startOf(side corner) int { return b.moved[side] }

func (b *beveller) endOf(side corner) int {
	if !b.isChosen[side] {
		return b.moved[b.twins[side]]
	}
	return b.moved[b.step(side, 1)]
}

// facesKeepTheirSides reports whether no two bevels run into each other.
func (b *beveller) facesKeepTheirSides() bool {
	for side := range b.twins {
		run := b.to.Vertices[b.endOf(side)].Sub(b.to.Vertices[b.startOf(side)])
		if run.Dot(b.towards(side, 1)) < b.Width/100 {
			return false
		}
	}
	return true
}
