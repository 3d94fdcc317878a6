package diff

import (
	"cmp"
	"math"
	"slices"

	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/geometry"
	"wfc/internal/geometry/solid"
	"wfc/internal/value"
)

// The kinds of change that only an object can have. It can also be added, removed or moved.
const (
	Resized    Kind = "resized"
	Reshaped   Kind = "reshaped"
	Recoloured Kind = "recoloured"
)

// ObjectChange is one way in which an object differs. Objects are paired by their names.
type ObjectChange struct {
	Kind     Kind
	Old, New *blender.Shape // nil on the side that lacks it
	Fields   []Field
}

func (c *ObjectChange) shape() *blender.Shape { return cmp.Or(c.New, c.Old) }

// compareObjects returns the changes in the new order, and then the removals.
func (o Options) compareObjects(before, after []*blender.Shape, budget *geometry.Budget) (changes []ObjectChange) {
	unpaired := make(map[string]*blender.Shape, len(before))
	for _, old := range before {
		unpaired[old.Name] = old
	}
	for _, now := range after {
		old := unpaired[now.Name]
		delete(unpaired, now.Name)
		if old == nil {
			changes = append(changes, ObjectChange{Kind: Added, New: now})
			continue
		}
		p := shapePair{old: old, now: now, budget: budget, tolerance: max(o.Tolerance, 1e-9*max(old.Bounds.Reach(), now.Bounds.Reach()))}
		p.compareShapes()
		p.compareColors()
		changes = append(changes, p.changes...)
	}
	for _, old := range before {
		if unpaired[old.Name] != nil {
			changes = append(changes, ObjectChange{Kind: Removed, Old: old})
		}
	}
	return changes
}

// shapePair is the two versions of one object.
type shapePair struct {
	old, now  *blender.Shape
	tolerance float64
	budget    *geometry.Budget
	changes   []ObjectChange
}

// figure is something about a shape that a change reports.
type figure struct {
	name string
	of   func(*blender.Shape) value.Value
}

func pointFigure(name string, of func(*blender.Shape) geometry.Vec) figure {
	return figure{name, func(s *blender.Shape) value.Value { return blender.PointValue(of(s), s.Bounds.Reach()) }}
}

func (p *shapePair) add(kind Kind, figures ...figure) {
	change := ObjectChange{Kind: kind, Old: p.old, New: p.now}
	for _, f := range figures {
		if old, now := f.of(p.old), f.of(p.now); !value.Near(old, now, p.tolerance) {
			change.Fields = append(change.Fields, Field{
				Path: &Path{Key: f.name, Index: -1}, Old: old, New: now, HasOld: true, HasNew: true,
			})
		}
	}
	p.changes = append(p.changes, change)
}

// compareShapes looks for the simplest way to turn the old shape into the new one.
func (p *shapePair) compareShapes() {
	center := pointFigure("center", func(s *blender.Shape) geometry.Vec { return s.Bounds.Center() })
	rotation := pointFigure("rotation", func(s *blender.Shape) geometry.Vec { return s.Rotation })
	isResized, isMoved := p.compareBounds()
	isSame := p.matchesAfter(stretch(p.old.Bounds, p.now.Bounds))
	if (isResized || !isSame) && p.old.Rotation != p.now.Rotation && p.matchesAfter(rigid(p.old.Placement, p.now.Placement)) {
		isResized, isMoved, isSame = false, true, true
	}
	if toOld, ok := p.old.Inverse(); !isSame && isResized && ok { // an object that is turned stretches along its own axes
		isSame = p.matchesAfter(p.now.Matrix().Mul4(toOld))
	}
	// A camera has no mesh to show that it has turned.
	if isMoved || !p.now.HasShape() && p.now.Rotation.Sub(p.old.Rotation).Len() > p.tolerance {
		p.add(Moved, center, rotation)
	}
	if isResized {
		p.add(Resized, pointFigure("size", func(s *blender.Shape) geometry.Vec { return s.Bounds.Size() }))
	}
	if !isSame || p.old.Trail() != p.now.Trail() {
		exact := figure{"exact", func(s *blender.Shape) value.Value { return value.Bool(s.IsExact()) }}
		p.add(Reshaped, figure{"volume", (*blender.Shape).VolumeValue}, figure{"area", (*blender.Shape).AreaValue}, exact)
	}
}

// compareBounds does not call it a move if, on each axis, one end or the middle stays.
func (p *shapePair) compareBounds() (isResized, isMoved bool) {
	for axis := range 3 {
		low, high := p.now.Bounds.Min[axis]-p.old.Bounds.Min[axis], p.now.Bounds.Max[axis]-p.old.Bounds.Max[axis]
		isResized = isResized || math.Abs(high-low) > p.tolerance
		isMoved = isMoved || min(math.Abs(low), math.Abs(high), math.Abs(low+high)/2) > p.tolerance
	}
	return isResized, isMoved
}

// stretch returns the transform that takes one box to another.
func stretch(from, to geometry.Box) geometry.Matrix {
	factors := geometry.Vec{1, 1, 1}
	for axis, size := range from.Size() {
		if size > 1e-9*from.Reach() {
			factors[axis] = to.Size()[axis] / size
		}
	}
	return geometry.Translation(to.Center()).Mul4(geometry.Scaling(factors)).Mul4(geometry.Translation(from.Center().Mul(-1)))
}

