package blender

import (
	"cmp"
	"slices"

	"wfc/internal/diag"
	"wfc/internal/geometry"
	"wfc/internal/geometry/solid"
	"wfc/internal/unit"
)

// This file finds what is wrong with the surface of one shape.

// ManifoldWarnings warns of an edge at which more than two faces meet, unless the shape is a guess.
func (s *Shape) ManifoldWarnings() []*diag.Diagnostic {
	edge, faces := s.Mesh.CrowdedEdge()
	if faces == 0 || s.Doubt != nil {
		return nil
	}
	d := diag.Warningf(diag.NonManifold, s.CallSite.At(), "%d faces of %q meet at one edge", faces, s.Name).
		Notef("it runs from %s to %s; the object is last changed at %s", FormatPoint(s.Mesh.Vertices[edge[0]], unit.Metre),
			FormatPoint(s.Mesh.Vertices[edge[1]], unit.Metre), Describe(s.changedAt))
	d.Objects = []string{s.Name}
	return []*diag.Diagnostic{d.From(s.CallSite)}
}

// InsideOutWarnings warns of each piece that has a closed shell whose faces point inwards, unless the shape is a guess.
func (s *Shape) InsideOutWarnings(budget *geometry.Budget) (warnings []*diag.Diagnostic) {
	if s.Doubt != nil {
		return nil
	}
	for _, shell := range solid.InsideOut(s.Mesh, budget) {
		name, site, bounds := s.Name, s.CallSite, shell.Bounds()
		if s.origins != nil {
			name, site = s.origins[pieceOf(shell)].name, s.origins[pieceOf(shell)].site
		}
		d := diag.Warningf(diag.InsideOut, site.At(), "%q is inside out: its faces point inwards", name).
			Notef("that is so of the shell around %s, whose volume counts as negative", FormatPoint(bounds.Center(), unit.Metre))
		d.Objects = []string{name}
		warnings = append(warnings, d.From(site))
	}
	return warnings
}

// BevelWarnings warns of each bevel of a shape that its object's scale makes over a tenth wider one way than another.
func (s *Shape) BevelWarnings() (warnings []*diag.Diagnostic) {
	for _, b := range s.blurs {
		inWorld := s.Matrix().Mul4(b.toBody)
		widths := geometry.Vec{inWorld.Col(0).Len(), inWorld.Col(1).Len(), inWorld.Col(2).Len()}.Mul(b.width * 1000)
		if slices.Max(widths[:]) > 1.1*slices.Min(widths[:])*(1+1e-9) {
			warnings = append(warnings, diag.Warningf(diag.StretchedBevel, b.site.At(), "the scale of %q makes this bevel of %.3g mm %.3g x %.3g x %.3g mm",
				cmp.Or(b.object, s.Name), b.width*1000, widths[0], widths[1], widths[2]).
				Notef("give the mesh its size with mesh_transform_selected in the place of the object's scale, or use the shape box with bevel").From(b.site))
		}
	}
	return warnings
}
