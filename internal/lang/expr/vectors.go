package expr

import (
	"wfc/internal/diag"
	"wfc/internal/geometry"
	"wfc/internal/lang/pymath"
	"wfc/internal/value"
)

func numbersOf(operand any) ([]float64, *diag.Diagnostic) {
	list := unbox(operand)
	if list.Kind() != value.KindList {
		return nil, wrongType("a list of numbers", list)
	}
	numbers := make([]float64, list.Len())
	for i, item := range list.Items() {
		numbers[i] = item.Float()
		if !item.IsNumeric() {
			return nil, wrongType("numbers in the list", item)
		}
	}
	return numbers, nil
}

func listOfNumbers(numbers []float64) (any, *diag.Diagnostic) {
	items := make([]value.Value, len(numbers))
	for i, x := range numbers {
		items[i] = value.Number(x)
		if !isFinite(x) {
			return nil, notFinite()
		}
	}
	return value.List(items...), nil
}

// itemByItem applies a function of numbers to operands that are numbers, or lists of one length.
// A number stands for a list that has it throughout. If all are numbers, so is the result.
func itemByItem(name string, args []any, f func(x [3]float64) float64) (any, *diag.Diagnostic) {
	var x [3]float64
	var lists [3][]float64
	length := -1
	for i, arg := range args {
		v := unbox(arg)
		x[i] = v.Float()
		if v.IsNumeric() {
			continue
		}
		if v.Kind() != value.KindList {
			return nil, wrongType("a number or a list of numbers", v)
		}
		if length >= 0 && v.Len() != length {
			return nil, unplaced(diag.WrongType, "%s needs lists of one length, but they have %d and %d items", name, length, v.Len())
		}
		var diagnostic *diag.Diagnostic
		if lists[i], diagnostic = numbersOf(arg); diagnostic != nil {
			return nil, diagnostic
		}
		length = v.Len()
	}
	if length < 0 {
		return checked(name, []any{x[0], x[1], x[2]}[:len(args)], f(x))
	}
	results := make([]float64, length)
	for position := range results {
		for i, list := range lists {
			if list != nil {
				x[i] = list[position]
			}
		}
		results[position] = f(x)
	}
	return listOfNumbers(results)
}

func addItems(args []any) (any, *diag.Diagnostic) {
	return itemByItem("add", args, func(x [3]float64) float64 { return x[0] + x[1] })
}

func subtractItems(args []any) (any, *diag.Diagnostic) {
	return itemByItem("sub", args, func(x [3]float64) float64 { return x[0] - x[1] })
}

func multiplyItems(args []any) (any, *diag.Diagnostic) {
	return itemByItem("mul", args, func(x [3]float64) float64 { return x[0] * x[1] })
}

// Here and below, converting a product to float64 forbids fusing it with a sum, which only some processors do.
func lerp(args []any) (any, *diag.Diagnostic) {
	return itemByItem("lerp", args, func(x [3]float64) float64 { return x[0] + float64((x[1]-x[0])*x[2]) })
}

func dot(args []any) (any, *diag.Diagnostic) {
	for _, arg := range args {
		if v := unbox(arg); v.Kind() != value.KindList {
			return nil, wrongType("a list of numbers", v)
		}
	}
	products, diagnostic := itemByItem("dot", args, func(x [3]float64) float64 { return x[0] * x[1] })
	if diagnostic != nil {
		return nil, diagnostic
	}
	return sum([]any{products})
}

func norm(v value.Value) (any, *diag.Diagnostic) {
	numbers, diagnostic := numbersOf(v)
	return pymath.Hypot(numbers), diagnostic
}

func twoVectors(args []any) (vectors [2]geometry.Vec, diagnostic *diag.Diagnostic) {
	for i, arg := range args {
		numbers, diagnostic := numbersOf(arg)
		if diagnostic == nil && len(numbers) != 3 {
			diagnostic = wrongType("a list of 3 numbers", unbox(arg))
		}
		if diagnostic != nil {
			return vectors, diagnostic
		}
		vectors[i] = geometry.Vec(numbers)
	}
	return vectors, nil
}

func cross(args []any) (any, *diag.Diagnostic) {
	v, diagnostic := twoVectors(args)
	if diagnostic != nil {
		return nil, diagnostic
	}
	a, b := v[0], v[1]
	return listOfNumbers([]float64{
		float64(a[1]*b[2]) - float64(a[2]*b[1]), float64(a[2]*b[0]) - float64(a[0]*b[2]), float64(a[0]*b[1]) - float64(a[1]*b[0]),
	})
}

func rotate(args []any) (any, *diag.Diagnostic) {
	v, diagnostic := twoVectors(args)
	if diagnostic != nil {
		return nil, diagnostic
	}
	turned := geometry.Apply(new(geometry.CleanRotation(v[1])), v[0])
	return listOfNumbers(turned[:])
}
