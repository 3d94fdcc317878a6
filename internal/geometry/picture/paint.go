package picture

import (
	"image/color"
	"math"

	"wfc/internal/geometry"
)

// light gives a surface its colour. The lamp is above the viewer's left shoulder, and lights both sides of a face.
func (r *raster) light(s surface) surface {
	c, face := r.camera, &s.item.Mesh.Faces[s.face]
	s.normal = s.item.Mesh.Normal(face)
	if s.normal.Dot(c.back) < 0 {
		s.normal = s.normal.Mul(-1)
	}
	base := geometry.Unpainted
	if s.item.Colors != nil {
		base = s.item.Colors[face.Material]
	}
	lamp := geometry.Unit(c.back.Mul(0.65).Add(c.up.Mul(0.65)).Sub(c.right.Mul(0.4)))
	fade := 1 - c.fade*(0.5-s.item.Mesh.Middle(face).Sub(c.target).Dot(c.back)/c.depth)
	s.color = shade(base, fade*(0.3+0.8*max(s.normal.Dot(lamp), 0)))
	return s
}

// shade returns a linear colour in some light, as the screen needs it. Even black shows a little of the light.
func shade(base geometry.Color, light float64) color.RGBA {
	channel := func(linear float64) uint8 { return uint8(255*math.Pow(min((0.015+linear)*light, 1), 1/2.2) + 0.5) }
	return color.RGBA{channel(base[0]), channel(base[1]), channel(base[2]), 255}
}

func hatch(under color.RGBA, x, y int) color.RGBA {
	if (x+y)%9 < 3 {
		return mix(under, violet, 0.7)
	}
	return mix(under, violet, 0.12)
}

// paint gives each pixel the mean of its samples. The pane has the background.
func (r *raster) paint(pane canvas) {
	count := r.samples * r.samples
	for y := range r.pane.Dy() {
		for x := range r.pane.Dx() {
			first, last := y*r.samples*r.width+x*r.samples, (y*r.samples+r.samples-1)*r.width+x*r.samples
			if r.seen[first]|r.seen[first+r.samples-1]|r.seen[last]|r.seen[last+r.samples-1] == nothing {
				continue
			}
			var red, green, blue int
			background := pane.RGBAAt(r.pane.Min.X+x, r.pane.Min.Y+y)
			for row := range r.samples {
				for column := range r.samples {
					c := r.sample(x*r.samples+column, y*r.samples+row, background)
					red, green, blue = red+int(c.R), green+int(c.G), blue+int(c.B)
				}
			}
			pane.SetRGBA(r.pane.Min.X+x, r.pane.Min.Y+y, color.RGBA{uint8(red / count), uint8(green / count), uint8(blue / count), 255})
		}
	}
}

func (r *raster) sample(x, y int, background color.RGBA) color.RGBA {
	at := y*r.width + x
	seen := r.seen[at]
	switch seen {
	case nothing:
		return background
	case shadow:
		return darken(background, 226)
	}
	c := r.surfaces[seen].color
	if r.surfaces[seen].item.Style == Hatched {
		c = hatch(c, x/r.samples, y/r.samples)
	}
	if x == 0 || y == 0 || x == r.width-1 || y == r.height-1 {
		return c
	}
	for _, beside := range [4]int{at - 1, at + 1, at - r.width, at + r.width} {
		if r.seen[beside] != seen && r.isEdge(at, beside) {
			return darken(c, 115)
		}
	}
	return c
}

// darken keeps some 256ths of a colour.
func darken(c color.RGBA, kept int) color.RGBA {
	return color.RGBA{uint8(int(c.R) * kept >> 8), uint8(int(c.G) * kept >> 8), uint8(int(c.B) * kept >> 8), 255}
}

// isEdge reports whether a line belongs between a sample that sees a surface, and its neighbour.
func (r *raster) isEdge(at, beside int) bool {
	a, b := &r.surfaces[r.seen[at]], &r.surfaces[r.seen[beside]]
	switch cosine := a.normal.Dot(b.normal); {
	case a.item != b.item:
		return true
	case a.face == b.face:
		return false
	case cosine < geometry.SmoothCosine || cosine > 1-1e-9: // two faces in one plane were divided on purpose, as by an inset
		return true
	}
	// The two triangles face in similar directions. Draw an edge only if the jump in depth between the samples is larger than their
	// slopes explain, which means that one is in front of the other.
	slope := max(a.slopeX, -a.slopeX, a.slopeY, -a.slopeY, b.slopeX, -b.slopeX, b.slopeY, -b.slopeY)
	step := r.nearness[at] - r.nearness[beside]
	return max(step, -step) > 2*slope+1
}
