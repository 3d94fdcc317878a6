package sweep

import (
	"context"
	"slices"
)

// Search tries one point after another until shows returns true, and returns the fewest choices of that point which still show it.
// It calls goOn after it has tried each point of the sweep, to count it or to end the search, but not for the tries that shrink one.
func (s *Space) Search(ctx context.Context, shows func(Point) bool, goOn func(Point) bool) (point Point, found bool) {
	for point := range s.Points(ctx) {
		found, goesOn := shows(point), goOn(point)
		if found {
			return Shrink(point, shows), true
		}
		if !goesOn {
			break
		}
	}
	return nil, false
}

// Shrink returns the fewest choices of a point that still reproduce something. It removes some,
// and keeps the removal if reproduces returns true. From a large point it first removes halves, then
// quarters and so on, so that finding two choices among a hundred takes a few dozen tries.
func Shrink(p Point, reproduces func(Point) bool) Point {
	const few = 8
	removeRuns := func(size int) {
		for end := len(p); end > 0; end -= size {
			// The empty point comes first in a sweep, and did not reproduce it.
			if smaller := slices.Delete(slices.Clone(p), max(end-size, 0), end); len(smaller) > 0 && reproduces(smaller) {
				p = smaller
			}
		}
	}
	for size := len(p) / 2; size > 1 && len(p) > few; size = min(size, len(p)) / 2 {
		removeRuns(size)
	}
	for before := -1; before != len(p); {
		before = len(p)
		removeRuns(1)
	}
	return p
}
