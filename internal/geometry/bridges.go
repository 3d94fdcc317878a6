package geometry

import (
	"cmp"
	"math"
	"slices"
)

// bridger joins the holes of a face to the outlines around them, each by an edge that the outline runs along twice.
type bridger struct {
	budget  *Budget
	corners []linkedCorner
	// runs are short chains of sides, which index finds. They never change, though the outlines do.
	runs  []run
	index Forest
}

type linkedCorner struct {
	point
	vertex, before, after int
	// twin is a later corner at the same place, which a bridge has added, or 0.
	twin int
}

// run is the corners from first up to end, and the side from the last of them to the corner next.
type run struct{ first, end, next int }

// withHoles returns the outlines with the holes in them.
func (p plane) withHoles(outlines, holes [][]int) [][]int {
	b, count := bridger{budget: p.budget}, 2*len(holes)
	for _, loop := range slices.Concat(outlines, holes) {
		count += len(loop)
	}
	b.corners = make([]linkedCorner, 0, count)
	var starts, rightmosts []int
	for _, loop := range outlines {
		starts = append(starts, b.addLoop(p, loop))
	}
	for _, loop := range holes {
		rightmosts = append(rightmosts, b.addLoop(p, loop))
	}
	// Holes are joined from the right, and to the right, so all that a bridge can reach is part of an outline by then.
	slices.SortStableFunc(rightmosts, func(i, k int) int { return cmp.Compare(b.corners[k].x, b.corners[i].x) })
	whole := BoxOf()
	for i := range b.runs {
		whole.Include(b.index.Box(i))
	}
	for _, hole := range rightmosts {
		b.bridge(hole, b.bridgehead(hole, whole.Size().Len()))
	}
	for i, start := range starts {
		outlines[i] = []int{b.corners[start].vertex}
		for at := b.corners[start].after; at != start; at = b.corners[at].after {
			outlines[i] = append(outlines[i], b.corners[at].vertex)
		}
	}
	return outlines
}

// addLoop returns the loop's rightmost corner.
func (b *bridger) addLoop(p plane, loop []int) (rightmost int) {
	const sidesInRun = 32
	first, n := len(b.corners), len(loop)
	rightmost = first
	for i, v := range loop {
		b.corners = append(b.corners, linkedCorner{point: p.at(v), vertex: v, before: first + (i+n-1)%n, after: first + (i+1)%n})
		if b.corners[first+i].x > b.corners[rightmost].x {
			rightmost = first + i
		}
	}
	for i := 0; i < n; i += sidesInRun {
		end := min(i+sidesInRun, n)
		b.addRun(run{first + i, first + end, first + end%n})
	}
	return rightmost
}

func (b *bridger) addRun(r run) {
	box := BoxOf(b.corners[r.next].vec())
	for _, c := range b.corners[r.first:r.end] {
		box.Add(c.vec())
	}
	b.runs = append(b.runs, r)
	b.index.Add(box)
}

// bridgehead returns the nearest corner that can be seen from that of a hole, to its right. It looks in a square that keeps doubling.
func (b *bridger) bridgehead(hole int, farthest float64) int {
	from := b.corners[hole].point
	distance := func(i int) float64 { return math.Hypot(b.corners[i].x-from.x, b.corners[i].y-from.y) }
	tried := 0.0
	for reach := max(4*distance(b.corners[hole].after), farthest/1e6); tried < farthest && b.budget.Spend(1); tried, reach = reach, 2*reach {
		// A corner straight above or below is no good, since the hole may have a side that runs there.
		square := Box{Vec{from.x + 1e-9*reach, from.y - reach}, Vec{from.x + reach, from.y + reach}}
		var near []int
		b.index.Search(b.budget, square.Meets, func(item int) {
			for i := b.runs[item].first; i < b.runs[item].end && b.budget.Spend(1); i++ {
				if b.corners[i].x > square.Min[0] && distance(i) <= reach {
					near = append(near, i)
				}
			}
		})
		for len(near) > 0 && b.budget.Spend(len(near)) {
			nearest := slices.MinFunc(near, func(i, k int) int { return cmp.Compare(distance(i), distance(k)) })
			if open := b.openTowards(nearest, from); open >= 0 && !b.crosses(b.corners[open].point, from) {
				return open
			}
			near = slices.DeleteFunc(near, func(i int) bool { return i == nearest })
		}
	}
	return 0
}

// openTowards returns a corner or the twin of it from which the way to a point starts inside the face, or -1.
func (b *bridger) openTowards(i int, to point) int {
	for b.budget.Spend(1) {
		c := &b.corners[i]
		before, after := b.corners[c.before].point, b.corners[c.after].point
		isLeftOfFirst, isLeftOfSecond := turn(before, c.point, to) > 0, turn(c.point, after, to) > 0
		if isLeftOfFirst && isLeftOfSecond || turn(before, c.point, after) <= 0 && (isLeftOfFirst || isLeftOfSecond) {
			return i
		}
		if i = c.twin; i == 0 {
			break
		}
	}
	return -1
}

// crosses reports whether a segment between two corners meets any side but those at its ends.
func (b *bridger) crosses(from, to point) (isCrossed bool) {
	span, margin := BoxOf(from.vec(), to.vec()), 1e-9*math.Hypot(to.x-from.x, to.y-from.y)
	b.index.Search(b.budget, func(box *Box) bool { return !isCrossed && box.MeetsSegment(from.vec(), to.vec(), margin) }, func(item int) {
		r := b.runs[item]
		for i, end := r.end-1, b.corners[r.next].point; i >= r.first && b.budget.Spend(1); i, end = i-1, b.corners[i].point {
			switch start := b.corners[i].point; {
			case max(start.x, end.x) < span.Min[0] || min(start.x, end.x) > span.Max[0]:
			case max(start.y, end.y) < span.Min[1] || min(start.y, end.y) > span.Max[1]:
			case start == from || end == from || start == to || end == to:
			case turn(from, to, start)*turn(from, to, end) <= 0 && turn(start, end, from)*turn(start, end, to) <= 0:
				isCrossed = true
			}
		}
	})
	return isCrossed
}

// bridge leads an outline from one of its corners around a hole, and back.
func (b *bridger) bridge(hole, head int) {
	holeAgain, headAgain := len(b.corners), len(b.corners)+1
	b.corners = append(b.corners, b.corners[hole], b.corners[head])
	b.corners[hole].twin, b.corners[head].twin = holeAgain, headAgain
	link := func(from, to int) { b.corners[from].after, b.corners[to].before = to, from }
	link(b.corners[hole].before, holeAgain)
	link(holeAgain, headAgain)
	link(headAgain, b.corners[head].after)
	link(head, hole)
	b.addRun(run{holeAgain, headAgain, headAgain})
}
