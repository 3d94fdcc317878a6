package blender

import (
	"slices"

	"wfc/internal/value"
)

// Dimensions are the active object's size along x, y and z.
type Dimensions [3]float64

// ReadDimensions accepts a list of three numbers.
func ReadDimensions(v value.Value) (d Dimensions, ok bool) {
	if v.Kind() != value.KindList || v.Len() != len(d) {
		return d, false
	}
	for i, side := range v.Items() {
		if !side.IsNumber() {
			return d, false
		}
		d[i] = side.Float()
	}
	return d, true
}

// Auto is one $AUTO_ value: a measure of the dimensions, times a factor.
type Auto struct {
	Name    string
	measure measure
	factor  float64
}

type measure uint8

const (
	smallestSide measure = iota
	smallestOfXY
	sideZ
	allSides
	justOne
)

var autos = []Auto{
	{"AUTO_BEVEL", smallestSide, 0.05},
	{"AUTO_BEVEL_SMALL", smallestSide, 0.02},
	{"AUTO_BEVEL_LARGE", smallestSide, 0.10},
	{"AUTO_OFFSET", smallestSide, 0.02},
	{"AUTO_INSET", smallestOfXY, 0.03},
	{"AUTO_INSET_THICK", smallestOfXY, 0.05},
	{"AUTO_EXTRUDE", sideZ, 0.10},
	{"AUTO_EXTRUDE_SMALL", sideZ, 0.05},
	{"AUTO_EXTRUDE_DEEP", sideZ, 0.20},
	{"AUTO_EXTRUDE_NEG", sideZ, -0.10},
	{"AUTO_THICKNESS", sideZ, 0.05},
	{"AUTO_SCREEN_DEPTH", sideZ, 0.50},
	{"AUTO_SCREEN_DEPTH_NEG", sideZ, -0.50},
	{"AUTO_SCALE_SMALL", allSides, 0.8},
	{"AUTO_SCALE_TINY", allSides, 0.5},
	{"AUTO_LOOP_POS", justOne, 0.8},
}

// FindAuto looks up a name such as "AUTO_BEVEL".
func FindAuto(name string) (Auto, bool) {
	if i := slices.IndexFunc(autos, func(a Auto) bool { return a.Name == name }); i >= 0 {
		return autos[i], true
	}
	return Auto{}, false
}

// AutoNames lists every name that FindAuto knows.
func AutoNames() []string {
	var names []string
	for _, auto := range autos {
		names = append(names, auto.Name)
	}
	return names
}

// Formula says how the value follows from the scene's names: it is the factor times the least of
// some sides, of which there may be none. If isList is set, it is a list of the factor times each.
func (a Auto) Formula() (names []string, factor float64, isList bool) {
	names = [...][]string{smallestSide: sides[:], smallestOfXY: sides[:2], sideZ: sides[2:], allSides: sides[:], justOne: nil}[a.measure]
	return slices.Clone(names), a.factor, a.measure == allSides
}

// Of returns the value for an object of these dimensions.
func (a Auto) Of(d Dimensions) value.Value {
	scaled := func(size float64) value.Value { return value.Number(size * a.factor) }
	switch a.measure {
	case smallestSide:
		return scaled(min(d[0], d[1], d[2]))
	case smallestOfXY:
		return scaled(min(d[0], d[1]))
	case sideZ:
		return scaled(d[2])
	case allSides:
		return value.List(scaled(d[0]), scaled(d[1]), scaled(d[2]))
	default:
		return scaled(1)
	}
}
