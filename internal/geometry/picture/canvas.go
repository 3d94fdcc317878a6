package picture

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"sort"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// point is a place on the page, in pixels. Y goes down.
type point struct{ x, y float64 }

func (p point) plus(q point, times float64) point { return point{p.x + times*q.x, p.y + times*q.y} }

// canvas is a part of the page. Nothing is drawn outside it.
type canvas struct {
	*image.RGBA
	font font.Face
}

// newFont returns the font for a page of some height.
func newFont(height int) font.Face {
	parsed, err := opentype.Parse(goregular.TTF)
	var face font.Face
	if err == nil {
		face, err = opentype.NewFace(parsed, &opentype.FaceOptions{Size: max(float64(height)/52, 10), DPI: 72})
	}
	if err != nil {
		panic(err) // the font is built in
	}
	return face
}

func (c canvas) part(area image.Rectangle) canvas {
	return canvas{c.SubImage(area).(*image.RGBA), c.font}
}

func (c canvas) lineHeight() int { return c.font.Metrics().Height.Ceil() * 4 / 3 }

func (c canvas) textWidth(text string) float64 {
	return float64(font.MeasureString(c.font, text).Ceil())
}

// shorten cuts text to a width in pixels, and marks the cut.
func (c canvas) shorten(text string, width int) string {
	letters := []rune(text)
	fitting := sort.Search(len(letters), func(n int) bool { return c.textWidth(string(letters[:n+1])+"…") > float64(width) })
	if fitting < len(letters) {
		return string(letters[:fitting]) + "…"
	}
	return text
}

// text writes one line, whose middle is level with a point. A share of its width, from 0 to 1, is left of the point.
func (c canvas) text(text string, at point, share float64, paint color.RGBA) {
	width, metrics := c.textWidth(text), c.font.Metrics()
	left, baseline := int(at.x-share*width), int(at.y)+metrics.CapHeight.Round()/2
	behind := image.Rect(left-2, baseline-metrics.CapHeight.Ceil()-3, left+int(width)+2, baseline+4)
	draw.DrawMask(c.RGBA, behind, image.NewUniform(paper), image.Point{}, image.NewUniform(color.Alpha{A: 220}), image.Point{}, draw.Over)
	(&font.Drawer{Dst: c.RGBA, Src: image.NewUniform(paint), Face: c.font, Dot: fixed.P(left, baseline)}).DrawString(text)
}

// line draws a smooth line, one pixel wide. It returns the number of steps that it took.
func (c canvas) line(from, to point, paint color.RGBA, strength float64) (steps int) {
	low, high := c.Rect.Min.X, c.Rect.Max.X
	isSteep := math.Abs(to.y-from.y) > math.Abs(to.x-from.x)
	if isSteep {
		from, to, low, high = point{from.y, from.x}, point{to.y, to.x}, c.Rect.Min.Y, c.Rect.Max.Y
	}
	if from.x > to.x {
		from, to = to, from
	}
	slope := (to.y - from.y) / max(to.x-from.x, 1e-9)
	for along := max(math.Round(from.x), float64(low)); along < min(math.Round(to.x), float64(high)); along++ {
		across := from.y + slope*(along+0.5-from.x) - 0.5
		first := math.Floor(across)
		for i, share := range [2]float64{1 - (across - first), across - first} {
			x, y := int(along), int(min(max(first, -2), math.MaxInt32))+i
			if isSteep {
				x, y = y, x
			}
			c.SetRGBA(x, y, mix(c.RGBAAt(x, y), paint, share*strength))
		}
		steps++
	}
	return steps
}

// mix returns the colour that is a share of the way from a to b.
func mix(a, b color.RGBA, share float64) color.RGBA {
	channel := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*share + 0.5) }
	return color.RGBA{channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), 255}
}
