// Package bom makes the bill of materials of a model: its parts, with those that are alike counted together.
package bom

import (
	"cmp"
	"math"
	"slices"

	"wfc/internal/blender"
	"wfc/internal/geometry"
)

// Row is the parts that are alike.
type Row struct {
	// Size is in metres, to 0.1 mm, with the longest side first.
	Size geometry.Vec
	// Material is "" for parts that have none.
	Material string
	Names    []string
}

// likeness is what the parts of one row have in common.
type likeness struct {
	size     geometry.Vec
	material string
	// fullness is the share of its box that a part fills. Unlike the volume, it is the same for sizes that are rounded to the same.
	fullness float64
}

// isCounted leaves out what is hidden, and the cutters of booleans that are not applied.
func isCounted(s *blender.Shape) bool { return !s.IsHidden && !s.IsInUse() && len(s.Mesh.Faces) > 0 }

// FormerCutters returns the names of the objects that are counted although they have cut another. A leg that has made its own mortise is
// a part, and a drill that was not deleted is none, but the model cannot tell them apart.
func FormerCutters(shapes []*blender.Shape) (names []string) {
	for _, s := range shapes {
		if s.IsCutter && isCounted(s) {
			names = append(names, s.Name)
		}
	}
	return names
}

// Of returns the rows for some shapes, by material and then from the largest part down. Each piece of an object is a part.
func Of(shapes []*blender.Shape, budget *geometry.Budget) (rows []Row) {
	positions := map[likeness]int{}
	for _, whole := range shapes {
		if !isCounted(whole) {
			continue
		}
		for _, part := range whole.Pieces(budget) {
			like := likenessOf(part)
			if _, isKnown := positions[like]; !isKnown {
				positions[like], rows = len(rows), append(rows, Row{Size: like.size, Material: like.material})
			}
			rows[positions[like]].Names = append(rows[positions[like]].Names, part.Name)
		}
	}
	slices.SortStableFunc(rows, func(a, b Row) int {
		return cmp.Or(cmp.Compare(a.Material, b.Material), slices.Compare(b.Size[:], a.Size[:]))
	})
	return rows
}

func likenessOf(part *blender.Shape) (like likeness) {
	size := part.Dimensions()
	if volume, isClosed := part.Volume(); isClosed && volume != 0 {
		like.fullness = rounded(math.Abs(volume)/(size[0]*size[1]*size[2]), 1e6)
	}
	slices.Sort(size[:])
	like.size = geometry.Vec{rounded(size[2], 1e4), rounded(size[1], 1e4), rounded(size[0], 1e4)}
	if m := part.MainMaterial(); m != nil {
		like.material = m.Name
	}
	return like
}

// rounded keeps some number of steps in 1. It first drops the noise of turning a part, which would send halves either way.
func rounded(x, steps float64) float64 { return math.Round(math.Round(x*steps*1e4)/1e4) / steps }
