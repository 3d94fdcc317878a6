package solid

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"wfc/internal/geometry"
)

var fineGrain = Grain{1e-7, 1e-7, 1e-7}

// checkMesh holds a mesh, and its triangles, to a solid.
func checkMesh(t *testing.T, m geometry.Mesh, want *Solid) {
	t.Helper()
	stitched := checkStitched(t, want)
	if got := New(m, nil); !m.IsOriented() || !near(m.Volume(), want.Volume()) || !near(m.Area(), stitched.Area()) || !near(got.Volume(), want.Volume()) {
		t.Fatalf("volume %v and %v, not %v; area %v, not %v", m.Volume(), got.Volume(), want.Volume(), m.Area(), stitched.Area())
	}
}

// The two ways to cut share no code, so each checks the other. Tidy shapes are often flush, and must then be refused.
func TestACarvingGivesWhatCombineGives(t *testing.T) {
	done := 0
	for seed := range uint64(150) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 2))
			first := randomShape(r, seed%3 == 0)
			carving, want := NewCarving(first, nil), New(first, nil)
			for range 4 {
				cutter, op := randomShape(r, seed%3 == 0), Operation(r.IntN(2))
				before, wantBefore := carving.Clone(), want
				if _, ok := carving.Cut(NewCarving(cutter, nil), op, fineGrain, nil); ok {
					want, done = combine(want, New(cutter, nil), op), done+1
				}
				m := carving.Mesh(nil)
				checkMesh(t, m, want)
				if !near(before.Mesh(nil).Volume(), wantBefore.Volume()) {
					t.Fatal("the cut has changed a clone")
				}
				if got, all := carving.Bounds(geometry.Identity(), nil), m.Bounds(); !all.IsEmpty() && got.Min.Sub(all.Min).Len()+got.Max.Sub(all.Max).Len() > 1e-9 {
					t.Fatalf("the bounds are %v, not %v", got, all)
				}
			}
		})
	}
	if done < 400 {
		t.Errorf("only %d cuts were done", done)
	}
}

func TestAFaceWithManyHoles(t *testing.T) {
	plate := geometry.Cuboid(box{Max: vec{13, 13, 1}})
	carving, volume := NewCarving(plate, nil), plate.Volume()
	for i := range 144 {
		drill := geometry.Cylinder(0.3, 3, 32).Transformed(geometry.Translation(vec{float64(1 + i%12), float64(1 + i/12), 0}))
		if isChanged, ok := carving.Cut(NewCarving(drill, nil), Difference, fineGrain, nil); !ok || !isChanged {
			t.Fatalf("hole %d is not cut", i)
		}
		volume -= drill.Volume() / 3
	}
	m := carving.Mesh(nil)
	if checkStitched(t, New(m, nil)); len(m.Faces) != 6+144*32 || !near(m.Volume(), volume) || !near(New(m, nil).Volume(), volume) {
		t.Errorf("%d faces hold %v, not %v", len(m.Faces), m.Volume(), volume)
	}
}
