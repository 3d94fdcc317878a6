package term

import (
	"math"
	"slices"

	"wfc/internal/lang/expr"
	"wfc/internal/lang/pymath"
	"wfc/internal/value"
)

// Interval is the least and the greatest value that a number can have. Either may be infinite.
//
// Rounding never changes which of two results is the greater. So the same operations, applied to the ends, give ends that hold exactly.
type Interval struct{ Low, High float64 }

// Everything returns the interval of a number of which nothing is known.
func Everything() Interval { return Interval{math.Inf(-1), math.Inf(1)} }

// IsBounded reports whether both ends are finite.
func (i Interval) IsBounded() bool { return !math.IsInf(i.Low, 0) && !math.IsInf(i.High, 0) }

func (i Interval) has(x float64) bool { return i.Low <= x && x <= i.High }

func (i Interval) within(other Interval) Interval {
	return Interval{max(i.Low, other.Low), min(i.High, other.High)}
}

// Around returns the least interval that holds some numbers.
func Around(numbers ...float64) Interval {
	if slices.ContainsFunc(numbers, math.IsNaN) {
		return Everything()
	}
	return Interval{slices.Min(numbers), slices.Max(numbers)}
}

// maxSizeForBranchFacts is the largest Term.Size of a choice for which eachBranch assumes the condition, or its negation, while it
// visits a branch. Each assumption starts with empty caches, so in a larger term a subterm that many branches share would be analyzed
// again for each of them.
const maxSizeForBranchFacts = 60

// Interval returns the bounds of a numeric term, by the present facts. Those of a test lie between 0 and 1.
func (b *Builder) Interval(t *Term) Interval {
	if t.Kind == Known {
		return Around(t.Value.Float())
	}
	facts := b.Facts
	if known, found := facts.intervals[t]; found {
		return known
	}
	i := Everything()
	switch {
	case !t.IsNumeric() || !b.Spend(1):
	case t.Kind == Name:
		i = t.Symbol.Range
	case t.Kind == Choice:
		i = b.choiceInterval(t)
	case t.IsTest:
		i = b.testInterval(t)
	default:
		i = b.operationInterval(t)
	}
	i = facts.narrow(t, i)
	facts.intervals[t] = i
	return i
}

func (b *Builder) choiceInterval(t *Term) Interval {
	var ends []float64
	b.eachBranch(t, func(branch *Term) {
		i := b.Interval(branch)
		ends = append(ends, i.Low, i.High)
	})
	return Around(ends...)
}

// eachBranch visits the branches of a choice that can be taken.
func (b *Builder) eachBranch(t *Term, visit func(*Term)) {
	test := t.Operands[0]
	outcome := b.Interval(test)
	for i, holds := range []*Term{test, b.Not(test)} {
		switch {
		case !outcome.has(float64(1 - i)):
		case t.Size <= maxSizeForBranchFacts:
			b.Suppose(holds, func() { visit(t.Operands[1+i]) })
		default:
			visit(t.Operands[1+i])
		}
	}
}

func (b *Builder) testInterval(t *Term) Interval {
	outcome := func(mayHold, mayFail bool) Interval {
		return Interval{value.Bool(!mayFail).Float(), value.Bool(mayHold || !mayFail).Float()}
	}
	left, right := t.Operands[0], t.Operands[len(t.Operands)-1]
	x, y := b.Interval(left), b.Interval(right)
	switch t.Operator {
	case "not":
		return Interval{1 - x.High, 1 - x.Low}
	case "or":
		return Interval{max(x.Low, y.Low), max(x.High, y.High)}
	case "and", asCalculated:
		return Interval{min(x.Low, y.Low), min(x.High, y.High)}
	case "==":
		return outcome(b.mayEqual(left, right), b.mayDiffer(left, right))
	case "!=":
		return outcome(b.mayDiffer(left, right), b.mayEqual(left, right))
	}
	if left.Type == String {
		return Interval{0, 1}
	}
	if t.Operator[0] == '>' {
		x, y = y, x
	}
	if len(t.Operator) == 1 {
		return outcome(x.Low < y.High, x.High >= y.Low)
	}
	return outcome(x.Low <= y.High, x.High > y.Low)
}

func (b *Builder) mayEqual(x, y *Term) bool {
	if x.Kind == Known {
		x, y = y, x
	}
	if y.Kind == Known {
		return b.allows(x, y.Value)
	}
	common := b.Interval(x).within(b.Interval(y))
	return common.Low <= common.High
}

func (b *Builder) mayDiffer(x, y *Term) bool {
	first, second := b.only(x), b.only(y)
	return x != y && (first == nil || second == nil || !value.Equal(first.Value, second.Value))
}

func (b *Builder) operationInterval(t *Term) Interval {
	x := make([]Interval, len(t.Operands))
	for i, operand := range t.Operands {
		x[i] = b.Interval(operand)
	}
	switch {
	case t.Operator == "min" || t.Operator == "max":
		pick := map[string]func(x, y float64) float64{"min": math.Min, "max": math.Max}[t.Operator]
		for _, other := range x[1:] {
			x[0] = Interval{pick(x[0].Low, other.Low), pick(x[0].High, other.High)}
		}
		return x[0]
	case t.Operator == "hypot":
		var least, most []float64
		for _, side := range x {
			least, most = append(least, side.abs().Low), append(most, side.abs().High)
		}
		return Around(pymath.Hypot(least), pymath.Hypot(most))
	case t.Operator == "%" && t.IsWhole:
		return Interval{min(x[1].Low+1, 0), max(x[1].High-1, 0)}
	case len(x) == 1 || t.Operator == "round" && t.Operands[1].Kind == Known:
		return b.functionInterval(t, x[0])
	}
	return binaryInterval(t.Operator, x[0], x[1])
}

