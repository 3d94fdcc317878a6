package sweep

import (
	"context"
	"math"
	"slices"

	"wfc/internal/value"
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

// Nearest returns a point for which something holds as it does for p, with as few choices as will do, and with its numbers
// as near to their defaults as a few tries find.
func (s *Space) Nearest(p Point, holds func(Point) bool) Point {
	const halvings = 8
	p = slices.Clone(Shrink(p, holds))
	for i, choice := range p {
		declared := s.declaration(choice.name)
		if choice.kind != parameterChoice || declared == nil || declared.Initial() == nil || !declared.Enum.IsNull() ||
			!declared.Initial().Value.IsNumber() || !choice.value.IsNumber() {
			continue
		}
		fails := declared.Initial().Value.Float()
		for range halvings {
			works := p[i].value
			middle := (fails + works.Float()) / 2
			if IsCount(declared) {
				middle = math.Floor(middle)
			}
			if p[i].value = value.Number(middle); middle == fails || middle == works.Float() || !holds(p) {
				p[i].value, fails = works, middle
			}
		}
	}
	return p
}
