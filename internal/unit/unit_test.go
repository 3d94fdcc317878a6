package unit_test

import (
	"math"
	"testing"

	"wfc/internal/fixture"
	"wfc/internal/unit"
)

func TestParseGivesTheNearestNumber(t *testing.T) {
	for text, want := range map[string]float64{
		"18mm": 0.018, "22.8mm": 0.0228, "-7cm": -0.07, "1e3mm": 1, "3in": 0.0762, "7ft": 2.1336, "180deg": math.Pi, "30deg": math.Pi / 6, "2rad": 2,
	} {
		if v, _, ok := unit.Parse(text); !ok || v.Float() != want {
			t.Errorf("%s is %s, want %v", text, v, want)
		}
	}
	for _, text := range []string{"mm", "18", "18 mm", "18MM", "5min", "1,5m", "0x1m", "infm", "1e999m"} {
		if v, _, ok := unit.Parse(text); ok {
			t.Errorf("%s is read as %s", text, v)
		}
	}
}

func TestMend(t *testing.T) {
	for text, want := range map[string]string{"44,5 CM": "44.5cm", "18 mm": "18mm", "oak": "", "5 min": ""} {
		if got := unit.Mend(text); got != want {
			t.Errorf("%s is mended to %q, want %q", text, got, want)
		}
	}
}

func TestWhatIsSpeltIsReadAgain(t *testing.T) {
	fixture.Repeat(t, 2000, func(r fixture.Random) {
		u, x := unit.All()[r.IntN(len(unit.All()))], r.NormFloat64()
		if v, read, ok := unit.Parse(u.Spell(x)); !ok || read != u || v.Float() != x {
			t.Errorf("%v is spelt %s, which is %s", x, u.Spell(x), v)
		}
	})
}