func (i Interval) abs() Interval {
	if i.has(0) {
		return Interval{0, max(-i.Low, i.High)}
	}
	return Around(math.Abs(i.Low), math.Abs(i.High))
}

func (b *Builder) functionInterval(t *Term, x Interval) Interval {
	switch t.Operator {
	case asCalculated, asFloat, asWhole:
		return x
	case "-":
		return Interval{-x.High, -x.Low}
	case "abs":
		return x.abs()
	case "sin":
		return waveInterval(math.Sin, math.Pi/2, x)
	case "cos":
		return waveInterval(math.Cos, 0, x)
	case "tan": // it rises between its poles
		if x.abs().High < math.Pi/2 {
			return Interval{math.Tan(x.Low), math.Tan(x.High)}
		}
	}
	f := expr.FindFunction(t.Operator)
	if f == nil || f.Trend == expr.Irregular {
		return Everything()
	}
	at := func(end, otherwise float64) float64 {
		arguments := []value.Value{value.Float(end)}
		for _, operand := range t.Operands[1:] {
			arguments = append(arguments, operand.Value)
		}
		if result, problem := b.calculator.Apply(t.Operator, arguments...); problem == nil {
			return result.Float()
		}
		return otherwise
	}
	x = x.within(domainOf(f))
	if f.Trend == expr.Falls {
		x.Low, x.High = x.High, x.Low
	}
	return Interval{at(x.Low, math.Inf(-1)), at(x.High, math.Inf(1))}
}

func domainOf(f *expr.Function) Interval {
	low, high := f.Domain.Ends()
	return Interval{low, high}
}

// waveInterval takes the sine or the cosine, and an angle at which that is 1.
func waveInterval(wave func(float64) float64, crest float64, x Interval) Interval {
	const slack = 1e-15
	if !x.IsBounded() {
		return Interval{-1, 1}
	}
	i := Around(wave(x.Low), wave(x.High))
	passes := func(angle float64) bool {
		return math.Ceil((x.Low-angle)/(2*math.Pi)) <= math.Floor((x.High-angle)/(2*math.Pi))
	}
	if passes(crest) {
		i.High = 1
	}
	if passes(crest + math.Pi) {
		i.Low = -1
	}
	return Interval{max(i.Low-slack, -1), min(i.High+slack, 1)}
}

func binaryInterval(operator string, x, y Interval) Interval {
	corners := func(f func(x, y float64) float64) Interval {
		return Around(f(x.Low, y.Low), f(x.Low, y.High), f(x.High, y.Low), f(x.High, y.High))
	}
	isPower := operator == "**" || operator == "pow"
	switch {
	case operator == "+":
		return Around(x.Low+y.Low, x.High+y.High)
	case operator == "-":
		return Around(x.Low-y.High, x.High-y.Low)
	case operator == "*":
		return corners(func(x, y float64) float64 {
			if x == 0 || y == 0 { // also where the other has no end
				return 0
			}
			return x * y
		})
	case operator == "/" && !y.has(0):
		return corners(func(x, y float64) float64 { return x / y })
	case operator == "//" && !y.has(0):
		return corners(pymath.FloorDiv)
	case operator == "%":
		return Around(0, y.Low, y.High)
	case operator == "atan2":
		return Interval{-math.Pi, math.Pi}
	case isPower && y.Low == y.High && y.Low > 0 && math.Mod(y.Low, 2) == 0:
		x = x.abs()
		return corners(pymath.Pow)
	case isPower && (x.Low > 0 || x.Low == 0 && y.Low > 0):
		return corners(pymath.Pow)
	}
	return Everything()
}

// CannotFail reports whether an expression of the target has a value wherever the present facts hold.
func (b *Builder) CannotFail(t *Term) bool {
	facts := b.Facts
	isSafe, found := facts.safe[t]
	switch {
	case found || !b.Spend(1):
		return isSafe
	case t.Kind == Name:
		isSafe = !t.Symbol.MayBeMissing
	case t.Kind == Choice:
		isSafe = b.CannotFail(t.Operands[0])
		if isSafe {
			b.eachBranch(t, func(branch *Term) { isSafe = isSafe && b.CannotFail(branch) })
		}
	default:
		isSafe = !slices.ContainsFunc(t.Operands, func(operand *Term) bool { return !b.CannotFail(operand) }) &&
			(t.Kind != Operation || b.isDefined(t))
	}
	facts.safe[t] = isSafe
	return isSafe
}

// isDefined reports whether an operation takes all the values that its operands can have.
func (b *Builder) isDefined(t *Term) bool {
	last := t.Operands[len(t.Operands)-1]
	x, y := b.Interval(t.Operands[0]), b.Interval(last)
	switch t.Operator {
	case "/", "//", "%":
		return !b.allows(last, value.Int(0))
	case "exp":
		return b.Interval(t).IsBounded()
	case "**", "pow":
		return b.Interval(t).IsBounded() || last.Kind == Known && last.IsWhole && y.has(2)
	}
	f := expr.FindFunction(t.Operator)
	switch {
	case f == nil: // the other operators take all numbers
		return true
	case len(t.Operands) == 2 && (f.Name == "log" && y.Low <= 1 || f.Name == "round" && !last.IsWhole):
		return false
	}
	return f.Domain != expr.UnknownDomain && x.within(domainOf(f)) == x
}
