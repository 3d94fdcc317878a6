package lint

import (
	"math"
	"slices"

	"wfc/internal/blender"
	"wfc/internal/geometry"
	"wfc/internal/geometry/solid"
)

// slack is how far apart two objects may be and still touch, and how far they may cut into each other: 1 mm, and a little for rounding.
const slack = 0.001 + 1e-9

// assembly is the pieces that make up the product, which leaves out cutters and what cannot be seen.
type assembly struct {
	// shapes has the product's pieces first. The rest have been cutters, and are still there. Those hold others up, but are never blamed.
	shapes  []*blender.Shape
	product int
	steps   []stepID         // for each shape
	cutters []*blender.Shape // those of booleans that are not applied
	tree    *geometry.Tree
	bounds  geometry.Box // of the product
	budget  *geometry.Budget
}

func newAssembly(shapes []*blender.Shape, budget *geometry.Budget) *assembly {
	a := &assembly{budget: budget}
	var formerCutters []*blender.Shape
	for _, s := range shapes {
		switch {
		case s.IsHidden || len(s.Mesh.Faces) == 0:
		case !s.IsCutter:
			a.shapes = append(a.shapes, s.Pieces(budget)...)
		case s.IsInUse():
			a.cutters = append(a.cutters, s)
		default:
			formerCutters = append(formerCutters, s)
		}
	}
	a.product, a.bounds, a.shapes = len(a.shapes), blender.Bounds(a.shapes), append(a.shapes, formerCutters...)
	boxes := make([]geometry.Box, len(a.shapes))
	for i, s := range a.shapes {
		a.steps, boxes[i] = append(a.steps, stepIDOf(s.CallSite)), s.Reach
	}
	a.tree = geometry.NewTree(boxes)
	return a
}

// floatingGroups returns the sets of objects that touch each other, but nothing that is held.
// An inexact object counts as held, since its true shape may reach the floor.
func (a *assembly) floatingGroups() (groups [][]*blender.Shape, isHeld []bool) {
	isReached := make([]bool, len(a.shapes))
	var held []int
	for i, s := range a.shapes {
		low, high := s.Reach.Min[2], s.Reach.Max[2]
		if s.Doubt != nil || low <= a.bounds.Min[2]+slack && i < a.product || low <= slack && high >= -slack {
			held, isReached[i] = append(held, i), true
		}
	}
	a.spread(held, isReached)
	isHeld = slices.Clone(isReached)
	for i := range a.product {
		if !isReached[i] {
			isReached[i] = true
			groups = append(groups, slices.DeleteFunc(a.spread([]int{i}, isReached), func(s *blender.Shape) bool { return s.IsCutter }))
		}
	}
	return groups, isHeld
}

// spread returns some objects, and all that are not yet reached and that a chain of contacts joins to them.
func (a *assembly) spread(queue []int, isReached []bool) (group []*blender.Shape) {
	for ; len(queue) > 0; queue = queue[1:] {
		from := a.shapes[queue[0]]
		near := from.Reach.Grown(slack)
		a.tree.Search(a.budget, near.Meets, func(i int) {
			if !isReached[i] && solid.AreWithin(from.Solid(a.budget), a.shapes[i].Solid(a.budget), slack+from.Within+a.shapes[i].Within, a.budget) {
				queue, isReached[i] = append(queue, i), true
			}
		})
		group = append(group, from)
	}
	return group
}

// narrowestGap finds where a group comes nearest to something that is held. The support is nil if that is the floor.
func (a *assembly) narrowestGap(group []*blender.Shape, isHeld []bool) (floater, support *blender.Shape, gap float64) {
	gap = math.Inf(1)
	for _, s := range group {
		if height := s.Bounds.Min[2]; height > 0 && height < gap {
			floater, support, gap = s, nil, height
		}
		a.tree.Nearest(a.budget, &s.Bounds, &gap, func(i int) {
			if !isHeld[i] {
				return
			}
			if distance := solid.Distance(s.Solid(a.budget), a.shapes[i].Solid(a.budget), gap, a.budget); distance < gap-1e-9 {
				floater, support, gap = s, a.shapes[i], distance
			}
		})
	}
	return floater, support, gap
}

// cutterAt returns a cutter that touches an object, or nil.
func (a *assembly) cutterAt(s *blender.Shape) *blender.Shape {
	for _, cutter := range a.cutters {
		if a.budget.Spend(1) && cutter.Bounds.Distance(&s.Bounds) < slack &&
			solid.AreWithin(cutter.Solid(a.budget), s.Solid(a.budget), slack, a.budget) {
			return cutter
		}
	}
	return nil
}

// stepPair is the steps that have created two objects.
type stepPair [2]stepID

// overlap is two objects that cut into each other. The first was created first.
type overlap struct {
	first, second *blender.Shape
	steps         stepPair
	depth         float64
}

// isAmongCopies reports whether the two are pieces that one object has of itself, as from an ARRAY.
func (o *overlap) isAmongCopies() bool {
	return o.first.Whole != nil && o.first.Whole == o.second.Whole && o.first.Name == o.second.Name
}

// findOverlaps visits the known objects that cut into each other by more than the slack. It compares only the pairs that are wanted.
func (a *assembly) findOverlaps(isWanted func(*overlap) bool, visit func(*overlap)) {
	for k, second := range a.shapes[:a.product] {
		inner := second.Bounds.Grown(-slack)
		a.tree.Search(a.budget, inner.Meets, func(i int) {
			o := &overlap{first: a.shapes[i], second: second, steps: stepPair{a.steps[i], a.steps[k]}}
			if i >= k || o.isAmongCopies() || o.first.Doubt != nil || second.Doubt != nil || !a.budget.Spend(10) || !isWanted(o) {
				return
			}
			for _, shared := range solid.Shared(o.first.Shells(a.budget), second.Shells(a.budget), a.budget) {
				o.depth = max(o.depth, shared.Thickness(a.budget))
			}
			if o.depth > slack+o.first.Within+second.Within {
				visit(o)
			}
		})
	}
}
