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

// Of returns the rows for some shapes, by material and then from the largest part down. A joined object counts as its pieces.
// It leaves out what is hidden, and the cutters of booleans that are not applied.
func Of(shapes []*blender.Shape) (rows []Row) {
	positions := map[likeness]int{}
	for _, whole := range shapes {
		if whole.IsHidden || whole.IsInUse() || len(whole.Mesh.Faces) == 0 {
			continue
		}
		for _, part := range whole.Pieces() {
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
