package expr

import (
	"fmt"
	"math"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/pymath"
	"wfc/internal/value"
)

// operation takes operands that have the shape it asked for.
type operation func(args []any) (any, *diag.Diagnostic)

type function struct {
	least, most   int // arguments
	takes, yields operandType
	apply         operation
	added         bool // the router lacks it
}

const unlimited = math.MaxInt

func (f function) arity() string {
	switch f.most {
	case f.least:
		return diag.Count(f.least, "argument")
	case unlimited:
		return "at least " + diag.Count(f.least, "argument")
	}
	return fmt.Sprintf("%d to %d arguments", f.least, f.most)
}

func functionNames() []string {
	return strings.Fields(`abs min max round floor ceil trunc sqrt pow exp log log10 hypot sin cos tan asin acos
		atan atan2 degrees radians len sum range str int float bool clamp lerp`)
}

func findFunction(name string) (function, bool) {
	numeric := func(least, most int, apply operation) (function, bool) {
		return function{least: least, most: most, takes: numberType, yields: numberType, apply: apply}, true
	}
	if f := unaryFunction(name); f != nil {
		return numeric(1, 1, unary(name, f))
	}
	switch name {
	case "pow":
		return numeric(2, 2, binary(name, pymath.Pow))
	case "atan2":
		return numeric(2, 2, binary(name, math.Atan2))
	case "round":
		return numeric(1, 2, round)
	case "log":
		return numeric(1, 2, logarithm)
	case "hypot":
		return numeric(0, unlimited, hypot)
	case "min":
		return function{least: 1, most: unlimited, apply: extreme(name, -1)}, true
	case "max":
		return function{least: 1, most: unlimited, apply: extreme(name, +1)}, true
	}
	f, found := addedFunction(name)
	f.added = true
	return f, found
}

func unaryFunction(name string) func(float64) float64 {
	// Python's result is an integer here, which has no negative zero.
	whole := func(f func(float64) float64) func(float64) float64 {
		return func(x float64) float64 { return f(x) + 0 }
	}
	switch name {
	case "abs":
		return math.Abs
	case "floor":
		return whole(math.Floor)
	case "ceil":
		return whole(math.Ceil)
	case "trunc":
		return whole(math.Trunc)
	case "sqrt":
		return math.Sqrt
	case "exp":
		return pymath.Exp
	case "log10":
		return pymath.Log10
	case "sin":
		return math.Sin
	case "cos":
		return math.Cos
	case "tan":
		return math.Tan
	case "asin":
		return pymath.Asin
	case "acos":
		return pymath.Acos
	case "atan":
		return math.Atan
	case "degrees":
		return func(x float64) float64 { return x * (180 / math.Pi) }
	case "radians":
		return func(x float64) float64 { return x * (math.Pi / 180) }
	}
	return nil
}

func addedFunction(name string) (function, bool) {
	ofOne := func(yields operandType, apply func(value.Value) (any, *diag.Diagnostic)) (function, bool) {
		return function{least: 1, most: 1, yields: yields, apply: func(args []any) (any, *diag.Diagnostic) {
			v, diagnostic := settle(args[0])
			if diagnostic != nil {
				return nil, diagnostic
			}
			return apply(v)
		}}, true
	}
	switch name {
	case "len":
		return ofOne(numberType, func(v value.Value) (any, *diag.Diagnostic) {
			n, diagnostic := length(v)
			return n.Float(), diagnostic
		})
	case "str":
		return ofOne(anyType, func(v value.Value) (any, *diag.Diagnostic) {
			text := v.PythonString()
			return text, CheckSize(value.String(text).Size())
		})
	case "bool":
		return ofOne(anyType, func(v value.Value) (any, *diag.Diagnostic) { return realBool(v.Truth()), nil })
	case "int":
		return ofOne(anyType, toInt)
	case "float":
		return ofOne(numberType, toFloat)
	case "sum":
		return function{least: 1, most: 2, yields: numberType, apply: sum}, true
	case "range": // it spends the machine's budget, so lowerer.rangeList reads it as data
		return function{least: 1, most: 3}, true
	case "clamp":
		return function{least: 3, most: 3, takes: numberType, yields: numberType, apply: clamp}, true
	case "lerp":
		return function{least: 3, most: 3, takes: numberType, yields: numberType, apply: lerp}, true
	}
	return function{}, false
}

func unary(name string, f func(float64) float64) operation {
	return func(args []any) (any, *diag.Diagnostic) { return checked(name, args, f(args[0].(float64))) }
}

func binary(name string, f func(x, y float64) float64) operation {
	return func(args []any) (any, *diag.Diagnostic) {
		return checked(name, args, f(args[0].(float64), args[1].(float64)))
	}
}

