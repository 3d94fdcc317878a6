package diff

import (
	"fmt"
	"strings"

	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/geometry"
	"wfc/internal/unit"
	"wfc/internal/value"
)

func (r *Result) writeObjects(out *strings.Builder, p diag.Palette, changes []ObjectChange) {
	for _, c := range changes {
		sign, paint := mark(c.Kind, p)
		s, top := c.shape(), r.NewName
		if c.New == nil {
			top = r.OldName
		}
		fmt.Fprintf(out, "%s  %s  %s\n", paint(sign+" "+diag.Printable(s.Name)), c.describe(),
			p.Faint(diag.Printable("line "+blender.Line(s.CallSite, top))))
	}
}

func (c *ObjectChange) describe() string {
	if s := c.shape(); c.Kind == Added || c.Kind == Removed {
		return fmt.Sprintf("%s: %s at %s", c.Kind, blender.FormatSize(s.Bounds.Size(), unit.Metre), blender.FormatPoint(s.Bounds.Center(), unit.Metre))
	}
	var parts []string
	for _, f := range c.Fields {
		old, now := briefFigure(f.Path.Key, f.Old), briefFigure(f.Path.Key, f.New)
		if old == now { // they differ in digits that were left out
			old, now = f.Old.Brief(), f.New.Brief()
		}
		parts = append(parts, f.Path.Key+" "+old+" → "+now)
	}
	switch {
	case parts != nil:
		return string(c.Kind) + ": " + strings.Join(parts, ", ")
	case c.Kind == Reshaped && c.Old.Trail() != c.New.Trail():
		return string(c.Kind) + " by calls that are not modelled"
	}
	return string(c.Kind)
}

func briefFigure(name string, v value.Value) string {
	point, isPoint := blender.ReadDimensions(v)
	switch {
	case v.IsNumber():
		return fmt.Sprintf("%.5g", v.Float())
	case v.IsNull():
		return "none"
	case name == "size":
		return blender.FormatSize(geometry.Vec(point), unit.Metre)
	case isPoint:
		return blender.FormatPoint(geometry.Vec(point), unit.Metre)
	}
	return v.Brief()
}

func (c *ObjectChange) appendJSON(out []byte, summaryOnly bool) []byte {
	out = appendText(appendText(out, `{"change":`, string(c.Kind)), `,"name":`, c.shape().Name)
	if summaryOnly {
		return append(out, '}')
	}
	for i, s := range []*blender.Shape{c.Old, c.New} {
		if s != nil {
			at, reach := s.CallSite.At(), s.Bounds.Reach()
			side := new(value.MapBuilder).Add("file", value.String(at.Source.Name)).Add("line", value.Int(int64(at.From().Line))).
				Add("exact", value.Bool(s.IsExact())).
				Add("min", blender.PointValue(s.Bounds.Min, reach)).Add("max", blender.PointValue(s.Bounds.Max, reach))
			out = value.AppendJSON(append(out, [...]string{`,"old":`, `,"new":`}[i]...), side.Map())
		}
	}
	return append(appendFields(out, c.Fields, nil, nil), '}')
}
