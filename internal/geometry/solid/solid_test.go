package solid

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"wfc/internal/geometry"
)

func cube(size float64, at vec) geometry.Mesh {
	half := vec{size / 2, size / 2, size / 2}
	return geometry.Cuboid(box{Min: at.Sub(half), Max: at.Add(half)})
}

// randomShape gives tidy shapes whose faces are often flush, or else shapes at any angle.
func randomShape(r *rand.Rand, tidy bool) geometry.Mesh {
	shapes := []func() geometry.Mesh{
		func() geometry.Mesh { return cube(2, vec{}) },
		func() geometry.Mesh { return cube(2, vec{}) },
		func() geometry.Mesh { return geometry.Cylinder(1, 2, 32) },
		func() geometry.Mesh { return geometry.Cone(1, 2, 16) },
		func() geometry.Mesh { return geometry.Sphere(1, 12, 6) },
		func() geometry.Mesh { return geometry.Torus(0.75, 0.25, 12, 6) },
	}
	var p geometry.Placement
	for axis := range 3 {
		p.Location[axis], p.Rotation[axis], p.Scale[axis] = r.Float64()-0.5, 6*r.Float64(), 0.3+r.Float64()
		if tidy {
			p.Location[axis], p.Rotation[axis], p.Scale[axis] = float64(r.IntN(7)-3)/10, float64(r.IntN(4))*math.Pi/2, float64(2+r.IntN(4))/10
		}
	}
	return shapes[r.IntN(len(shapes))]().Placed(p)
}

func combine(a, b *Solid, op Operation) *Solid {
	result, _ := Combine(a, b, op, nil)
	return result
}

// checkStitched holds the mesh, and its triangles, to the pieces that they were made from.
func checkStitched(t *testing.T, s *Solid) geometry.Mesh {
	t.Helper()
	m, isExact := s.Mesh(nil)
	triangles, area := geometry.Mesh{Vertices: m.Vertices}, 0.0
	for i := range m.Faces {
		for _, corners := range m.Triangles(&m.Faces[i], nil) {
			triangles.Faces = append(triangles.Faces, geometry.Face{Corners: corners[:]})
		}
	}
	for _, p := range s.pieces {
		area += p.area
	}
	if !isExact || !triangles.IsOriented() {
		t.Fatalf("not closed: faces %v, triangles %v", isExact, triangles.IsOriented())
	}
	if !near(m.Volume(), s.Volume()) || !near(m.Area(), area) || !near(triangles.Area(), area) {
		t.Fatalf("volume %v, not %v; area %v and %v, not %v", m.Volume(), s.Volume(), m.Area(), triangles.Area(), area)
	}
	return m
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-7 }

func TestBooleansKeepTheirIdentities(t *testing.T) {
	for seed := range uint64(100) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 1))
			a := New(randomShape(r, seed%2 == 0), nil)
			for round := range 3 {
				b := New(randomShape(r, seed%2 == 0), nil)
				results := []*Solid{combine(a, b, Difference), combine(a, b, Union), combine(a, b, Intersection)}
				minus, union, both := results[0].Volume(), results[1].Volume(), results[2].Volume()
				if !near(minus+both, a.Volume()) || !near(union+both, a.Volume()+b.Volume()) || !near(both, combine(b, a, Intersection).Volume()) {
					t.Fatalf("round %d: A %v, B %v, A-B %v, A|B %v, A&B %v", round, a.Volume(), b.Volume(), minus, union, both)
				}
				if _, contact := Combine(a, b, Difference, nil); contact.IsChanged != (both > 1e-12) {
					t.Fatalf("round %d: IsChanged is %v, and they share %v", round, contact.IsChanged, both)
				}
				a = results[r.IntN(2)]
				checkStitched(t, results[2])
				if m := checkStitched(t, a); r.IntN(2) == 0 {
					a = New(m, nil)
				}
			}
		})
	}
}

func TestBooleanResults(t *testing.T) {
	block := cube(2, vec{})
	for _, c := range []struct {
		name            string
		other           geometry.Mesh
		op              Operation
		volume, area    float64
		vertices, faces int
	}{
		{"a corner off", cube(2, vec{1, 1, 1}), Difference, 7, 24, 14, 9},
		{"a flush hole", geometry.Cuboid(box{Min: vec{-0.5, -0.5, -1}, Max: vec{0.5, 0.5, 1}}), Difference, 6, 30, 16, 10},
		{"a cavity", cube(1, vec{}), Difference, 7, 30, 16, 12},
		{"itself", block, Difference, 0, 0, 0, 0},
		{"a neighbour", cube(2, vec{2, 0, 0}), Difference, 8, 24, 8, 6},
		{"fused with a neighbour", cube(2, vec{2, 0, 0}), Union, 16, 40, 12, 10},
		{"apart", cube(2, vec{5, 0, 0}), Intersection, 0, 0, 0, 0},
	} {
		m := checkStitched(t, combine(New(block, nil), New(c.other, nil), c.op))
		if !near(m.Volume(), c.volume) || !near(m.Area(), c.area) || len(m.Vertices) != c.vertices || len(m.Faces) != c.faces {
			t.Errorf("%s: volume %v, area %v, %d vertices, %d faces", c.name, m.Volume(), m.Area(), len(m.Vertices), len(m.Faces))
		}
	}
}

