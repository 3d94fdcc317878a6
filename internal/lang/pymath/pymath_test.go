package pymath

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"wfc/internal/value"
)

func TestRemainderEqualsMod(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 200_000 {
		y := math.Round(r.NormFloat64()*100) / 10
		x := y*float64(r.IntN(2000)-1000) + float64(r.IntN(2))*r.NormFloat64()
		if got, want := remainder(x, y), math.Mod(x, y); y != 0 && got != want {
			t.Fatalf("remainder(%v, %v) = %v, want %v", x, y, got, want)
		}
	}
}

func TestPowersOfTenAreExact(t *testing.T) {
	for n := -300; n <= 300; n++ {
		power, _ := strconv.ParseFloat("1e"+strconv.Itoa(n), 64)
		if got := Log10(power); got != float64(n) {
			t.Errorf("Log10(%v) = %v", power, got)
		}
		// 1e23 lies half-way between two floats.
		if got := Pow(10, float64(n)); got != power && n != 23 {
			t.Errorf("Pow(10, %d) = %v", n, got)
		}
	}
}

// The expected values are CPython's.
func TestAgreesWithPython(t *testing.T) {
	for _, c := range []struct{ got, want float64 }{
		{Pow(8, 1.0/3), 2}, {Pow(1000, 1.0/3), 9.999999999999998}, {Pow(-3, 33), -5559060566555523}, {Pow(1.1, 10), 2.5937424601000023},
		{Exp(1), 2.718281828459045}, {Log(10), 2.302585092994046}, {Log(1), 0}, {Hypot([]float64{2, 3, 6}), 7},
		{Round(0.125, 2), 0.12}, {Round(-250, -2), -200}, {Round(251, -2), 300}, {FloorDiv(-0.5, 2), -1}, {Mod(-1e-20, 1), 1},
	} {
		if c.got != c.want {
			t.Errorf("got %v, want %v", c.got, c.want)
		}
	}
}

func TestFormat(t *testing.T) {
	for _, c := range []struct {
		spec string
		v    value.Value
		want string
	}{
		{"02d", value.Float(3), "03"}, {"5", value.Int(-3), "   -3"}, {"5", value.String("ab"), "ab   "}, {".1s", value.String("äb"), "ä"},
		{"08,d", value.Int(1234), "0,001,234"}, {"_.1f", value.Float(-1234.56), "-1_234.6"}, {"04X", value.Int(255), "00FF"},
		{"g", value.Float(1e6), "1e+06"}, {".3g", value.Float(0.50), "0.5"}, {".3", value.Float(2), "2.0"}, {".3", value.Float(123), "1.23e+02"},
		{"0>4", value.Int(-1), "00-1"}, {"d", value.Bool(true), "1"},
	} {
		format, ok := ParseFormat(c.spec)
		if got, err := format.Apply(c.v); !ok || err != nil || got != c.want {
			t.Errorf("{%s:%s} = %q, %v; want %q", c.v, c.spec, got, err, c.want)
		}
	}
	for _, spec := range []string{"", " 1", "red", ".f", "99999d"} {
		if _, ok := ParseFormat(spec); ok {
			t.Errorf("%q is taken for a format", spec)
		}
	}
}
