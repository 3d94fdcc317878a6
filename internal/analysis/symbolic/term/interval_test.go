package term_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"wfc/internal/analysis/symbolic/term"
	"wfc/internal/lang/expr"
	"wfc/internal/value"
)

// operations lists all that the target can calculate, each with a number of operands that it takes.
func operations() (names []string, counts []int) {
	for _, operator := range []string{"+", "-", "*", "/", "//", "%", "**", "<", "<=", "==", "!="} {
		names, counts = append(names, operator), append(counts, 2)
	}
	names, counts = append(names, "-"), append(counts, 1)
	for _, f := range expr.Functions {
		for count := 1; count <= 2 && !f.NotInRouter; count++ {
			if f.Takes(count) && (count > 1 || f.Name != "min" && f.Name != "max") {
				names, counts = append(names, f.Name), append(counts, count)
			}
		}
	}
	return names, counts
}

// operand returns a term with a random range, and some numbers of that range.
func operand(b *term.Builder, random *rand.Rand) (*term.Term, []float64) {
	ends := []float64{math.Inf(-1), -800, -7, -2, -1, -0.5, 0, 0.25, 1, 1.5, 2, 3, 10, 800, math.Inf(1)}
	one, other := ends[random.IntN(len(ends)-1)], ends[1+random.IntN(len(ends)-1)]
	bounds := term.Around(one, other)
	if bounds.Low == bounds.High {
		return b.Number(one), []float64{one}
	}
	low, high := max(bounds.Low, -1e6), min(bounds.High, 1e6)
	samples := []float64{low, high, min(max(0, low), high), low + (high-low)*random.Float64(), low + (high-low)*random.Float64()}
	isWhole := random.IntN(3) == 0 && low == math.Round(low) && high == math.Round(high)
	for i := 0; isWhole && i < len(samples); i++ {
		samples[i] = math.Round(samples[i])
	}
	return b.Name(&term.Symbol{Name: "x", Origin: term.Input, Type: term.Number, IsWhole: isWhole, Range: bounds}), samples
}

// A bundle drops a step or a test on the word of an interval, so no result may ever lie outside it.
func TestIntervalsHoldEveryResult(t *testing.T) {
	random, calculator := rand.New(rand.NewPCG(1, 2)), new(expr.Calculator)
	names, counts := operations()
	for i, name := range names {
		for range 400 {
			b := term.NewBuilder(t.Context(), term.Target{Has: func(*expr.Function) bool { return true }})
			x, xs := operand(b, random)
			y, ys := operand(b, random)
			result := b.Apply(name, []*term.Term{x, y}[:counts[i]]...)
			if result.Kind == term.Failure {
				continue
			}
			bounds, cannotFail := b.Interval(result), b.CannotFail(result)
			for sample := range len(xs) * len(ys) {
				arguments := []value.Value{value.Number(xs[sample%len(xs)]), value.Number(ys[sample/len(xs)])}[:counts[i]]
				got, problem := calculator.Apply(name, arguments...)
				if problem != nil && cannotFail {
					t.Fatalf("%s of %v is taken to be safe, but %s", name, arguments, problem.Text)
				}
				if problem == nil && (got.Float() < bounds.Low || got.Float() > bounds.High) {
					t.Fatalf("%s of %v is %v, outside %v", name, arguments, got, bounds)
				}
			}
		}
	}
}

func TestIntervalsAreTight(t *testing.T) {
	for _, c := range []struct {
		function   string
		x, want    term.Interval
		cannotFail bool
	}{
		{"sqrt", term.Interval{Low: 4, High: 9}, term.Interval{Low: 2, High: 3}, true},
		{"sqrt", term.Interval{Low: -4, High: 9}, term.Interval{Low: 0, High: 3}, false},
		{"acos", term.Interval{Low: -1, High: 1}, term.Interval{Low: 0, High: math.Pi}, true},
		{"log10", term.Interval{Low: 1, High: 100}, term.Interval{Low: 0, High: 2}, true},
		{"exp", term.Everything(), term.Interval{Low: 0, High: math.Inf(1)}, false},
		{"floor", term.Everything(), term.Everything(), true},
	} {
		b := term.NewBuilder(t.Context(), term.Target{Has: func(*expr.Function) bool { return true }})
		result := b.Apply(c.function, b.Name(&term.Symbol{Name: "x", Origin: term.Input, Type: term.Number, Range: c.x}))
		if got := b.Interval(result); got != c.want || b.CannotFail(result) != c.cannotFail {
			t.Errorf("%s of %v: got %v and %t", c.function, c.x, got, b.CannotFail(result))
		}
	}
}
