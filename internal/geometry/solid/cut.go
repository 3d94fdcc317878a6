package solid

import (
	"cmp"
	"slices"

	"wfc/internal/geometry"
)

// Cut takes a cutter from the carving, or with Union adds it. Faces that come from the cutter have the material 0.
//
// ok is false, and nothing has changed, if a vertex or an edge of one comes within a grain of the other's faces or edges, or if one
// of them crosses itself there. Otherwise the two surfaces meet only where an edge goes cleanly through a face. Those points are
// then the only new vertices, and which of them an edge joins follows from the numbers of the faces, with no search by place.
func (c *Carving) Cut(cutter *Carving, op Operation, grain Grain, budget *geometry.Budget) (isChanged, ok bool) {
	m := &meeting{grain: grain, budget: budget}
	own, other := part{Carving: c}, part{Carving: cutter}
	own.findNear(cutter.bounds.GrownBy(vec(grain)), budget)
	other.near, other.nearFaces = upTo(len(cutter.edges)), upTo(len(cutter.faces))
	own.crossings = m.crossAll(c, own.near, cutter, other.nearFaces)
	other.crossings = m.crossAll(cutter, other.near, c, own.nearFaces)
	if m.isDoubtful {
		return false, false
	}
	own.startsInside = m.startsInside(c, own.near, own.crossings, cutter)
	other.startsInside = m.startsInside(cutter, other.near, other.crossings, c)
	seams := m.seams(&own, &other)
	if m.isDoubtful || !budget.Spend(0) {
		return false, false
	}
	before := len(c.edges)
	c.reserve(&own, &other, len(seams))
	losesSome := own.dropInside()
	graft := graft{into: c, from: &other, op: op, vertices: make([]int32, len(cutter.vertices)), faces: make([]int32, len(cutter.faces))}
	graft.addEdges()
	for _, seam := range seams {
		seam.right = graft.face(seam.right)
		c.addEdge(seam)
	}
	return losesSome || len(c.edges) > before, true
}

// part is one of the two surfaces of a cut, as far as it is near the other.
type part struct {
	*Carving
	// near are edges, in the order of their numbers. startsInside has an entry for each.
	near, nearFaces []int32
	startsInside    []bool
	crossings       []crossing
	// firstVertex is the number that the first crossing has in the result. The others follow.
	firstVertex int32
}

func upTo(n int) []int32 {
	numbers := make([]int32, n)
	for i := range numbers {
		numbers[i] = int32(i)
	}
	return numbers
}

func (p *part) findNear(region box, budget *geometry.Budget) {
	p.index.Search(budget, region.Meets, func(f int) {
		p.nearFaces = append(p.nearFaces, int32(f))
		p.edgesOf(&p.faces[f], budget, region.Meets, func(i int32, e *edge) {
			if bounds := p.boxOf(e); e.left == int32(f) && region.Meets(&bounds) {
				p.near = append(p.near, i)
			}
		})
	})
	slices.Sort(p.near)
}

// seamEnd is a crossing as an end of the line on which a face of the carving meets a face of the cutter.
type seamEnd struct {
	position     float64
	face, vertex int32
	isStart      bool
}

// seams returns the edges on which the surfaces meet. Each has a face of the carving on its left, and one of the cutter on its right.
func (m *meeting) seams(own, cutter *part) []edge {
	own.firstVertex = int32(len(own.vertices))
	cutter.firstVertex = own.firstVertex + int32(len(own.crossings))
	each := func(visit func(ownFace, cutterFace, vertex int32, c *crossing, isStart bool)) {
		for i := range own.crossings {
			c := &own.crossings[i]
			visit(own.edges[c.edge].left, c.face, own.firstVertex+int32(i), c, c.isEntering)
			visit(own.edges[c.edge].right, c.face, own.firstVertex+int32(i), c, !c.isEntering)
		}
		for i := range cutter.crossings {
			c := &cutter.crossings[i]
			visit(c.face, cutter.edges[c.edge].left, cutter.firstVertex+int32(i), c, !c.isEntering)
			visit(c.face, cutter.edges[c.edge].right, cutter.firstVertex+int32(i), c, c.isEntering)
		}
	}
	// The ends are sorted by counting for the cutter's face, and then within each face's few.
	stops := make([]int32, len(cutter.faces)+1)
	each(func(_, cutterFace, _ int32, _ *crossing, _ bool) { stops[cutterFace+1]++ })
	for f := range cutter.faces {
		stops[f+1] += stops[f]
	}
	ends := make([]seamEnd, stops[len(cutter.faces)])
	each(func(ownFace, cutterFace, vertex int32, c *crossing, isStart bool) {
		along := cutter.faces[cutterFace].normal.Cross(own.faces[ownFace].normal)
		ends[stops[cutterFace]] = seamEnd{along.Dot(c.at), ownFace, vertex, isStart}
		stops[cutterFace]++
	})
	m.budget.Spend(8 * len(ends))
	seams, start := make([]edge, 0, len(ends)/2), int32(0)
	for f := range cutter.faces {
		on := ends[start:stops[f]]
		slices.SortFunc(on, func(a, b seamEnd) int {
			return cmp.Or(cmp.Compare(a.face, b.face), cmp.Compare(a.position, b.position))
		})
		for start = stops[f]; len(on) > 0; on = on[2:] {
			if len(on) == 1 || on[0].face != on[1].face || !on[0].isStart || on[1].isStart {
				m.isDoubtful = true
				return nil
			}
			seams = append(seams, edge{from: on[0].vertex, to: on[1].vertex, left: on[0].face, right: int32(f)})
		}
	}
	return seams
}

