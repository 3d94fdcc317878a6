// Package geometry holds meshes, and what can be said about one mesh alone: its
// bounds, area, volume and triangles. The packages under it cut and compare
// meshes, draw them, and write them to files. None knows Blender or workflows.
package geometry

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Vec is a point or a direction. Z is up.
type Vec = mgl64.Vec3

// Matrix is an affine transform.
type Matrix = mgl64.Mat4

// Unit returns v at length 1, or zero if v has no direction.
func Unit(v Vec) Vec {
	if length := v.Len(); length > 0 {
		return Vec{v[0] / length, v[1] / length, v[2] / length}
	}
	return Vec{}
}

// Lerp returns the point that is the fraction t of the way from a to b.
func Lerp(a, b Vec, t float64) Vec { return a.Add(b.Sub(a).Mul(t)) }

// Angle returns the angle between two directions, from 0 to pi.
func Angle(a, b Vec) float64 { return math.Atan2(a.Cross(b).Len(), a.Dot(b)) }

// Apply returns where a transform takes a point.
func Apply(m *Matrix, p Vec) Vec {
	return Vec{
		m[0]*p[0] + m[4]*p[1] + m[8]*p[2] + m[12],
		m[1]*p[0] + m[5]*p[1] + m[9]*p[2] + m[13],
		m[2]*p[0] + m[6]*p[1] + m[10]*p[2] + m[14],
	}
}

// Identity returns the transform that changes nothing.
func Identity() Matrix { return mgl64.Ident4() }

// Stretch returns the largest factor by which a transform lengthens anything.
func Stretch(m Matrix) float64 {
	// That is the root of the largest eigenvalue of this symmetric matrix, for which there is a closed form.
	a := m.Mat3().Transpose().Mul3(m.Mat3())
	mean := a.Trace() / 3
	rest := a.Sub(mgl64.Ident3().Mul(mean))
	spread := math.Sqrt(rest.Mul3(rest).Trace() / 6)
	if spread <= 1e-12*mean {
		return math.Sqrt(mean)
	}
	return math.Sqrt(mean + 2*spread*math.Cos(math.Acos(min(max(rest.Mul(1/spread).Det()/2, -1), 1))/3))
}

// Translation returns the transform that moves by an offset.
func Translation(offset Vec) Matrix { return mgl64.Translate3D(offset[0], offset[1], offset[2]) }

// Scaling returns the transform that stretches each axis by its factor.
func Scaling(factors Vec) Matrix { return mgl64.Scale3D(factors[0], factors[1], factors[2]) }

// Rotation returns the transform that turns about X, then Y, then Z, by angles in radians.
func Rotation(angles Vec) Matrix {
	if angles == (Vec{}) {
		return mgl64.Ident4()
	}
	return mgl64.HomogRotate3DZ(angles[2]).Mul4(mgl64.HomogRotate3DY(angles[1])).Mul4(mgl64.HomogRotate3DX(angles[0]))
}

// About returns the transform that does m with a pivot in the place of the origin.
func About(pivot Vec, m Matrix) Matrix {
	return Translation(pivot).Mul4(m).Mul4(Translation(pivot.Mul(-1)))
}

// Placement says where a mesh stands: it is scaled, then turned, then moved.
type Placement struct {
	Location, Rotation, Scale Vec
}

// At returns the placement that only moves.
func At(location Vec) Placement { return Placement{Location: location, Scale: Vec{1, 1, 1}} }

// Matrix returns the transform from the mesh's own space to the world.
func (p Placement) Matrix() Matrix {
	return Translation(p.Location).Mul4(p.turn()).Mul4(Scaling(p.Scale))
}

// Inverse returns the transform from the world to the mesh's own space. A scale of zero
// has none: ok is then false, and the transform leaves that axis unscaled.
func (p Placement) Inverse() (inverse Matrix, ok bool) {
	// Matrix.Inv is not used, because it gives zeros for scales as harmless as 1e-7.
	factors, ok := Vec{1, 1, 1}, true
	for axis, scale := range p.Scale {
		if math.Abs(scale) > 1e-12 {
			factors[axis] = 1 / scale
		} else {
			ok = false
		}
	}
	return Scaling(factors).Mul4(p.turn().Transpose()).Mul4(Translation(p.Location.Mul(-1))), ok
}

// Mirrors reports whether the placement turns a right hand into a left one.
func (p Placement) Mirrors() bool { return p.Scale[0]*p.Scale[1]*p.Scale[2] < 0 }

// turn returns the rotation matrix. It first snaps each angle within 1e-6 of a multiple of 90 degrees, such as 1.570796, to that
// multiple, so that faces stay flush.
func (p Placement) turn() Matrix {
	angles := p.Rotation
	for axis, angle := range angles {
		if right := math.Round(angle/(math.Pi/2)) * (math.Pi / 2); math.Abs(angle-right) < 1e-6 {
			angles[axis] = right
		}
	}
	return CleanRotation(angles)
}

// CleanRotation is Rotation in which a right angle takes an axis exactly to another.
func CleanRotation(angles Vec) Matrix {
	m := Rotation(angles)
	for i, entry := range m {
		m[i] = withoutNoise(entry)
	}
	return m
}

// withoutNoise returns 0 for the 6e-17 that is the cosine of a right angle.
func withoutNoise(sine float64) float64 {
	if math.Abs(sine) < 1e-15 {
		return 0
	}
	return sine
}
