package term

import (
	"math"
	"slices"

	"wfc/internal/lang/expr"
	"wfc/internal/value"
)

// Three operators change only the type of a number, which matters when it is printed. They are not written.
const (
	asCalculated = "as calculated" // true is 1, and 2.0 is 2
	asFloat      = "as float"
	asWhole      = "as whole" // the source fails unless it is
)

// Apply applies a function, an operator, a sign, or "[]", which takes an item.
func (b *Builder) Apply(operation string, operands ...*Term) *Term {
	if operation == "+" && len(operands) == 2 && operands[0].Type == String && operands[1].Type == String {
		return b.Join(operands...) // which need not look into a choice
	}
	return b.Distribute(operands, func(operands []*Term) *Term {
		if areKnown(operands...) {
			return b.calculate(operation, operands)
		}
		if result := b.keep(operation, operands); result != nil {
			return result
		}
		again := func(operands []*Term) *Term { return b.Apply(operation, operands...) }
		if i := slices.IndexFunc(operands, func(t *Term) bool { return t.Kind == Choice && t.Type == String }); i >= 0 {
			return b.split(operands[i].Operands[0], operands, again)
		}
		return b.SplitByCases(operands, describe(operation), again)
	})
}

func describe(operation string) string {
	if operation == "[]" {
		return "take this item"
	}
	return "apply " + operation + " here"
}

func (b *Builder) calculate(operation string, operands []*Term) *Term {
	values := make([]value.Value, len(operands))
	for i, operand := range operands {
		values[i] = operand.Value
	}
	result, problem := b.calculator.Apply(operation, values...)
	if problem != nil {
		return b.Fail(problem)
	}
	return b.Known(result)
}

// keep returns an operation as far as it can be done without knowing its operands, or nil.
func (b *Builder) keep(operation string, x []*Term) *Term {
	switch operation {
	case "==", "!=", "<", "<=", ">", ">=":
		return b.compare(operation, x[0], x[1])
	case "not in":
		return b.Not(b.Apply("in", x...))
	case "bool":
		return b.Choose(b.Truth(x[0]), b.Known(value.Bool(true)), b.Known(value.Bool(false)))
	case "str":
		return b.Print(x[0], nil)
	case "range":
		return b.rangeFunction(x)
	}
	if !areNumeric(x...) {
		return b.ofCollections(operation, x)
	}
	switch f := expr.FindFunction(operation); {
	case operation == "int" && !x[0].IsWhole:
		return b.operation("trunc", x[0])
	case operation == "int" || operation == "float":
		return b.Calculated(x[0])
	case operation == "clamp":
		return b.Apply("min", b.Apply("max", x[0], x[1]), x[2])
	case vectorOperator(operation) != "":
		return b.Apply(vectorOperator(operation), x...)
	case operation == "lerp":
		return b.Apply("+", x[0], b.Apply("*", b.Apply("-", x[1], x[0]), x[2]))
	case operation == "in" || operation == "[]" || f != nil && (!b.target.Has(f) || len(x) == 1 && (operation == "min" || operation == "max")):
		return nil
	}
	return b.arithmetic(operation, x)
}

// vectorOperator returns what a function does to each item, or "" if it is not of that kind.
func vectorOperator(function string) string {
	return map[string]string{"add": "+", "sub": "-", "mul": "*"}[function]
}

// arithmetic leaves out what changes no number, such as * 1, which the constants of an unrolled loop bring in.
func (b *Builder) arithmetic(operator string, x []*Term) *Term {
	is := func(i int, number float64) bool { return x[i].Kind == Known && x[i].Value.Float() == number }
	if len(x) == 1 {
		switch inner := x[0].WithoutCast(); {
		case operator == "+", inner.IsWhole && slices.Contains(roundings, operator):
			return b.Calculated(inner)
		case operator == "-" && inner.Operator == "-" && len(inner.Operands) == 1:
			return b.Calculated(inner.Operands[0])
		}
		return b.operation(operator, x...)
	}
	isSum := operator == "+" || operator == "-"
	switch {
	case isSum && is(1, 0), (operator == "*" || operator == "/") && is(1, 1):
		return b.Calculated(x[0])
	case operator == "+" && is(0, 0), operator == "*" && is(0, 1):
		return b.Calculated(x[1])
	case operator == "*" && is(0, -1), operator == "-" && is(0, 0):
		return b.Apply("-", x[1])
	case operator == "*" && is(1, -1):
		return b.Apply("-", x[0])
	case operator == "*" && (is(0, 0) || is(1, 0)):
		return b.Zero
	case isSum && x[0].IsWhole && x[1].IsWhole && x[1].Kind == Known:
		return b.foldOffsets(b.operation(operator, x...))
	}
	return b.operation(operator, x...)
}

var roundings = []string{"floor", "ceil", "trunc", "round"}