// bruteDistance tries every pair of triangles, by repeated projection between the two, and so shares no code with Distance.
func bruteDistance(a, b geometry.Mesh) float64 {
	triangles := func(m geometry.Mesh) (all [][3]vec) {
		for i := range m.Faces {
			for _, t := range m.Triangles(&m.Faces[i], nil) {
				all = append(all, [3]vec{m.Vertices[t[0]], m.Vertices[t[1]], m.Vertices[t[2]]})
			}
		}
		return all
	}
	least, others := math.Inf(1), triangles(b)
	for _, p := range triangles(a) {
		for _, q := range others {
			if pBox, qBox := geometry.BoxOf(p[:]...), geometry.BoxOf(q[:]...); pBox.Distance(&qBox) >= least {
				continue
			}
			onP, onQ, last := p[0], q[0], math.Inf(1)
			for range 20_000 {
				onQ = nearestOn(q, onP)
				onP = nearestOn(p, onQ)
				now := onP.Sub(onQ).Len()
				if last-now < 1e-11 {
					break
				}
				last = now
			}
			least = min(least, onP.Sub(onQ).Len())
		}
	}
	return least
}

func nearestOn(t [3]vec, p vec) vec {
	normal := geometry.Unit(t[1].Sub(t[0]).Cross(t[2].Sub(t[0])))
	foot, isInside := p.Sub(normal.Mul(p.Sub(t[0]).Dot(normal))), true
	best := t[0]
	for i, from := range t {
		run := t[(i+1)%3].Sub(from)
		isInside = isInside && run.Cross(foot.Sub(from)).Dot(normal) >= 0
		if on := from.Add(run.Mul(min(max(p.Sub(from).Dot(run)/run.Dot(run), 0), 1))); on.Sub(p).Len() < best.Sub(p).Len() {
			best = on
		}
	}
	if isInside {
		return foot
	}
	return best
}

func TestDistanceMatchesBruteForce(t *testing.T) {
	apart := 0
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 2))
		a, b := randomShape(r, seed%4 == 0), randomShape(r, seed%4 == 0).Transformed(geometry.Translation(vec{1.3, 1.1, 0.4}))
		got, want := Distance(New(a, nil), New(b, nil), math.Inf(1), nil), bruteDistance(a, b)
		if math.Abs(got-want) > 1e-4 {
			t.Errorf("seed %d: got %v, want %v", seed, got, want)
		}
		if got > 0 {
			apart++
		}
		if AreWithin(New(a, nil), New(b, nil), 0.3, nil) != (want < 0.3) {
			t.Errorf("seed %d: AreWithin is wrong at %v", seed, want)
		}
	}
	if apart < 10 || apart > 38 {
		t.Errorf("%d of the pairs are apart, so one kind is hardly tried", apart)
	}
}

func TestDistanceInside(t *testing.T) {
	block, pea := New(cube(4, vec{}), nil), New(cube(1, vec{}), nil)
	hollow := New(checkStitched(t, combine(block, New(cube(3, vec{}), nil), Difference)), nil)
	if inside, inCavity := Distance(pea, block, 9, nil), Distance(pea, hollow, 9, nil); inside != 0 || !near(inCavity, 1) {
		t.Errorf("inside %v, in a cavity %v", inside, inCavity)
	}
}

func TestSharedSpaceCountsOnce(t *testing.T) {
	joined := cube(2, vec{})
	joined.Append(cube(2, vec{1, 0, 0}))
	shared := Shared(Shells(joined, nil), Shells(cube(10, vec{0, 0, 5.75}), nil), nil)
	if volume, thickness := UnionVolume(shared, nil), shared[0].Thickness(nil); !near(volume, 1.5) || !near(thickness, 0.25) {
		t.Errorf("volume %v, thickness %v", volume, thickness)
	}
}

func TestBudgetEndsABoolean(t *testing.T) {
	a, b := New(geometry.Sphere(1, 32, 16), nil), New(cube(2, vec{1, 0, 0.1}), nil)
	small := geometry.NewBudget(t.Context(), 1000)
	Combine(a, b, Union, small)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	cancelled := geometry.NewBudget(ctx, math.MaxInt)
	a.Mesh(cancelled)
	if !errors.Is(small.Err(), geometry.ErrOverBudget) || !errors.Is(cancelled.Err(), context.Canceled) {
		t.Errorf("got %v and %v", small.Err(), cancelled.Err())
	}
}

func BenchmarkHoles(b *testing.B) {
	for _, side := range []int{10, 32} {
		b.Run(fmt.Sprint(side*side), func(b *testing.B) {
			for b.Loop() {
				plate := New(geometry.Cuboid(box{Max: vec{float64(side), float64(side), 0.1}}), nil)
				for i := range side * side {
					at := geometry.At(vec{float64(i/side) + 0.5, float64(i%side) + 0.5, 0})
					plate = combine(plate, New(geometry.Cylinder(0.3, 1, 32).Placed(at), nil), Difference)
				}
				if m, isExact := plate.Mesh(nil); !isExact || len(m.Vertices) != 8+64*side*side || len(New(m, nil).pieces) == 0 {
					b.Fatalf("%d vertices", len(m.Vertices))
				}
			}
		})
	}
}
