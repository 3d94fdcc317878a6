package pymath

import "math"

// Go's Pow, Exp and Log10 can be off in the last bit, and floor or ceil turns
// that bit into a whole plank: 8 ** (1/3) comes out below 2. So these functions
// work in pairs of floats, about 30 digits, and round once at the end.

// wide is the unevaluated sum hi + lo, where hi is that sum rounded.
type wide struct{ hi, lo float64 }

func sum(a, b float64) wide {
	hi := a + b
	part := hi - a
	return wide{hi, (a - (hi - part)) + (b - part)}
}

func (a wide) add(b wide) wide {
	s := sum(a.hi, b.hi)
	return sum(s.hi, s.lo+a.lo+b.lo)
}

func (a wide) mul(b wide) wide {
	hi := float64(a.hi * b.hi) // the conversion forbids fusing
	return sum(hi, math.FMA(a.hi, b.hi, -hi)+a.hi*b.lo+a.lo*b.hi)
}

func (a wide) div(b wide) wide {
	first := a.hi / b.hi
	return sum(first, a.add(b.mul(wide{-first, 0})).hi/b.hi)
}

func ln2() wide  { return wide{math.Ln2, 2.319046813846299558e-17} }
func ln10() wide { return wide{math.Ln10, -2.170756223382249351e-16} }

// expm1 returns e**x - 1 for |x| < 1: a short series on x / 256, doubled back up.
func expm1(x wide) wide {
	const halvings = 8
	x = wide{x.hi / (1 << halvings), x.lo / (1 << halvings)}
	h := x.hi
	tail := h * h * h * (1.0/6 + h*(1.0/24+h*(1.0/120+h*(1.0/720+h/5040))))
	result := x.add(x.mul(wide{x.hi / 2, x.lo / 2})).add(wide{tail, 0})
	for range halvings {
		result = result.mul(result.add(wide{2, 0}))
	}
	return result
}

func exp(x wide) float64 {
	twos := math.Round(x.hi / math.Ln2)
	return math.Ldexp(expm1(x.add(ln2().mul(wide{-twos, 0}))).add(wide{1, 0}).hi, int(twos))
}

// log refines math.Log with one step of Newton's method.
func log(x float64) wide {
	fraction, twos := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, twos = 2*fraction, twos-1
	}
	guess := math.Log(fraction)
	correction := expm1(wide{-guess, 0}).mul(wide{fraction, 0}).add(wide{fraction - 1, 0})
	return ln2().mul(wide{float64(twos), 0}).add(correction.add(wide{guess, 0}))
}

func isOrdinary(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

// Pow is x ** y.
func Pow(x, y float64) float64 {
	if y == 2 {
		return x * x
	}
	rough := math.Pow(x, y)
	if !isOrdinary(math.Abs(rough)) || !isOrdinary(math.Abs(x)) || math.IsInf(y, 0) || y == 0.5 {
		return rough
	}
	return math.Copysign(exp(log(math.Abs(x)).mul(wide{y, 0})), rough)
}

// Exp is e ** x.
func Exp(x float64) float64 {
	if math.Abs(x) < 745 {
		return exp(wide{x, 0})
	}
	return math.Exp(x)
}

// Log is the natural logarithm.
func Log(x float64) float64 {
	if !isOrdinary(x) {
		return math.NaN()
	}
	return log(x).hi
}

// Log10 is whole for every power of ten.
func Log10(x float64) float64 {
	if !isOrdinary(x) {
		return math.NaN()
	}
	return log(x).div(ln10()).hi
}
