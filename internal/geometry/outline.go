package geometry

import (
	"cmp"
	"math"
	"slices"
)

// Outlines returns the corners of the faces that some sides enclose. The sides lie in one plane, and have the
// inside to their left as seen against the normal. Each hole is joined to the outline around it, as Face describes.
// Sides that form no loop are dropped.
func Outlines(vertices []Vec, normal Vec, sides [][2]int, budget *Budget) (outlines [][]int, hasHoles bool) {
	view := projection(normal)
	p := plane{func(v int) point { return view(vertices[v]) }, budget}
	var holes [][]int
	for _, loop := range p.loops(sides) {
		if p.area(loop) >= 0 {
			outlines = append(outlines, loop)
		} else {
			holes = append(holes, loop)
		}
	}
	if outlines == nil || holes == nil {
		return append(outlines, holes...), false
	}
	return p.withHoles(outlines, holes), true
}

// plane is the view of some vertices along a normal.
type plane struct {
	at     func(vertex int) point
	budget *Budget
}

func (p plane) loops(sides [][2]int) (loops [][]int) {
	// The sides that leave one vertex form a list. These hold positions plus 1.
	leaving, others := make(map[int]int, len(sides)), make([]int, len(sides))
	for i, side := range slices.Backward(sides) {
		leaving[side[0]], others[i] = i+1, leaving[side[0]]
	}
	var choices []int
	isUsed := make([]bool, len(sides))
	for first := range sides {
		var loop []int
		at := first
		for at >= 0 && !isUsed[at] {
			isUsed[at], loop = true, append(loop, sides[at][0])
			choices = choices[:0]
			for next := leaving[sides[at][1]]; next > 0; next = others[next-1] {
				choices = append(choices, next-1)
			}
			at = p.leftmost(sides, at, choices)
		}
		if at == first && len(loop) >= 3 {
			loops = append(loops, loop)
		}
	}
	return loops
}

// leftmost picks the side that follows another. Where areas touch at a corner, turning left keeps them apart.
func (p plane) leftmost(sides [][2]int, after int, choices []int) int {
	if len(choices) == 0 {
		return -1
	} else if len(choices) == 1 {
		return choices[0]
	}
	from, at := p.at(sides[after][0]), p.at(sides[after][1])
	bend := func(side int) float64 {
		to := p.at(sides[side][1])
		inX, inY, outX, outY := at.x-from.x, at.y-from.y, to.x-at.x, to.y-at.y
		return math.Atan2(inX*outY-inY*outX, inX*outX+inY*outY)
	}
	return slices.MaxFunc(choices, func(a, b int) int { return cmp.Compare(bend(a), bend(b)) })
}

func (p plane) area(loop []int) (sum float64) {
	a := p.at(loop[0])
	for i := 2; i < len(loop); i++ {
		b, c := p.at(loop[i-1]), p.at(loop[i])
		sum += (b.x-a.x)*(c.y-a.y) - (b.y-a.y)*(c.x-a.x)
	}
	return sum / 2
}
