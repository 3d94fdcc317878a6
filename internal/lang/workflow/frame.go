package workflow

import (
	"iter"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/geometry"
	"wfc/internal/lang/expr"
	"wfc/internal/unit"
	"wfc/internal/value"
)

// Frame is a step's at, rotate and prefix. Any two may be nil.
type Frame struct {
	At, Rotate, Prefix *Node
}

// Entries yields the keys that the frame has, with their nodes. f may be nil.
func (f *Frame) Entries() iter.Seq2[string, *Node] {
	return func(yield func(string, *Node) bool) {
		_ = f == nil || (f.At == nil || yield("at", f.At)) && (f.Rotate == nil || yield("rotate", f.Rotate)) &&
			(f.Prefix == nil || yield("prefix", f.Prefix))
	}
}

// ReadAt returns the point that the value of at stands for. n is where that is written.
func ReadAt(v value.Value, n *Node) (geometry.Vec, *diag.Diagnostic) {
	return threeNumbers(v, n, "at must be a point, [x, y, z]")
}

// ReadRotate returns the angles that the value of rotate stands for. One number is an angle about Z.
func ReadRotate(v value.Value, n *Node) (geometry.Vec, *diag.Diagnostic) {
	if v.IsNumber() {
		return geometry.Vec{2: v.Float()}, nil
	}
	return threeNumbers(v, n, "rotate must be an angle about Z, or three angles")
}

// ReadPrefix returns the text that the value of prefix stands for.
func ReadPrefix(v value.Value, n *Node) (string, *diag.Diagnostic) {
	if v.Kind() != value.KindString && !v.IsNumber() {
		return "", diag.Errorf(diag.BadValue, n.At, "prefix must be text, not %s", v.Brief())
	}
	return v.PythonString(), nil
}

func threeNumbers(v value.Value, n *Node, wanted string) (numbers geometry.Vec, diagnostic *diag.Diagnostic) {
	if v.Kind() != value.KindList || v.Len() != len(numbers) {
		return numbers, adviseOnNumber(diag.Errorf(diag.BadValue, n.At, "%s, not %s", wanted, v.Brief()), v)
	}
	for i, item := range v.Items() {
		numbers[i] = item.Float()
		if !item.IsNumber() {
			return numbers, adviseOnNumber(diag.Errorf(diag.BadValue, n.Item(i).At, "%s, and %s is no number", wanted, item.Brief()), item)
		}
	}
	return numbers, nil
}

// adviseOnNumber says what is wrong with text that stands where a number should.
func adviseOnNumber(diagnostic *diag.Diagnostic, v value.Value) *diag.Diagnostic {
	switch text := v.AsString(); {
	case unit.Mend(text) != "":
		return diagnostic.Notef("write %s, with no space and no quotes", unit.Mend(text))
	case strings.Contains(text, "{") || text == "":
		return diagnostic
	case strings.HasPrefix(text, "-="):
		return diagnostic.Notef("the sign goes after the =, as in =-%s", diag.Shorten(text[2:], 40))
	case expr.IsName(text) || strings.ContainsAny(text, "+-*/("):
		return diagnostic.Notef("an expression starts with =, as in =%s", diag.Shorten(text, 40))
	}
	return diagnostic
}
