package picture

import (
	"image"
	"math"

	"wfc/internal/geometry"
)

// View is a direction to look from.
type View uint8

// The views. The front is the side towards -Y, and the side that towards +X.
const (
	ThreeQuarter View = iota
	Front
	Side
	Top
)

// viewpoint is a row of the table of views.
type viewpoint struct {
	title string
	// azimuth is in degrees from the front towards the side, and elevation above the floor.
	azimuth, elevation float64
	// gridAxes are those of the plane that has the grid.
	gridAxes   [2]int
	dimensions []dimension
}

// dimension says along which edge of the bounds a length is written: the one at a corner, where 0 is the low end of an axis and 1
// the high one.
type dimension struct {
	axis   int
	corner vec
	// outward is the direction in which the line stands off the edge.
	outward vec
}

var viewpoints = []viewpoint{
	ThreeQuarter: {
		"", 36, 26, [2]int{0, 1}, []dimension{{0, vec{}, vec{0, -1, 0}}, {1, vec{1, 0, 0}, vec{1, 0, 0}}, {2, vec{1, 1, 0}, vec{0.8, 0.6, 0}}},
	},
	Front: {"front", 0, 0, [2]int{0, 2}, []dimension{{0, vec{}, vec{0, 0, -1}}, {2, vec{1, 0, 0}, vec{1, 0, 0}}}},
	Side:  {"side", 90, 0, [2]int{1, 2}, []dimension{{1, vec{}, vec{0, 0, -1}}, {2, vec{0, 1, 0}, vec{0, 1, 0}}}},
	Top:   {"top", 0, 90, [2]int{0, 1}, []dimension{{0, vec{}, vec{0, -1, 0}}, {1, vec{1, 0, 0}, vec{1, 0, 0}}}},
}

// camera takes the world to a pane.
type camera struct {
	right, up, back vec // back points at the viewer
	target          vec
	center          point
	scale           float64 // pixels in a metre
	// fade is the share of the light that is lost over the depth of the model. It sets apart faces that a straight view shades alike.
	fade, depth float64
}

// newCamera fits a box into a pane, with a margin for the dimensions.
func newCamera(v *viewpoint, box geometry.Box, pane image.Rectangle, margin point) camera {
	sinA, cosA := math.Sincos(v.azimuth * math.Pi / 180)
	sinE, cosE := math.Sincos(v.elevation * math.Pi / 180)
	c := camera{right: vec{cosA, sinA, 0}, back: vec{sinA * cosE, -cosA * cosE, sinE}, target: box.Center()}
	c.up = c.back.Cross(c.right)
	extent := func(along vec) (sum float64) {
		for axis, size := range box.Size() {
			sum += math.Abs(along[axis]) * size
		}
		return max(sum, 1e-3*box.Size().Len(), 1e-12)
	}
	c.depth = extent(c.back)
	if v.title != "" {
		c.fade = 0.4
	}
	size := point{float64(pane.Dx()), float64(pane.Dy())}
	margin = point{min(margin.x, size.x/3), min(margin.y, size.y/5)}
	c.scale = min((size.x-1.5*margin.x)/extent(c.right), (size.y-2*margin.y)/extent(c.up))
	c.center = point{float64(pane.Min.X) + size.x/2 - margin.x/4, float64(pane.Min.Y) + size.y/2 - margin.y/5}
	return c
}

// project returns a point's place on the page, and how near it is, in pixels too.
func (c *camera) project(p vec) (at point, nearness float64) {
	p = p.Sub(c.target).Mul(c.scale)
	return point{c.center.x + p.Dot(c.right), c.center.y - p.Dot(c.up)}, p.Dot(c.back)
}

func (c *camera) place(p vec) point {
	at, _ := c.project(p)
	return at
}
