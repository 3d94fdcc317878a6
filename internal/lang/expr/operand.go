package expr

import (
	"math"

	"wfc/internal/diag"
	"wfc/internal/value"
)

// Inside govaluate a value is an `any` that holds a float64, a string, a bool, a
// realBool or a value.Value. The last carries null, lists, maps and integers too
// large for a float: govaluate would read nil as "no branch taken", and spread a
// slice over a function's arguments.

// realBool is the result of bool(x). Any other boolean that an expression ends in is 1 or 0.
type realBool bool

func isLarge(v value.Value) bool {
	return v.Kind() == value.KindInt && math.Abs(v.Float()) >= value.MaxExact
}

func box(v value.Value) any {
	switch {
	case v.IsNumber() && !isLarge(v):
		return v.Float()
	case v.Kind() == value.KindString:
		return v.AsString()
	case v.Kind() == value.KindBool:
		return v.Truth()
	}
	return v
}

func (v *Variable) operand() any {
	if v.boxed == nil {
		v.boxed = box(v.Value)
	}
	return v.boxed
}

func unbox(operand any) value.Value {
	switch x := operand.(type) {
	case float64:
		return value.Number(x)
	case string:
		return value.String(x)
	case bool:
		return value.Bool(x)
	case realBool:
		return value.Bool(bool(x))
	}
	return operand.(value.Value)
}

// unboxFinite converts a govaluate operand to a Value, as unbox does, but returns an error for infinity or NaN.
func unboxFinite(operand any) (value.Value, *diag.Diagnostic) {
	if x, ok := operand.(float64); ok && !isFinite(x) {
		return value.Value{}, notFinite()
	}
	return unbox(operand), nil
}

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

func notFinite() *diag.Diagnostic {
	return unplaced(diag.Arithmetic, "the result is too large to be a number")
}

// unplaced returns an error that has no source location yet. The evaluator later adds the location of the node that failed.
func unplaced(rule diag.Rule, format string, args ...any) *diag.Diagnostic {
	return diag.Errorf(rule, diag.Range{}, format, args...)
}

func wrongType(wanted string, got value.Value) *diag.Diagnostic {
	if got.IsNull() {
		return unplaced(diag.WrongType, "expected %s, found %s", wanted, got.Brief())
	}
	return unplaced(diag.WrongType, "expected %s, found %s: %s", wanted, got.Kind(), got.Brief())
}

// convert gives an operand the type that its parent needs.
func convert(operand any, want operandType) (any, *diag.Diagnostic) {
	if want == anyType {
		return operand, nil
	}
	if x, ok := operand.(float64); ok && (want == numberType || want == divisorType && x != 0) {
		return operand, nil
	}
	v, diagnostic := unboxFinite(operand)
	switch {
	case diagnostic != nil:
		return nil, diagnostic
	case want == truthType:
		return v.Truth(), nil
	case !v.IsNumeric():
		return nil, wrongType("a number", v)
	case want == divisorType && !v.Truth():
		return nil, unplaced(diag.Arithmetic, "division by zero")
	}
	return v.Float(), nil
}
