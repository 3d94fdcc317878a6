package preview

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image/png"
	"path/filepath"
	"slices"

	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/geometry"
	"wfc/internal/geometry/export"
	"wfc/internal/geometry/picture"
	"wfc/internal/limit"
	"wfc/internal/unit"
)

// ErrNothingToShow is the error for a picture or a file of meshes that would be empty.
var ErrNothingToShow = errors.New("the calls leave no visible object that has a face")

// Views returns the views that a word stands for, which is one of ViewNames.
func Views(name string) []picture.View {
	if i := slices.Index(ViewNames(), name); i <= int(picture.Top) {
		return []picture.View{picture.View(max(i, 0))}
	}
	return []picture.View{picture.ThreeQuarter, picture.Top, picture.Front, picture.Side}
}

// ViewNames lists the words for the views, with the default first.
func ViewNames() []string { return []string{"iso", "front", "side", "top", "all"} }

// PNG draws the scene. Cutters are only outlined, so that what they cut can be seen.
func (s *Scene) PNG(views []picture.View, width, height int) ([]byte, error) {
	product, cutters := s.visible()
	if product == nil {
		return nil, ErrNothingToShow
	}
	p := picture.Picture{Views: views, Width: width, Height: height, Legend: s.legend(cutters), Unit: picture.Unit{Name: string(s.Unit), Metres: s.Unit.Of(1)}}
	for _, shape := range product {
		item := picture.Item{Mesh: shape.Mesh}
		if shape.Doubt.IsUnknown() {
			item.Style = picture.Hatched
		}
		for _, m := range shape.Materials() {
			item.Colors = append(item.Colors, m.Color)
		}
		p.Items = append(p.Items, item)
	}
	for _, shape := range cutters {
		p.Items = append(p.Items, picture.Item{Mesh: shape.Mesh, Style: picture.Outlined})
	}
	var out bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, p.Draw(s.Budget()))
	return out.Bytes(), cmp.Or(s.CheckWork(), err)
}

// CheckWork returns an error if the budget has ended some work on the shapes, whose result is then not whole.
func (s *Scene) CheckWork() error {
	if errors.Is(s.Budget().Err(), geometry.ErrOverBudget) {
		return fmt.Errorf("the work on meshes passes %s steps", limit.GeometryWork)
	}
	return s.Budget().Err()
}

func (s *Scene) legend(cutters []*blender.Shape) (notes []picture.Note) {
	const mostCauses = 4
	if cutters != nil {
		notes = append(notes, picture.Note{Style: picture.Outlined, Text: "cutters, which are still in the scene: " + someNames(cutters)})
	}
	causes := s.Guesses()
	if len(causes) > mostCauses+1 {
		causes = append(causes[:mostCauses], fmt.Sprintf("and others, for %d more reasons", len(causes)-mostCauses))
	}
	for _, cause := range causes {
		notes = append(notes, picture.Note{Style: picture.Hatched, Text: cause})
	}
	return notes
}

// Guesses has a sentence for each call that has left some objects inexact.
func (s *Scene) Guesses() (sentences []string) {
	var causes []string
	byCause := map[string][]*blender.Shape{}
	for _, shape := range s.Shapes {
		if !shape.Doubt.IsUnknown() || shape.IsHidden {
			continue
		}
		at := shape.Doubt.CallSite.At()
		cause := fmt.Sprintf("%s (%s:%d)", shape.Doubt.Reason, filepath.Base(at.Source.Name), at.From().Line)
		if byCause[cause] == nil {
			causes = append(causes, cause)
		}
		byCause[cause] = append(byCause[cause], shape)
	}
	for _, cause := range causes {
		sentences = append(sentences, diag.Printable(fmt.Sprintf("inexact, since %s: %s", cause, someNames(byCause[cause]))))
	}
	return sentences
}

// Cutters names the cutters that are still there to be seen, or returns "".
func (s *Scene) Cutters() string {
	_, cutters := s.visible()
	return someNames(cutters)
}

func someNames(shapes []*blender.Shape) string {
	return diag.Printable(diag.SomeOf(len(shapes), func(i int) string { return shapes[i].Name }))
}

// exported returns all that Blender would show.
func (s *Scene) exported() (objects []export.Object) {
	for _, shape := range s.Shapes {
		if shape.IsHidden || len(shape.Mesh.Faces) == 0 {
			continue
		}
		objects = append(objects, exportOf(shape))
	}
	return objects
}

func exportOf(shape *blender.Shape) export.Object {
	o := export.Object{Name: shape.Name, Origin: shape.Location, Mesh: shape.Mesh}
	for _, m := range shape.Materials() {
		look := export.Material{Name: m.Name, Color: m.Color, Metallic: m.Metallic, Roughness: m.Roughness}
		look.Color[3] = m.Alpha
		o.Materials = append(o.Materials, look)
	}
	return o
}

// Buffers returns the visible objects in their pieces, the box around all but the cutters, and their meshes, in which
// an object's number is its position. As in a picture, cutters have only their edges.
func (s *Scene) Buffers() (shapes []*blender.Shape, bounds geometry.Box, buffers export.Buffers) {
	product, cutters := s.visible()
	for _, whole := range product {
		shapes = append(shapes, whole.Pieces(s.Budget())...)
	}
	pieces := len(shapes)
	shapes = append(shapes, cutters...)
	for i, shape := range shapes {
		buffers.Add(exportOf(shape), i, i < pieces, s.Budget())
	}
	return shapes, blender.Bounds(product), buffers
}

// GLB returns the visible objects as binary glTF, with their names and colours.
func (s *Scene) GLB() ([]byte, error) {
	objects := s.exported()
	if objects == nil {
		return nil, ErrNothingToShow
	}
	file, err := export.GLB(objects, s.Budget())
	return file, cmp.Or(s.CheckWork(), err)
}

// STLWarnings warns of the visible objects that a slicer cannot make sense of.
func (s *Scene) STLWarnings() (warnings []*diag.Diagnostic) {
	for _, shape := range s.Shapes {
		if !shape.IsHidden {
			warnings = append(warnings, shape.ManifoldWarnings()...)
		}
	}
	return warnings
}

// STLUnit is the one that slicers assume.
const STLUnit = unit.Millimetre

// STL returns the visible objects as one binary STL.
func (s *Scene) STL(u unit.Unit) ([]byte, error) {
	objects := s.exported()
	if objects == nil {
		return nil, ErrNothingToShow
	}
	return export.STL(objects, string(u), u.Of(1), s.Budget()), s.CheckWork()
}
