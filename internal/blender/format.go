package blender

import (
	"math"
	"strconv"

	"wfc/internal/geometry"
	"wfc/internal/unit"
)

// FormatIn writes some metres for people, as a number of a unit, to about a tenth of a millimetre.
func FormatIn(metres float64, u unit.Unit) string {
	decimals := 4 + int(math.Ceil(math.Log10(u.Of(1))-1e-9))
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(metres/u.Of(1), 'f', decimals, 64), 64)
	return strconv.FormatFloat(rounded+0, 'f', -1, 64) // adding 0 takes the sign from -0
}

// FormatLength is FormatIn for metres.
func FormatLength(metres float64) string { return FormatIn(metres, unit.Metre) }

// FormatPoint writes a point for people: "(1, 0, 0.25)".
func FormatPoint(p geometry.Vec, u unit.Unit) string {
	return "(" + FormatIn(p[0], u) + ", " + FormatIn(p[1], u) + ", " + FormatIn(p[2], u) + ")"
}

// FormatSize writes a size for people: "1 x 2 x 0.25".
func FormatSize(size geometry.Vec, u unit.Unit) string {
	return FormatIn(size[0], u) + " x " + FormatIn(size[1], u) + " x " + FormatIn(size[2], u)
}
