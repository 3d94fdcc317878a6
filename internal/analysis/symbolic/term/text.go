package term

import (
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/pymath"
	"wfc/internal/value"
)

// Join joins pieces of text.
func (b *Builder) Join(texts ...*Term) *Term {
	var pieces []*Term
	for _, t := range texts {
		inner := []*Term{t}
		if t.Kind == Text {
			inner = t.Operands
		}
		for _, piece := range inner {
			switch last := len(pieces) - 1; {
			case piece.Kind == Failure:
				return piece
			case last >= 0 && areKnown(pieces[last], piece):
				pieces[last] = b.calculate("+", []*Term{pieces[last], piece})
				if pieces[last].Kind == Failure {
					return pieces[last]
				}
			case piece.Kind != Known || piece.Value.AsString() != "":
				pieces = append(pieces, piece)
			}
		}
	}
	switch {
	case !b.Spend(len(pieces)):
		return b.exhausted
	case len(pieces) == 0:
		return b.String("")
	case len(pieces) == 1:
		return pieces[0]
	}
	return b.compound(&Term{Kind: Text, Type: String, Operands: pieces})
}

// Print returns a value as a placeholder prints it. The format may be nil.
func (b *Builder) Print(t *Term, format *pymath.Format) *Term {
	if t.Type == String && format == nil {
		return t
	}
	return b.Distribute([]*Term{t}, func(x []*Term) *Term {
		switch t := x[0]; {
		case t.Kind == Known:
			return b.printKnown(t.Value, format)
		case t.Type == String && format == nil:
			return t
		case format == nil && t.Kind != Choice && t.Type == Number && !t.IsWhole && !t.IsFloat() && (t.Kind != Name || !t.Symbol.IsVerbatim):
			// A calculated number is printed as 2 or as 2.5, and the target has another way for each.
			switch b.Simplify(b.IsWholeNow(t)) {
			case b.True:
				return b.Print(b.Apply("round", t), nil)
			case b.False:
				return b.Print(b.Float(t), nil)
			}
		}
		return b.compound(&Term{Kind: Printed, Type: String, Operands: x, Format: format})
	})
}

// IsWholeNow returns the test of whether a number happens to be whole.
func (b *Builder) IsWholeNow(t *Term) *Term { return b.Apply("==", t, b.Apply("floor", t)) }

func (b *Builder) printKnown(v value.Value, format *pymath.Format) *Term {
	if v.IsNull() || v.Kind() == value.KindMap {
		return b.Fail(diag.Errorf(diag.WrongType, b.At, "a placeholder cannot hold %s", v.Kind()))
	}
	if format == nil {
		return b.String(v.PythonString())
	}
	text, err := format.Apply(v)
	if err != nil {
		return b.Fail(diag.Errorf(diag.WrongType, b.At, "%v", err))
	}
	return b.String(text)
}

// cannotBe reports whether the known pieces of some text rule out that it equals a known one.
func (t *Term) cannotBe(other *Term) bool {
	if other.Kind != Known || t.Kind != Text && t.Kind != Printed {
		return false
	}
	whole := other.Value.AsString()
	return slices.ContainsFunc(t.Operands, func(piece *Term) bool {
		return !strings.Contains(whole, piece.Value.AsString()) || whole == "" && piece.Type != String
	})
}
