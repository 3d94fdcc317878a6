// Package pymath gives the float arithmetic and number formats of CPython where Go's differ.
// Like package math, it answers NaN or an infinity where Python raises an error.
package pymath

import (
	"math"
	"math/big"
	"strconv"
)

// Mod is x % y, with the sign of y.
func Mod(x, y float64) float64 {
	rest := remainder(x, y)
	if rest == 0 {
		return math.Copysign(0, y)
	}
	if (y < 0) != (rest < 0) {
		return rest + y
	}
	return rest
}

// FloorDiv is x // y. It agrees with Mod, which floor(x / y) does not: 1 // 0.1 is 9.
func FloorDiv(x, y float64) float64 {
	rest := remainder(x, y)
	quotient := (x - rest) / y
	if rest != 0 && (y < 0) != (rest < 0) {
		quotient--
	}
	if quotient == 0 {
		return math.Copysign(0, x/y)
	}
	floor := math.Floor(quotient)
	if quotient-floor > 0.5 {
		floor++
	}
	return floor
}

// remainder is math.Mod, without its bit-by-bit loop for everyday numbers.
func remainder(x, y float64) float64 {
	if quotient := math.Trunc(x / y); math.Abs(quotient) < 1<<50 {
		// The fused form is exact, unless x / y was rounded up to a whole number.
		if rest := math.FMA(-quotient, y, x); (rest == 0 || (rest < 0) == (x < 0)) && math.Abs(rest) < math.Abs(y) {
			return rest
		}
	}
	return math.Mod(x, y)
}

// Round rounds to a number of decimals, half to even on x's exact decimal value.
func Round(x float64, decimals int) float64 {
	const beyondFloats = 330
	switch {
	case decimals > beyondFloats || math.IsInf(x, 0) || math.IsNaN(x):
		return x
	case decimals < -beyondFloats:
		return 0
	case decimals >= 0:
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'f', decimals, 64), 64)
		return rounded
	}
	unit := new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(-decimals)), nil))
	scaled := new(big.Rat).Quo(new(big.Rat).SetFloat64(x), unit)
	whole, _ := new(big.Int).SetString(scaled.FloatString(0), 10) // half away from zero
	if isTie := scaled.Denom().Cmp(big.NewInt(2)) == 0; isTie && whole.Bit(0) == 1 {
		whole.Sub(whole, big.NewInt(int64(whole.Sign())))
	}
	rounded, _ := unit.Mul(unit, new(big.Rat).SetInt(whole)).Float64()
	return rounded
}

// Hypot is the length of a vector. Unlike math.Hypot, it is exact for (20, 21).
func Hypot(sides []float64) float64 {
	longest := 0.0
	for _, side := range sides {
		longest = max(longest, math.Abs(side))
	}
	_, scale := math.Frexp(longest)
	var sum wide
	for _, side := range sides {
		side = math.Ldexp(side, -scale)
		sum = sum.add(wide{side, 0}.mul(wide{side, 0}))
	}
	return math.Ldexp(math.Sqrt(sum.hi), scale)
}

// Asin keeps its precision near 1, where math.Asin loses half its digits.
func Asin(x float64) float64 { return math.Atan2(x, math.Sqrt((1-x)*(1+x))) }

// Acos keeps its precision near 1, where math.Acos loses half its digits.
func Acos(x float64) float64 { return math.Atan2(math.Sqrt((1-x)*(1+x)), x) }
