// Package solid compares and combines meshes: booleans, and the distance between two.
//
// Both work on a mesh's faces as flat convex pieces, which share no vertices. Such pieces are
// easy to cut and to measure, and a chain of booleans stays in that form. Only at its end does
// Mesh stitch them into faces again.
//
// Most cuts are simpler than that, since nothing in them is flush or touches. A Carving does those, many times as fast.
package solid

import (
	"math"

	"wfc/internal/geometry"
)

type (
	vec = geometry.Vec
	box = geometry.Box
)

// relativeTolerance is the share of the largest coordinate by which two points
// may differ and still be one. It is what makes faces flush in spite of rounding.
const relativeTolerance = 1e-9

// Solid is a surface in convex pieces. It caches what it works out, so it is not safe for concurrent use.
type Solid struct {
	Bounds geometry.Box
	// IsClosed says that the surface has an inside.
	IsClosed bool

	pieces    []*piece
	faces     int // the pieces' faces are numbered below this
	tolerance float64
	tree      *geometry.Tree // over the pieces; nil until it is needed
	anchors   []vec          // a point of each shell; nil for the result of a boolean
}

// New divides a mesh into pieces. Faces without an area are left out.
func New(m geometry.Mesh, budget *geometry.Budget) *Solid {
	s := &Solid{Bounds: geometry.BoxOf(), IsClosed: m.IsOriented(), faces: len(m.Faces), pieces: make([]*piece, 0, len(m.Faces))}
	bounds := m.Bounds()
	s.tolerance = relativeTolerance * bounds.Reach()
	shells := geometry.NewGroups(len(m.Vertices))
	for i := 0; i < len(m.Faces) && budget.Spend(8*len(m.Faces[i].Corners)); i++ {
		f := &m.Faces[i]
		source := &source{number: i, material: f.Material, piece: f.Piece, isArbitrary: f.IsArbitrary, normal: m.Normal(f)}
		if points := m.Points(f); isFlatAndConvex(points, source.normal, s.tolerance) {
			s.addPolygon(points, source)
		} else {
			for _, t := range m.Triangles(f, budget) {
				s.addPolygon([]vec{m.Vertices[t[0]], m.Vertices[t[1]], m.Vertices[t[2]]}, source)
			}
		}
		for from, to := range f.Sides() {
			shells.Join(from, to)
		}
	}
	isAnchored := make([]bool, len(m.Vertices))
	for _, f := range m.Faces {
		if shell := shells.Find(f.Corners[0]); !isAnchored[shell] {
			isAnchored[shell], s.anchors = true, append(s.anchors, m.Vertices[shell])
		}
	}
	return s
}

func isFlatAndConvex(points []vec, normal vec, tolerance float64) bool {
	turned := 0.0
	for i, p := range points {
		next, afterNext := points[(i+1)%len(points)], points[(i+2)%len(points)]
		in, out := next.Sub(p), afterNext.Sub(next)
		bend := math.Atan2(in.Cross(out).Dot(normal), in.Dot(out))
		if bend < -relativeTolerance || math.Abs(p.Sub(points[0]).Dot(normal)) > tolerance/16 || in.Len() <= tolerance {
			return false
		}
		turned += bend
	}
	return turned < 3*math.Pi // a star bends one way too, but goes around twice
}

func (s *Solid) addPolygon(corners []vec, from *source) {
	area := areaVector(corners)
	if bounds := geometry.BoxOf(corners...); area.Len() > s.tolerance*bounds.Size().Len()/16 {
		s.add(newPiece(corners, geometry.Unit(area), from))
	}
}

func (s *Solid) add(p *piece) {
	s.pieces = append(s.pieces, p)
	s.Bounds.Include(&p.bounds)
}

// Size returns the number of pieces.
func (s *Solid) Size() int { return len(s.pieces) }

// IsEmpty reports whether the solid has no surface.
func (s *Solid) IsEmpty() bool { return len(s.pieces) == 0 }

// Volume returns what a closed solid holds.
func (s *Solid) Volume() (sum float64) {
	center := s.Bounds.Center()
	for _, p := range s.pieces {
		sum -= p.area * p.height(center)
	}
	return sum / 3
}

func (s *Solid) index() *geometry.Tree {
	if s.tree == nil {
		boxes := make([]box, len(s.pieces))
		for i, p := range s.pieces {
			boxes[i] = p.bounds
		}
		s.tree = geometry.NewTree(boxes)
	}
	return s.tree
}
