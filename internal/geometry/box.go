package geometry

import "math"

// Box is an axis-aligned bounding box.
type Box struct {
	Min, Max Vec
}

// BoxOf returns the smallest box that holds some points. For none, it is empty.
func BoxOf(points ...Vec) Box {
	far := math.Inf(1)
	b := Box{Vec{far, far, far}, Vec{-far, -far, -far}}
	for _, p := range points {
		b.Add(p)
	}
	return b
}

// Add makes the box hold a point.
func (b *Box) Add(p Vec) {
	for axis := range 3 { // min and max cost several times as much, for the sake of NaN
		if p[axis] < b.Min[axis] {
			b.Min[axis] = p[axis]
		}
		if p[axis] > b.Max[axis] {
			b.Max[axis] = p[axis]
		}
	}
}

// Include makes the box hold another.
func (b *Box) Include(other *Box) {
	for axis := range 3 {
		b.Min[axis], b.Max[axis] = min(b.Min[axis], other.Min[axis]), max(b.Max[axis], other.Max[axis])
	}
}

// IsEmpty reports whether the box holds no point.
func (b *Box) IsEmpty() bool {
	return b.Min[0] > b.Max[0] || b.Min[1] > b.Max[1] || b.Min[2] > b.Max[2]
}

// Size returns the extent along each axis.
func (b *Box) Size() Vec { return b.Max.Sub(b.Min) }

// Center returns the middle of the box.
func (b *Box) Center() Vec { return b.Min.Add(b.Max).Mul(0.5) }

// Reach returns the largest coordinate in the box, without its sign.
func (b *Box) Reach() float64 {
	return max(0, -b.Min[0], -b.Min[1], -b.Min[2], b.Max[0], b.Max[1], b.Max[2])
}

// Grown returns the box with a margin on all sides. A negative margin shrinks it.
func (b *Box) Grown(margin float64) Box { return b.GrownBy(Vec{margin, margin, margin}) }

// GrownBy is Grown with a margin for each axis.
func (b *Box) GrownBy(margins Vec) Box { return Box{b.Min.Sub(margins), b.Max.Add(margins)} }

// Intersection returns what two boxes share.
func (b *Box) Intersection(other *Box) (shared Box) {
	for axis := range 3 {
		shared.Min[axis], shared.Max[axis] = max(b.Min[axis], other.Min[axis]), min(b.Max[axis], other.Max[axis])
	}
	return shared
}

// Meets reports whether two boxes share a point.
func (b *Box) Meets(other *Box) bool {
	return b.Min[0] <= other.Max[0] && other.Min[0] <= b.Max[0] &&
		b.Min[1] <= other.Max[1] && other.Min[1] <= b.Max[1] &&
		b.Min[2] <= other.Max[2] && other.Min[2] <= b.Max[2]
}

// Distance returns the least distance between two boxes.
func (b *Box) Distance(other *Box) float64 {
	var apart Vec
	for axis := range 3 {
		apart[axis] = max(0, b.Min[axis]-other.Max[axis], other.Min[axis]-b.Max[axis])
	}
	return apart.Len()
}

// MeetsSegment reports whether a segment comes within a margin of the box, along each axis.
func (b *Box) MeetsSegment(from, to Vec, margin float64) bool {
	enter, leave := 0.0, 1.0
	for axis := range 3 {
		low, high, run := b.Min[axis]-margin-from[axis], b.Max[axis]+margin-from[axis], to[axis]-from[axis]
		switch {
		case run > 0:
			enter, leave = max(enter, low/run), min(leave, high/run)
		case run < 0:
			enter, leave = max(enter, high/run), min(leave, low/run)
		case low > 0 || high < 0:
			return false
		}
	}
	return enter <= leave
}
