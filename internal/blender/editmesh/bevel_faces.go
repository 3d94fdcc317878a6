package editmesh

import (
	"math"
	"slices"

	"wfc/internal/geometry"
)

// round builds the faces, once the corners are cut back: the old ones, a strip along each chosen edge, and a patch where three meet.
func (b *beveller) round() Mesh {
	arcs := map[corner][]int{} // for each chosen side, the profile at its start: from its own face to its twin's
	for _, fan := range b.fans {
		b.addArcs(fan, arcs)
	}
	patches := b.to.Faces
	b.to.Faces = nil
	for i, f := range b.from.Faces {
		f.Corners = nil
		for position := range b.from.Faces[i].Corners {
			f.Corners = append(f.Corners, b.cornersFor(corner{i, position}, arcs)...)
		}
		b.to.Faces = append(b.to.Faces, f)
	}
	for _, side := range b.chosen {
		start, end := arcs[side], reversed(arcs[b.twins[side]])
		for k := range b.Segments {
			nearer := side
			if 2*k >= b.Segments {
				nearer = b.twins[side]
			}
			b.to.Faces = append(b.to.Faces, b.from.Faces[nearer.face].With(start[k], start[k+1], end[k+1], end[k]))
		}
	}
	b.to.Faces = append(b.to.Faces, patches...)
	b.to = b.to.deselected()
	for i := len(b.from.Faces); i < len(b.to.Faces); i++ {
		b.to.selectFace(i)
	}
	return b.to
}

func reversed(vertices []int) []int {
	vertices = slices.Clone(vertices)
	slices.Reverse(vertices)
	return vertices
}

// cornersFor returns what takes the place of an old corner. In the face at which a lone chosen edge ends, that is its whole profile.
func (b *beveller) cornersFor(c corner, arcs map[corner][]int) []int {
	if twin, hasTwin := b.twins[c]; hasTwin && !b.isChosen[c] && !b.isChosen[b.step(c, -1)] && arcs[b.step(twin, 1)] != nil {
		return reversed(arcs[b.step(twin, 1)])
	}
	return []int{b.moved[c]}
}

// addArcs adds the profiles that start at one vertex.
func (b *beveller) addArcs(fan []corner, arcs map[corner][]int) {
	tip := b.at(fan[0])
	chosen := slices.DeleteFunc(slices.Clone(fan), func(c corner) bool { return !b.isChosen[c] })
	if len(chosen) == 3 {
		b.addPatch(fan, arcs)
		return
	}
	from, to := b.startOf(chosen[0]), b.endOf(b.twins[chosen[0]])
	arcs[chosen[0]] = b.arc(from, to, tip)
	if len(chosen) == 2 { // the two strips meet in a mitre
		arcs[chosen[1]] = reversed(arcs[chosen[0]])
	}
}

// arc returns the vertices of a quarter of an ellipse between two, whose tangents there meet at a tip.
func (b *beveller) arc(from, to int, tip vec) []int {
	start, end, vertices := b.to.Vertices[from], b.to.Vertices[to], []int{from}
	center := start.Add(end).Sub(tip)
	for k := 1; k < b.Segments; k++ {
		sine, cosine := math.Sincos(math.Pi / 2 * float64(k) / float64(b.Segments))
		vertices = append(vertices, b.to.addVertex(center.Add(start.Sub(center).Mul(cosine)).Add(end.Sub(center).Mul(sine))))
	}
	return append(vertices, to)
}

// patch is the corner where three chosen edges meet. On a box it is an eighth of a sphere.
type patch struct {
	*beveller
	tip vec
	// ends are the three cut-back corners. From each to the next there is an arc, whose tangents meet at a bend.
	ends, bends [3]vec
	arcs        [3][]int
	inner       map[[3]int]int
}

func (b *beveller) addPatch(fan []corner, arcs map[corner][]int) {
	p := patch{beveller: b, tip: b.at(fan[0]), inner: map[[3]int]int{}}
	skew := 0.0
	for k, c := range fan {
		from, to := b.moved[c], b.moved[fan[(k+1)%3]]
		p.ends[k] = b.to.Vertices[from]
		along, middle := b.towards(c, 1), geometry.Lerp(p.ends[k], b.to.Vertices[to], 0.5)
		p.bends[k] = p.tip.Add(along.Mul(middle.Sub(p.tip).Dot(along)))
		p.arcs[k] = b.arc(from, to, p.bends[k])
		arcs[c], skew = p.arcs[k], max(skew, math.Abs(math.Cos(b.angleAt(c))))
	}
	// These bounds are measured. TestJoineryInBlender holds them to Blender.
	b.within = max(b.within, b.Width/500)
	if b.Segments > 2 || b.Segments == 2 && skew > 1e-3 {
		b.within = max(b.within, b.Width*min(0.03+0.2*skew, 0.099))
	}
	half, like := b.Segments/2, &b.from.Faces[fan[0].face]
	for k := range 3 {
		for i := range b.Segments - half {
			for j := range half {
				b.to.Faces = append(b.to.Faces, like.With(p.vertex(k, i, j), p.vertex(k, i, j+1), p.vertex(k, i+1, j+1), p.vertex(k, i+1, j)))
			}
		}
	}
	if b.Segments%2 == 1 {
		b.to.Faces = append(b.to.Faces, like.With(p.vertex(0, half, half), p.vertex(2, half, half), p.vertex(1, half, half)))
	}
}

// vertex returns the one that is i steps from the k-th end towards the next end, and j steps towards the one before.
func (p *patch) vertex(k, i, j int) int {
	n := p.Segments
	switch {
	case j == 0:
		return p.arcs[k][i]
	case i == 0:
		return p.arcs[(k+2)%3][n-j]
	case 2*i == n && 2*j == n: // the centre belongs to all three
		k = 0
	case 2*i >= n: // it is nearer to the next end, or as near
		k, i, j = (k+1)%3, j, n-i
	}
	if _, isThere := p.inner[[3]int{k, i, j}]; !isThere {
		p.inner[[3]int{k, i, j}] = p.to.addVertex(p.place(k, i, j))
	}
	return p.inner[[3]int{k, i, j}]
}

// place takes a point of the unit sphere to the patch, by the map that takes the corners of a cube to its ends, bends and tip.
func (p *patch) place(k, i, j int) vec {
	const evenness = 0.6 // it spreads the points as Blender does
	u, v := math.Tan(math.Pi/2*float64(i)/float64(p.Segments)), math.Tan(math.Pi/2*float64(j)/float64(p.Segments))
	var s vec
	s[k], s[(k+1)%3], s[(k+2)%3] = 1, u*(1+evenness*v*(1-u)), v*(1+evenness*u*(1-v))
	s = geometry.Unit(s)
	at, center, total := p.tip.Mul(s[0]*s[1]*s[2]), vec{}, 0.0
	for a := range 3 {
		x, y, z := s[a], s[(a+1)%3], s[(a+2)%3]
		at = at.Add(p.ends[a].Mul(x * (1 - y) * (1 - z))).Add(p.bends[a].Mul(x * y * (1 - z)))
		center, total = center.Add(p.ends[a].Add(p.ends[(a+1)%3]).Sub(p.bends[a]).Mul(x*y)), total+x*y
	}
	return at.Add(center.Mul((1 - s[0]) * (1 - s[1]) * (1 - s[2]) / total))
}
