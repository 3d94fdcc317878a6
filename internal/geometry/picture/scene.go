package picture

import (
	"math"

	"wfc/internal/geometry"
)

// scene is the items, with what all views share.
type scene struct {
	items     []Item
	triangles [][]triangle // for each item that is not outlined
	bounds    geometry.Box // of those items
	floor     float64
	unit      Unit
	budget    *geometry.Budget
}

type triangle struct {
	corners [3]int32
	face    int32
}

func newScene(items []Item, budget *geometry.Budget) *scene {
	s := &scene{items: items, triangles: make([][]triangle, len(items)), bounds: geometry.BoxOf(), budget: budget}
	for i, item := range items {
		if item.Style == Outlined || len(item.Mesh.Faces) == 0 {
			continue
		}
		bounds := item.Mesh.Bounds()
		s.bounds.Include(&bounds)
		for face := range item.Mesh.Faces {
			for _, t := range item.Mesh.Triangles(&item.Mesh.Faces[face], budget) {
				s.triangles[i] = append(s.triangles[i], triangle{[3]int32{int32(t[0]), int32(t[1]), int32(t[2])}, int32(face)})
			}
		}
	}
	// The floor is at 0, unless the model is far above that or well below.
	if size := s.bounds.Size(); s.bounds.Min[2] < -size[2]/10 || s.bounds.Min[2] > size.Len()/2 {
		s.floor = s.bounds.Min[2]
	}
	return s
}

func (s *scene) draw(pane canvas, view View) {
	if pane.Rect.Empty() {
		return
	}
	v, framed, step := &viewpoints[view], s.bounds, float64(pane.lineHeight())
	framed.Min[2] = min(framed.Min[2], s.floor)
	c := newCamera(v, framed, pane.Rect, point{5.5 * step, 3 * step})
	spacing := s.grid(pane, &c, v, framed)
	r := newRaster(pane.Rect, &c, s.budget)
	for i, triangles := range s.triangles {
		r.add(&s.items[i], triangles)
		if view == ThreeQuarter {
			r.addShadow(&s.items[i], triangles, s.floor)
		}
	}
	r.paint(pane)
	for i := range s.items {
		if s.items[i].Style == Outlined {
			s.outline(pane, &c, s.items[i].Mesh)
		}
	}
	for _, d := range v.dimensions {
		s.dimension(pane, &c, d)
	}
	caption := "grid " + s.unit.length(spacing)
	if v.title != "" {
		caption = v.title + ", " + caption
	}
	if s.floor != 0 && view != Top {
		caption += ", floor at z = " + s.unit.length(s.floor)
	}
	pane.text(caption, point{float64(pane.Rect.Min.X) + step*2/3, float64(pane.Rect.Min.Y) + step}, 0, faint)
}

// grid draws lines at round coordinates under or behind the model, and returns their spacing.
func (s *scene) grid(pane canvas, c *camera, v *viewpoint, framed geometry.Box) (spacing float64) {
	spacing = roundUp(float64(pane.lineHeight())*1.5/c.scale/s.unit.Metres) * s.unit.Metres
	area := framed.Grown(spacing)
	for _, axis := range v.gridAxes {
		area.Min[axis], area.Max[axis] = math.Floor(area.Min[axis]/spacing)*spacing, math.Ceil(area.Max[axis]/spacing)*spacing
	}
	if v.gridAxes[1] != 2 {
		area.Min[2] = s.floor
	}
	line := func(across int, at float64, along int, strength float64) {
		from := area.Min
		from[across] = at
		to := from
		to[along] = area.Max[along]
		pane.line(c.place(from), c.place(to), faint, strength)
	}
	for i, across := range v.gridAxes {
		for n := range int(min(math.Round(area.Size()[across]/spacing), 1000)) + 1 {
			at, strength := area.Min[across]+float64(n)*spacing, 0.22
			if math.Abs(at) < spacing/2 {
				strength = 0.5
			}
			line(across, at, v.gridAxes[1-i], strength)
		}
	}
	if v.gridAxes[1] == 2 {
		line(2, s.floor, v.gridAxes[0], 1)
	}
	return spacing
}

// roundUp returns the next of 1, 2 and 5 times a power of ten.
func roundUp(x float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(x)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= x {
			return factor * power
		}
	}
	return 10 * power
}

// outline draws the edges of a mesh that are sharp, or at which it turns away from the viewer.
func (s *scene) outline(pane canvas, c *camera, m geometry.Mesh) {
	normals := m.Normals()
	for edge, sides := range m.Edges() {
		first, last := normals[sides[0].Face], normals[sides[len(sides)-1].Face]
		if len(sides) != 2 || first.Dot(last) < geometry.SmoothCosine || (first.Dot(c.back) > 0) != (last.Dot(c.back) > 0) {
			if !s.budget.Spend(4 * pane.line(c.place(m.Vertices[edge[0]]), c.place(m.Vertices[edge[1]]), red, 0.8)) {
				return
			}
		}
	}
}

// dimension draws a line beside an edge of the bounds, with a tick at each end and its length.
func (s *scene) dimension(pane canvas, c *camera, d dimension) {
	size := s.bounds.Size()
	if size[d.axis] <= 1e-9*size.Len() {
		return
	}
	start := s.bounds.Min.Add(vec{d.corner[0] * size[0], d.corner[1] * size[1], d.corner[2] * size[2]})
	end := start
	end[d.axis] = s.bounds.Max[d.axis]
	out := point{d.outward.Dot(c.right), -d.outward.Dot(c.up)}
	out = point{}.plus(out, float64(pane.lineHeight())/math.Hypot(out.x, out.y))
	from, to := c.place(start), c.place(end)
	pane.line(from.plus(out, 1), to.plus(out, 1), ink, 1)
	for _, at := range []point{from, to} {
		pane.line(at.plus(out, 0.25), at.plus(out, 1.25), ink, 0.7)
	}
	share := 0.5 // of the text that is left of its anchor, so that it keeps clear of the line
	if math.Abs(out.x) > 1 {
		share = 0.5 - math.Copysign(0.5, out.x)
	}
	pane.text("xyz"[d.axis:d.axis+1]+" "+s.unit.length(size[d.axis]), c.place(geometry.Lerp(start, end, 0.5)).plus(out, 1.7), share, ink)
}
