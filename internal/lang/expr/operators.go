package expr

import (
	"strings"

	"wfc/internal/diag"
	"wfc/internal/value"
)

// add is + where neither side is known to be a number.
func add(args []any) (any, *diag.Diagnostic) {
	a, b := unbox(args[0]), unbox(args[1])
	switch {
	case a.IsNumeric() && b.IsNumeric():
		return a.Float() + b.Float(), nil
	case a.Kind() == value.KindString && b.Kind() == value.KindString:
		joined := a.AsString() + b.AsString()
		return joined, CheckSize(value.String(joined).Size())
	case a.Kind() == value.KindList && b.Kind() == value.KindList:
		joined := value.Concat(a, b)
		return joined, CheckSize(joined.Size())
	}
	diagnostic := unplaced(diag.WrongType, "cannot add %s and %s: %s + %s", a.Kind(), b.Kind(), a.Brief(), b.Brief())
	if a.Kind() == value.KindString || b.Kind() == value.KindString {
		diagnostic.Notef("str(x) makes text of a number, and float(x) a number of text")
	}
	return nil, diagnostic
}

// compare is a comparison whose sides are not both known to be numbers.
func compare(operator string, a, b value.Value) (bool, *diag.Diagnostic) {
	switch operator {
	case "==", "!=":
		return value.Equal(a, b) == (operator == "=="), nil
	case "in", "not in":
		found, diagnostic := contains(b, a)
		return found == (operator == "in"), diagnostic
	}
	sign, diagnostic := order(a, b)
	if sign == 0 {
		return strings.HasSuffix(operator, "="), diagnostic
	}
	return (sign < 0) == (operator[0] == '<'), diagnostic
}

func order(a, b value.Value) (int, *diag.Diagnostic) {
	switch {
	case a.IsNumeric() && b.IsNumeric():
		return value.CompareNumbers(a, b), nil
	case a.Kind() == value.KindString && b.Kind() == value.KindString:
		return strings.Compare(a.AsString(), b.AsString()), nil
	}
	return 0, unplaced(diag.WrongType, "cannot order %s and %s: %s, %s", a.Kind(), b.Kind(), a.Brief(), b.Brief())
}

func contains(whole, piece value.Value) (bool, *diag.Diagnostic) {
	switch whole.Kind() {
	case value.KindList:
		return whole.Contains(piece), nil
	case value.KindMap:
		return whole.KeyIndex(piece.PythonString()) >= 0, nil
	case value.KindString:
		if piece.Kind() != value.KindString {
			return false, wrongType(`text before "in"`, piece)
		}
		return strings.Contains(whole.AsString(), piece.AsString()), nil
	}
	return false, wrongType(`a list, a map or text after "in"`, whole)
}

func makeList(args []any) (any, *diag.Diagnostic) {
	items := make([]value.Value, len(args))
	for i, arg := range args {
		var diagnostic *diag.Diagnostic
		if items[i], diagnostic = unboxFinite(arg); diagnostic != nil {
			return nil, diagnostic
		}
	}
	list := value.List(items...)
	return list, CheckSize(list.Size())
}
