// Package picture draws meshes without a display or a GPU: shaded, with edges, a grid and the overall dimensions.
//
// The views are parallel projections, so equal lengths look equal. A z-buffer notes which triangle each sample
// sees, and edges are found where neighbouring samples see different faces. That needs no lines to be hidden.
package picture

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"strconv"

	"wfc/internal/geometry"
)

type vec = geometry.Vec

// Item is one mesh to draw.
type Item struct {
	Mesh geometry.Mesh
	// Colors has a linear colour for each material of the mesh's faces. If it is nil, they are grey.
	Colors []geometry.Color
	Style  Style
}

// Style is how an item is drawn.
type Style uint8

// The styles.
const (
	Shaded   Style = iota
	Hatched        // shaded, with violet stripes
	Outlined       // only its sharp edges, over all else
)

// Note is one line of the legend.
type Note struct {
	Style Style
	Text  string
}

// Picture is what to draw. At least one item that is not outlined must have a face.
type Picture struct {
	Items  []Item
	Legend []Note
	// Views are one view, or four in two rows.
	Views         []View
	Width, Height int
	Unit          Unit
}

// Unit is the one that lengths are written in.
type Unit struct {
	Name   string
	Metres float64
}

// length writes some metres with four digits, or with all that are before the point.
func (u Unit) length(metres float64) string {
	count, _ := strconv.ParseFloat(strconv.FormatFloat(metres/u.Metres, 'g', 4, 64), 64)
	if math.Abs(count) >= 1e4 && math.Abs(count) < 1e9 {
		return strconv.FormatFloat(metres/u.Metres, 'f', 0, 64) + " " + u.Name
	}
	return strconv.FormatFloat(count, 'g', -1, 64) + " " + u.Name
}

var (
	paper  = color.RGBA{250, 250, 248, 255}
	ink    = color.RGBA{52, 58, 68, 255}
	faint  = color.RGBA{128, 134, 144, 255}
	violet = color.RGBA{150, 60, 220, 255}
	red    = color.RGBA{214, 48, 64, 255}
)

// Draw returns the picture. It means nothing if the budget is used up.
func (p *Picture) Draw(budget *geometry.Budget) *image.RGBA {
	page := canvas{RGBA: image.NewRGBA(image.Rect(0, 0, p.Width, p.Height)), font: newFont(min(p.Width*3/4, p.Height))}
	draw.Draw(page.RGBA, page.Rect, image.NewUniform(paper), image.Point{}, draw.Src)
	area := page.Rect
	area.Max.Y = page.legend(p.Legend)
	s := newScene(p.Items, budget)
	s.unit = p.Unit
	for i, view := range p.Views {
		pane := area
		if len(p.Views) > 1 {
			size := area.Size().Div(2)
			pane = image.Rectangle{Max: size}.Add(image.Pt(i%2*size.X, i/2*size.Y))
		}
		s.draw(page.part(pane), view)
	}
	return page.RGBA
}

// legend writes the notes at the foot of the page, in at most a third of it, and returns where they start.
func (c canvas) legend(notes []Note) (top int) {
	step := c.lineHeight()
	notes = notes[:min(len(notes), c.Rect.Dy()/3/step)]
	if len(notes) == 0 {
		return c.Rect.Max.Y
	}
	top = c.Rect.Max.Y - len(notes)*step - step/2
	for i, note := range notes {
		swatch := image.Rect(0, 0, step, step*2/3).Add(image.Pt(step*2/3, top+i*step+step/6))
		c.swatch(swatch, note.Style)
		c.text(c.shorten(note.Text, c.Rect.Max.X-swatch.Max.X-step),
			point{float64(swatch.Max.X + step/2), float64(swatch.Min.Y+swatch.Max.Y) / 2}, 0, ink)
	}
	return top
}

func (c canvas) swatch(box image.Rectangle, style Style) {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			switch {
			case style == Hatched:
				c.SetRGBA(x, y, hatch(shade(geometry.Unpainted, 1), x, y))
			case style == Outlined && !image.Pt(x, y).In(box.Inset(1)):
				c.SetRGBA(x, y, red)
			}
		}
	}
}
