package geometry

import "math"

// Pose is a rigid motion: a turn about X, then Y, then Z, and then a move. The zero Pose changes nothing.
//
// Its results end up in calls, which people read and compare. So quarter turns are exact, angles add where they can,
// and no product is fused with a sum, which only some processors would do.
type Pose struct {
	Origin, Angles Vec
	turn           *rotation // nil if all angles are 0
}

// rotation is a matrix, by rows.
type rotation [3]Vec

// NewPose returns the pose that turns by some angles, and then moves to a point.
func NewPose(at, angles Vec) *Pose {
	p := new(Pose)
	p.Enter(at, angles)
	return p
}

// Enter changes p to the pose that first turns by some angles, then moves to a point, and then does what p did.
func (p *Pose) Enter(at, angles Vec) {
	p.Origin = p.Point(at)
	if angles != (Vec{}) {
		p.Angles = p.Turned(angles)
		p.turn = new(rotationBy(p.Angles))
	}
}

// Point returns where the pose takes a point.
func (p *Pose) Point(v Vec) Vec {
	if p.turn != nil {
		v = p.turn.apply(v)
	}
	return Vec{p.Origin[0] + v[0], p.Origin[1] + v[1], p.Origin[2] + v[2]}
}

// Direction returns where the pose takes a direction or an offset.
func (p *Pose) Direction(v Vec) Vec {
	if p.turn == nil {
		return v
	}
	return p.turn.apply(v)
}

// Normal is Direction for the normal of a plane, of which Blender cuts each number down to at most 1. It is shortened to need no such cut.
func (p *Pose) Normal(v Vec) Vec {
	v = p.Direction(Vec{max(-1, min(v[0], 1)), max(-1, min(v[1], 1)), max(-1, min(v[2], 1))})
	return v.Mul(1 / max(1, math.Abs(v[0]), math.Abs(v[1]), math.Abs(v[2])))
}

// Turned returns the angles of an object that has some angles, once the pose has turned it.
func (p *Pose) Turned(angles Vec) Vec {
	if AnglesAdd(axesOf(p.Angles), axesOf(angles)) {
		return p.Angles.Add(angles)
	}
	return p.turn.after(rotationBy(angles)).angles()
}

// PointBack undoes Point.
func (p *Pose) PointBack(v Vec) Vec {
	if p.turn == nil {
		return v.Sub(p.Origin)
	}
	return new(p.turn.inverse()).apply(v.Sub(p.Origin))
}

// Back returns PointBack as a transform.
func (p *Pose) Back() Matrix {
	return CleanRotation(p.Angles).Transpose().Mul4(Translation(p.Origin.Mul(-1)))
}

// TurnedBack undoes Turned.
func (p *Pose) TurnedBack(angles Vec) Vec {
	if rest := angles.Sub(p.Angles); AnglesAdd(axesOf(p.Angles), axesOf(rest)) {
		return rest
	}
	return new(p.turn.inverse()).after(rotationBy(angles)).angles()
}

// AnglesAdd reports whether turning by inner angles and then by outer ones is turning by their sums. Each argument says which of
// the three angles may be other than 0. They add if no axis of the inner turn comes later in X, Y, Z than any of the outer one.
func AnglesAdd(outer, inner [3]bool) bool {
	isOutOfOrder := outer[0] && (inner[1] || inner[2]) || outer[1] && inner[2]
	return !isOutOfOrder
}

func axesOf(angles Vec) [3]bool { return [3]bool{angles[0] != 0, angles[1] != 0, angles[2] != 0} }

// roundingNoise is far more than rounding does to an angle or its sine, and far less than anyone means.
const roundingNoise = 1e-13

// SinCos is exact at quarter turns, where math.Cos gives 6e-17.
func SinCos(angle float64) (sin, cos float64) {
	quarters := math.Round(angle / (math.Pi / 2))
	if math.Abs(angle-quarters*(math.Pi/2)) > roundingNoise || math.Abs(quarters) > 1<<20 {
		return math.Sin(angle), math.Cos(angle)
	}
	sines := [4]float64{0, 1, 0, -1}
	return sines[int(quarters)&3], sines[(int(quarters)+1)&3]
}

func rotationBy(angles Vec) rotation {
	sx, cx := SinCos(angles[0])
	sy, cy := SinCos(angles[1])
	sz, cz := SinCos(angles[2])
	aboutY, aboutZ := rotation{{cy, 0, sy}, {0, 1, 0}, {-sy, 0, cy}}, rotation{{cz, -sz, 0}, {sz, cz, 0}, {0, 0, 1}}
	return aboutZ.after(aboutY.after(rotation{{1, 0, 0}, {0, cx, -sx}, {0, sx, cx}}))
}

func (r *rotation) apply(v Vec) (turned Vec) {
	for i, row := range r {
		turned[i] = float64(row[0]*v[0]) + float64(row[1]*v[1]) + float64(row[2]*v[2])
	}
	return turned
}

func (r *rotation) inverse() rotation {
	return rotation{{r[0][0], r[1][0], r[2][0]}, {r[0][1], r[1][1], r[2][1]}, {r[0][2], r[1][2], r[2][2]}}
}

// after returns the rotation that does first, and then r.
func (r *rotation) after(first rotation) rotation {
	columns := first.inverse()
	return rotation{columns.apply(r[0]), columns.apply(r[1]), columns.apply(r[2])}
}

// angles returns the three that make up the rotation. That about Z is worked out from the one about X, and so makes up for any
// error in it. This matters where the turn about Y is near a quarter, and the other two axes nearly fall together.
func (r rotation) angles() Vec {
	clean := func(x float64) float64 {
		if math.Abs(x) < roundingNoise {
			return 0
		}
		return x
	}
	x := math.Atan2(clean(r[2][1]), clean(r[2][2]))
	y := math.Atan2(clean(-r[2][0]), clean(math.Hypot(r[0][0], r[1][0])))
	sx, cx := SinCos(x)
	z := math.Atan2(clean(float64(sx*r[0][2])-float64(cx*r[0][1])), clean(float64(cx*r[1][1])-float64(sx*r[1][2])))
	return Vec{x, y, z}
}
