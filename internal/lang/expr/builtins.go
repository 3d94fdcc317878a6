package expr

import (
	"math"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/pymath"
	"wfc/internal/value"
)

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

func minimum(args []any) (any, *diag.Diagnostic) { return extreme("min", -1, args) }
func maximum(args []any) (any, *diag.Diagnostic) { return extreme("max", +1, args) }

// extreme is min for the sign -1, and max for +1.
func extreme(name string, sign int, args []any) (any, *diag.Diagnostic) {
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

func power(args []any) (any, *diag.Diagnostic) {
	return checked("pow", args, pymath.Pow(args[0].(float64), args[1].(float64)))
}

func atan2(args []any) (any, *diag.Diagnostic) {
	return checked("atan2", args, math.Atan2(args[0].(float64), args[1].(float64)))
}

// Python's floor, ceil and trunc give an integer, which has no negative zero. Adding 0 removes it.
func floor(x float64) float64 { return math.Floor(x) + 0 }
func ceil(x float64) float64  { return math.Ceil(x) + 0 }
func trunc(x float64) float64 { return math.Trunc(x) + 0 }

func degrees(x float64) float64 { return x * (180 / math.Pi) }
func radians(x float64) float64 { return x * (math.Pi / 180) }

func lengthOf(v value.Value) (any, *diag.Diagnostic) {
	n, diagnostic := length(v)
	return n.Float(), diagnostic
}

func toText(v value.Value) (any, *diag.Diagnostic) {
	if v.IsOmit() {
		return nil, wrongType("a value", v)
	}
	text := v.PythonString()
	return text, CheckSize(value.String(text).Size())
}

func toBool(v value.Value) (any, *diag.Diagnostic) { return realBool(v.Truth()), nil }