func checked(name string, args []any, result float64) (any, *diag.Diagnostic) {
	if isFinite(result) {
		return result, nil
	}
	shown := make([]string, len(args))
	for i, arg := range args {
		if !isFinite(arg.(float64)) {
			return nil, notFinite()
		}
		shown[i] = unbox(arg).String()
	}
	call := name + "(" + strings.Join(shown, ", ") + ")"
	if !startsName(name) {
		call = operandSource(unbox(args[0])) + " " + name + " " + shown[1]
	}
	if math.IsNaN(result) || args[0] == 0.0 {
		return nil, unplaced(diag.Arithmetic, "%s is not defined", call)
	}
	return nil, unplaced(diag.Arithmetic, "%s is too large to be a number", call)
}

func round(args []any) (any, *diag.Diagnostic) {
	x := args[0].(float64)
	if len(args) == 1 {
		return checked("round", args, math.RoundToEven(x)+0)
	}
	decimals, whole := unbox(args[1]).Whole()
	if !whole {
		return nil, wrongType("a whole number of decimals", decimals)
	}
	return checked("round", args, pymath.Round(x, int(min(max(decimals.Float(), -1000), 1000))))
}

func logarithm(args []any) (any, *diag.Diagnostic) {
	result := pymath.Log(args[0].(float64))
	if len(args) == 2 {
		result /= pymath.Log(args[1].(float64))
		if math.IsInf(result, 0) {
			result = math.NaN()
		}
	}
	return checked("log", args, result)
}

func hypot(args []any) (any, *diag.Diagnostic) {
	sides := make([]float64, len(args))
	for i, arg := range args {
		sides[i] = arg.(float64)
	}
	return checked("hypot", args, pymath.Hypot(sides))
}

// extreme is min for the sign -1, and max for +1.
func extreme(name string, sign int) operation {
	return func(args []any) (any, *diag.Diagnostic) {
		if len(args) == 1 {
			list := unbox(args[0])
			if list.Kind() != value.KindList {
				return nil, wrongType("a list, or several arguments", list)
			}
			if list.Len() == 0 {
				return nil, unplaced(diag.Arithmetic, "%s of an empty list is not defined", name)
			}
			args = make([]any, list.Len())
			for i, item := range list.Items() {
				args[i] = box(item)
			}
		}
		best := args[0]
		for _, arg := range args[1:] {
			comparison, diagnostic := order(unbox(arg), unbox(best))
			if diagnostic != nil {
				return nil, diagnostic
			}
			if comparison == sign {
				best = arg
			}
		}
		return best, nil
	}
}

func sum(args []any) (any, *diag.Diagnostic) {
	list, start := unbox(args[0]), value.Int(0)
	if len(args) == 2 {
		start = unbox(args[1])
	}
	if list.Kind() != value.KindList {
		return nil, wrongType("a list", list)
	}
	if !start.IsNumeric() {
		return nil, wrongType("a number to start from", start)
	}
	total := start.Float()
	for _, item := range list.Items() {
		if !item.IsNumeric() {
			return nil, wrongType("numbers in the list", item)
		}
		total += item.Float()
	}
	return total, nil
}

func toNumber(v value.Value) (value.Value, *diag.Diagnostic) {
	if v.IsNumeric() {
		return v, nil
	}
	if number, err := value.ParseNumber(strings.TrimSpace(v.AsString())); err == nil {
		return number, nil
	}
	return v, wrongType("a number, or text that is one", v)
}

func toFloat(v value.Value) (any, *diag.Diagnostic) {
	number, diagnostic := toNumber(v)
	return number.Float(), diagnostic
}

func toInt(v value.Value) (any, *diag.Diagnostic) {
	number, diagnostic := toNumber(v)
	switch {
	case number.Kind() == value.KindInt:
		return box(number), nil
	case diagnostic == nil && v.Kind() == value.KindString:
		return nil, wrongType("text that is a whole number", v)
	}
	return math.Trunc(number.Float()) + 0, diagnostic
}

func clamp(args []any) (any, *diag.Diagnostic) {
	x, low, high := args[0].(float64), args[1].(float64), args[2].(float64)
	if low > high {
		return nil, unplaced(diag.Arithmetic, "the lower bound of clamp, %s, is above the upper, %s", unbox(low), unbox(high))
	}
	return checked("clamp", args, min(max(x, low), high))
}

func lerp(args []any) (any, *diag.Diagnostic) {
	from, to, t := args[0].(float64), args[1].(float64), args[2].(float64)
	return checked("lerp", args, from+float64((to-from)*t)) // the conversion forbids fusing
}
