package preview

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/value"
)

// Table returns a row for each object, and then the size of the whole.
func (s *Scene) Table(p diag.Palette) string {
	if len(s.Shapes) == 0 {
		return "the calls build no objects\n"
	}
	var rows strings.Builder
	table := tabwriter.NewWriter(&rows, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "object\tsize\tcentre\tmaterial\tline\t")
	for _, shape := range s.Shapes {
		size, material := "-", "-"
		if len(shape.Mesh.Vertices) > 0 {
			size = blender.FormatSize(shape.Bounds.Size(), s.Unit)
		}
		if m := shape.Material(0); m != nil {
			material = m.Name
		}
		for _, cell := range []string{shape.Name, size, blender.FormatPoint(shape.Bounds.Center(), s.Unit), material, blender.Line(shape.CallSite,
			s.top)} {
			fmt.Fprint(table, diag.Cell(cell), "\t")
		}
		if remarks := s.remarks(shape); remarks != "" {
			fmt.Fprint(table, diag.Cell(remarks))
		}
		fmt.Fprintln(table)
	}
	table.Flush()
	var out strings.Builder
	for row := range strings.Lines(rows.String()) {
		row = strings.TrimRight(row, " \n")
		if out.Len() == 0 {
			row = p.Bold(row)
		}
		out.WriteString(row + "\n")
	}
	return out.String() + "\n" + p.Bold(s.summary()) + "\n"
}

func (s *Scene) remarks(shape *blender.Shape) string {
	var remarks []string
	if shape.IsHidden {
		remarks = append(remarks, "hidden")
	}
	if shape.IsCutter {
		remarks = append(remarks, "cutter")
	}
	if shape.Doubt != nil {
		remarks = append(remarks, "inexact: "+shape.Doubt.String())
	} else if shape.Within >= 0.0001 { // less than that is not shown in the sizes either
		remarks = append(remarks, "within "+blender.FormatIn(shape.Within, s.Unit)+" "+string(s.Unit))
	}
	return strings.Join(remarks, "; ")
}

func (s *Scene) summary() string {
	summary := diag.Count(len(s.Shapes), "object")
	product, cutters := s.visible()
	if whole := blender.Bounds(product); !whole.IsEmpty() {
		summary += fmt.Sprintf(": %s %s, from %s to %s",
			blender.FormatSize(whole.Size(), s.Unit), s.Unit, blender.FormatPoint(whole.Min, s.Unit), blender.FormatPoint(whole.Max, s.Unit))
	}
	if cutters != nil {
		summary += ", without the cutters"
	}
	return summary
}

// visible returns the shapes that have faces and are not hidden, with the cutters apart unless there is nothing else.
func (s *Scene) visible() (product, cutters []*blender.Shape) {
	for _, shape := range s.Shapes {
		switch {
		case shape.IsHidden || len(shape.Mesh.Faces) == 0:
		case shape.IsCutter:
			cutters = append(cutters, shape)
		default:
			product = append(product, shape)
		}
	}
	if product == nil {
		return cutters, nil
	}
	return product, cutters
}

// JSON returns the form that scripts rely on, with one object on each line.
func (s *Scene) JSON() []byte {
	var active value.Value
	if name := s.Active(); name != "" {
		active = value.String(name)
	}
	out := fmt.Appendf(nil, "{\n  \"version\": 1,\n  \"active\": %s,\n  \"mode\": %q,\n  \"objects\": [",
		value.AppendJSON(nil, active), s.Mode())
	for i, shape := range s.Shapes {
		after := ","
		if i == len(s.Shapes)-1 {
			after = "\n  "
		}
		out = append(value.AppendJSON(append(out, "\n    "...), describe(shape)), after...)
	}
	return append(out, "]\n}\n"...)
}

func describe(shape *blender.Shape) value.Value {
	at, reach := shape.CallSite.At(), shape.Bounds.Reach()
	entry := new(value.MapBuilder).Add("name", value.String(shape.Name)).Add("exact", value.Bool(shape.IsExact())).Add("within", shape.WithinValue()).
		Add("min", blender.PointValue(shape.Bounds.Min, reach)).Add("max", blender.PointValue(shape.Bounds.Max, reach)).
		Add("origin", blender.PointValue(shape.Location, reach)).Add("rotation", blender.PointValue(shape.Rotation, 1)).
		Add("dimensions", blender.PointValue(shape.Dimensions(), reach)).Add("volume", shape.VolumeValue()).Add("area", shape.AreaValue()).
		Add("vertices", value.Int(int64(len(shape.Mesh.Vertices)))).Add("faces", value.Int(int64(len(shape.Mesh.Faces)))).
		Add("color", shape.Material(0).ColorValue()).Add("file", value.String(at.Source.Name)).Add("line", value.Int(int64(at.From().Line)))
	if shape.Doubt != nil {
		entry.Add("reason", value.String(shape.Doubt.String()))
	}
	return entry.Map()
}

// Sizes returns the name, size and centre of each visible object. It is for a reader who pays for each word.
func (s *Scene) Sizes() []value.Value {
	product, _ := s.visible()
	items := make([]value.Value, len(product))
	for i, shape := range product {
		reach := shape.Bounds.Reach()
		entry := new(value.MapBuilder).Add("name", value.String(shape.Name)).
			Add("size", blender.PointValue(shape.Bounds.Size(), reach)).Add("center", blender.PointValue(shape.Bounds.Center(), reach))
		if shape.Doubt != nil {
			entry.Add("inexact", value.String(shape.Doubt.Reason))
		}
		items[i] = entry.Map()
	}
	return items
}