// rigid returns the transform from one placement to another, without their scales.
func rigid(from, to geometry.Placement) geometry.Matrix {
	from.Scale, to.Scale = geometry.Vec{1, 1, 1}, geometry.Vec{1, 1, 1}
	back, _ := from.Inverse()
	return to.Matrix().Mul4(back)
}

// matchesAfter reports whether a transform lays the old surface on the new one, however the two are divided into faces.
func (p *shapePair) matchesAfter(by geometry.Matrix) bool {
	old, now := p.old.Mesh.Transformed(by), p.now.Mesh
	if slices.EqualFunc(old.Vertices, now.Vertices, func(a, b geometry.Vec) bool { return a.Sub(b).Len() <= p.tolerance }) &&
		slices.EqualFunc(old.Faces, now.Faces, func(a, b geometry.Face) bool { return slices.Equal(a.Corners, b.Corners) }) {
		return true
	}
	// Surfaces that cover each other still differ if one is doubled or inside out.
	size, area := p.now.Bounds.Size().Len(), now.Area()
	if math.Abs(old.Area()-area) > 1e-6*area+100*p.tolerance*size ||
		now.IsClosed() && math.Abs(old.Volume()-now.Volume()) > (1e-7*size+p.tolerance)*area {
		return false
	}
	a, b := solid.New(old, p.budget), p.now.Solid(p.budget)
	return a.Covers(b, 4*p.tolerance, p.budget) && b.Covers(a, 4*p.tolerance, p.budget)
}

// finishFigure is one property of a shape's material, or a list if it has several materials.
func finishFigure(name string, of func(*blender.Material) float64) figure {
	return figure{name, func(s *blender.Shape) value.Value {
		numbers := []value.Value{value.Float(of(s.Material(0)))}
		for _, area := range colorAreas(s) {
			if area.material != nil {
				numbers = append(numbers, value.Float(of(area.material)))
			}
		}
		if len(numbers) == 1 {
			return numbers[0]
		}
		return value.List(numbers...)
	}}
}

// compareColors follows compareShapes. Where the shape is the same, it also sees a colour that has gone to other faces.
func (p *shapePair) compareColors() {
	color := figure{"color", func(s *blender.Shape) value.Value { return s.Material(0).ColorValue() }}
	others := figure{"other_colors", func(s *blender.Shape) value.Value {
		var colors []value.Value
		for _, area := range colorAreas(s) {
			colors = append(colors, area.material.ColorValue())
		}
		return value.List(colors...)
	}}
	figures := []figure{color, others}
	if p.old.Material(0) != nil && p.now.Material(0) != nil && len(colorAreas(p.old)) == len(colorAreas(p.now)) {
		figures = append(figures, finishFigure("metallic", func(m *blender.Material) float64 { return m.Metallic }),
			finishFigure("roughness", func(m *blender.Material) float64 { return m.Roughness }),
			finishFigure("alpha", func(m *blender.Material) float64 { return m.Alpha }))
	}
	differs := func(f figure) bool { return !value.Near(f.of(p.old), f.of(p.now), p.tolerance) }
	isInPlace := func(a, b colorArea) bool {
		return math.Abs(a.area-b.area) <= 1e-6*a.area && a.moment.Sub(b.moment).Len() <= a.area*(p.tolerance+1e-6*p.now.Bounds.Size().Len())
	}
	if slices.ContainsFunc(figures, differs) || p.changes == nil && !slices.EqualFunc(colorAreas(p.old), colorAreas(p.now), isInPlace) {
		p.add(Recoloured, figures...)
	}
}

// colorArea is the faces of one colour.
type colorArea struct {
	material *blender.Material
	area     float64
	moment   geometry.Vec // the sum of their middles, each times its area
}

// colorAreas lists the colours that some faces have in the place of the first material's.
func colorAreas(s *blender.Shape) (all []colorArea) {
	for i := range s.Mesh.Faces {
		f := &s.Mesh.Faces[i]
		m := s.Material(f.Material)
		if f.Material == 0 || slices.Equal(m.Look(), s.Material(0).Look()) {
			continue
		}
		at, isKnown := slices.BinarySearchFunc(all, m, func(p colorArea, m *blender.Material) int {
			return slices.Compare(p.material.Look(), m.Look())
		})
		if !isKnown {
			all = slices.Insert(all, at, colorArea{material: m})
		}
		area := s.Mesh.AreaVector(f).Len()
		all[at].area, all[at].moment = all[at].area+area, all[at].moment.Add(s.Mesh.Middle(f).Mul(area))
	}
	return all
}

// warnOfGuesses adds a warning at each call that keeps the comparison from being sure.
func warnOfGuesses(model *blender.Model, shapes []*blender.Shape, diagnostics *diag.List) {
	for _, s := range shapes {
		if cause := s.Doubt; cause != nil && !diagnostics.Has(diag.InexactObject, cause.CallSite.At()) {
			diagnostics.Add(diag.Warningf(diag.InexactObject, cause.CallSite.At(),
				"the shape of %q is a guess, so a difference in it may be missed", s.Name).Notef("%s", cause.Reason))
		}
	}
	if cause := model.Unseen(); cause != nil {
		diagnostics.Add(diag.Warningf(diag.InexactObject, cause.CallSite.At(), "any objects that this call adds are not compared").
			Notef("%s", cause.Reason))
	}
}