// foldOffsets combines two integer constants that are added to or subtracted from a term, so that (i - 1) + 4 becomes i + 3. Reordering
// is safe here because integer addition has no rounding error.
func (b *Builder) foldOffsets(sum *Term) *Term {
	inner, by := sum.Offset()
	inner, more := inner.Offset()
	by += more
	switch {
	case by > 0:
		return b.operation("+", inner, b.Number(by))
	case by < 0:
		return b.operation("-", inner, b.Number(-by))
	}
	return b.Calculated(inner)
}

// Offset splits a whole term into another, and a known number that is added to that.
func (t *Term) Offset() (*Term, float64) {
	switch {
	case t.Kind != Operation || len(t.Operands) != 2 || t.Operands[1].Kind != Known || !t.IsWhole:
	case t.Operator == "+":
		return t.Operands[0], t.Operands[1].Value.Float()
	case t.Operator == "-":
		return t.Operands[0], -t.Operands[1].Value.Float()
	}
	return t, 0
}

// operation returns the term for an operation that the target has. Each operand IsExpression.
func (b *Builder) operation(operator string, operands ...*Term) *Term {
	t := &Term{Kind: Operation, Operator: operator, Type: Number, IsExpression: true, IsWhole: true, looksWhole: true}
	for _, operand := range operands {
		operand = operand.WithoutCast()
		if operand.Kind == Known && operand.Type != String {
			operand = b.Calculated(operand)
		}
		t.Operands, t.IsWhole, t.looksWhole = append(t.Operands, operand), t.IsWhole && operand.IsWhole, t.looksWhole && operand.looksWhole
	}
	switch {
	case opposite(operator) != "" || operator == "and" || operator == "or" ||
		operator == "not" || operator == asCalculated && operands[0].Type == Bool:
		t.IsTest, t.IsWhole = true, true
	case operator == "//" || operator == asWhole || slices.Contains(roundings, operator) && len(operands) == 1:
		t.IsWhole = true
	case operator == "**" && operands[1].Kind == Known && operands[1].Value.Float() >= 0:
	case !slices.Contains([]string{"+", "-", "*", "%", "min", "max", "abs", asCalculated}, operator):
		t.IsWhole, t.looksWhole = false, false
	}
	return b.compound(t)
}

// WithoutCast returns the operand of an asCalculated or asFloat conversion, which changes a number's type but not its value. For
// example, w converted to a float gives w. Any other term, including an asWhole conversion, is returned unchanged.
func (t *Term) WithoutCast() *Term {
	if t.Operator == asCalculated || t.Operator == asFloat {
		return t.Operands[0]
	}
	return t
}

// IsFloat reports whether a number is printed with a decimal point even when it is whole.
func (t *Term) IsFloat() bool { return t.Operator == asFloat }

// Calculated returns a value as $CALCULATE gives it: true as 1, and 2.0 as 2.
func (b *Builder) Calculated(t *Term) *Term {
	return b.Distribute([]*Term{t.WithoutCast()}, func(x []*Term) *Term {
		switch t := x[0].WithoutCast(); {
		case !t.IsNumeric() || t.Kind == Operation || t.Kind == Known && t.Value.Kind() == value.KindInt:
			return t
		case t.Kind == Known:
			return b.Number(t.Value.Float())
		case t.Kind == Name && t.Type == Number && (t.IsWhole || !t.Symbol.IsVerbatim):
			return t
		case t.Kind == Choice && t.Type == Bool:
			return b.Truth(t)
		default:
			return b.operation(asCalculated, t)
		}
	})
}

// Operand returns a value as it goes through an expression: like Calculated, but true stays true.
func (b *Builder) Operand(t *Term) *Term {
	return b.Distribute([]*Term{t}, func(x []*Term) *Term {
		if x[0].Type == Bool {
			return x[0]
		}
		return b.Calculated(x[0])
	})
}

// Float returns a number as a float.
func (b *Builder) Float(t *Term) *Term {
	return b.Distribute([]*Term{t}, func(x []*Term) *Term {
		switch t := x[0]; {
		case !t.IsNumeric():
			return t
		case t.Kind == Known:
			return b.Known(value.Float(t.Value.Float()))
		default:
			return b.operation(asFloat, t)
		}
	})
}

// Whole returns a number that the source requires to be whole, give or take the rounding that it forgives.
func (b *Builder) Whole(t *Term) *Term {
	return b.Distribute([]*Term{b.Calculated(t)}, func(x []*Term) *Term {
		switch t := x[0]; {
		case t.IsWhole:
			return t
		case t.Kind == Known && t.Type == Number && math.Abs(t.Value.Float()-math.Round(t.Value.Float())) <= 1e-9:
			return b.Number(math.Round(t.Value.Float()))
		case t.Kind == Known:
			return b.Apply("range", t) // for its error
		case t.looksWhole:
			return b.operation(asWhole, t)
		default:
			return b.Apply("round", t)
		}
	})
}

// IsWritten reports whether a term is an operation or a choice that shows in an expression, and does not only change a type.
func (t *Term) IsWritten() bool { return t.Kind == Choice || t.Kind == Operation && !t.IsCast() }

// IsCast reports whether a term only changes the type of its one operand.
func (t *Term) IsCast() bool { return t.WithoutCast() != t || t.Operator == asWhole }