// reserve adds the crossings as vertices, and makes room for the rest of a cut.
func (c *Carving) reserve(own, cutter *part, seams int) {
	crossings := len(own.crossings) + len(cutter.crossings)
	c.vertices, c.edges = slices.Grow(c.vertices, crossings), slices.Grow(c.edges, seams+crossings/2)
	faces := min(seams, len(cutter.faces))
	c.faces = slices.Grow(c.faces, faces)
	c.index.Grow(faces)
	for _, p := range []*part{own, cutter} {
		for i := range p.crossings {
			c.addVertex(p.crossings[i].at)
		}
	}
}

// stretches visits the stretches of each near edge between its crossings. An end that is the edge's own is given as -1.
func (p *part) stretches(visit func(e, from, to int32, isInside bool)) {
	vertex := p.firstVertex
	for i, on := range alongEdges(p.near, p.crossings) {
		from, isInside := int32(-1), p.startsInside[i]
		for range on {
			visit(p.near[i], from, vertex, isInside)
			from, isInside, vertex = vertex, !isInside, vertex+1
		}
		visit(p.near[i], from, -1, isInside)
	}
}

// dropInside leaves of the carving's edges only what is outside the cutter, and reports whether anything was inside.
func (p *part) dropInside() (losesSome bool) {
	p.stretches(func(i, from, to int32, isInside bool) {
		if from < 0 && to < 0 && !isInside {
			return
		}
		e := p.edges[i]
		if from < 0 {
			from, p.isGone[e.from] = e.from, isInside
			p.edges[i].isGone, p.liveEdges, losesSome = true, p.liveEdges-1, true
		}
		if to < 0 {
			to, p.isGone[e.to] = e.to, isInside
		}
		if !isInside {
			p.addEdge(edge{from: from, to: to, left: e.left, right: e.right})
		}
	})
	return losesSome
}

// graft brings what stays of a cutter into the carving.
type graft struct {
	into *Carving
	from *part
	op   Operation
	// These have for each of the cutter's what it has become, plus 1, or else 0.
	vertices, faces []int32
}

func (g *graft) addEdges() {
	g.from.stretches(func(i, from, to int32, isInside bool) {
		if isInside != (g.op == Difference) {
			return
		}
		e := &g.from.edges[i]
		if from < 0 {
			from = g.vertex(e.from)
		}
		if to < 0 {
			to = g.vertex(e.to)
		}
		if g.op == Difference { // the faces are turned over
			from, to = to, from
		}
		g.into.addEdge(edge{from: from, to: to, left: g.face(e.left), right: g.face(e.right)})
	})
}

func (g *graft) vertex(v int32) int32 {
	if g.vertices[v] == 0 {
		g.vertices[v] = 1 + g.into.addVertex(g.from.vertices[v])
	}
	return g.vertices[v] - 1
}

func (g *graft) face(number int32) int32 {
	if g.faces[number] == 0 {
		old, bounds := &g.from.faces[number], *g.from.index.Box(int(number))
		f := face{plane: old.plane, isArbitrary: old.isArbitrary}
		if g.op == Difference {
			f.plane, bounds = plane{old.normal.Mul(-1), -old.offset}, bounds.Intersection(&g.into.bounds)
		}
		g.faces[number] = 1 + g.into.addFace(f, &bounds, len(old.edges))
	}
	return g.faces[number] - 1
}
