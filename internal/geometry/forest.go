package geometry

import "slices"

// Forest is a Tree to which boxes can be added. It keeps a few trees whose sizes fall by half or more, and builds them only
// when it is searched. The zero Forest is empty.
type Forest struct {
	boxes []Box
	// trees cover the first indexed boxes, in order.
	trees   []*Tree
	indexed int
}

// Add gives a box the next number, from 0.
func (f *Forest) Add(box Box) { f.boxes = append(f.boxes, box) }

// Len returns the number of boxes.
func (f *Forest) Len() int { return len(f.boxes) }

// Box returns the box of an item.
func (f *Forest) Box(item int) *Box { return &f.boxes[item] }

// Grow makes room for some more boxes.
func (f *Forest) Grow(n int) { f.boxes = slices.Grow(f.boxes, n) }

// Clone returns a forest that can grow apart from this one.
func (f *Forest) Clone() Forest {
	return Forest{boxes: slices.Clip(f.boxes), trees: slices.Clone(f.trees), indexed: f.indexed}
}

// Search is Tree.Search.
func (f *Forest) Search(budget *Budget, passes func(*Box) bool, visit func(item int)) {
	const fewBoxes = 16
	if len(f.boxes)-f.indexed > fewBoxes {
		for last := len(f.trees) - 1; last >= 0 && len(f.trees[last].boxes) < 2*(len(f.boxes)-f.indexed); last-- {
			f.indexed, f.trees = f.indexed-len(f.trees[last].boxes), f.trees[:last]
		}
		budget.Spend(16 * (len(f.boxes) - f.indexed))
		f.trees, f.indexed = append(f.trees, NewTree(f.boxes[f.indexed:])), len(f.boxes)
	}
	first := 0
	for _, t := range f.trees {
		t.Search(budget, passes, func(item int) { visit(first + item) })
		first += len(t.boxes)
	}
	for item := first; item < len(f.boxes) && budget.Spend(1); item++ {
		if passes(&f.boxes[item]) {
			visit(item)
		}
	}
}
