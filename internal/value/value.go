// Package value holds the data that workflows compute with: JSON's kinds, with
// integers kept apart from floats and maps kept in their author's order.
package value

import (
	"cmp"
	"math"
	"unsafe"
)

// Kind is the type of a Value.
type Kind uint8

// The kinds.
const (
	KindNull Kind = iota
	KindBool
	KindInt
	KindFloat
	KindString
	KindList
	KindMap
)

// String names the kind as a message would: "a list".
func (k Kind) String() string {
	return [...]string{"null", "a boolean", "a number", "a number", "text", "a list", "a map"}[k]
}

// MaxExact is the bound up to which a float holds every whole number.
const MaxExact = 1 << 53

// Value is immutable. The zero Value is null. Compare with Equal, Near or
// Identical: == does not compile, since it would compare the addresses of text.
//
// As in log/slog, text and collections share one pointer. At three words the
// compiler keeps a Value in registers instead of copying it through memory.
// Only this file knows of this.
type Value struct {
	_       [0]func()
	kind    Kind   // or kindUnsigned or kindOmit
	bits    uint64 // a number or boolean, or the length of text
	pointer unsafe.Pointer
}

// kindUnsigned is how a Value marks an integer above math.MaxInt64. To other packages its kind is KindInt.
const kindUnsigned = KindInt | 0x80

// kindOmit marks Omit. To other packages its kind is KindNull.
const kindOmit = KindNull | 0x80

// Omit returns the value that no list or map can hold: an item that has it is left out. Anywhere else it is null.
func Omit() Value { return Value{kind: kindOmit} }

// IsOmit reports whether v came from Omit.
func (v Value) IsOmit() bool { return v.kind == kindOmit }

// Bool returns a boolean.
func Bool(b bool) Value {
	if b {
		return Value{kind: KindBool, bits: 1}
	}
	return Value{kind: KindBool}
}

// Int returns an integer.
func Int(n int64) Value { return Value{kind: KindInt, bits: uint64(n)} }

// Float returns a float, whole or not.
func Float(f float64) Value { return Value{kind: KindFloat, bits: math.Float64bits(f)} }

// Number returns the result of a calculation: an integer if it is whole and exact.
func Number(f float64) Value {
	if math.Abs(f) <= MaxExact && float64(int64(f)) == f {
		return Int(int64(f))
	}
	return Float(f)
}

// String returns text.
func String(s string) Value {
	return Value{kind: KindString, bits: uint64(len(s)), pointer: unsafe.Pointer(unsafe.StringData(s))}
}

// AsString returns a string's content, and "" for any other kind.
func (v Value) AsString() string {
	if v.kind != KindString {
		return ""
	}
	return unsafe.String((*byte)(v.pointer), v.bits)
}

func collect(kind Kind, members *collection) Value {
	return Value{kind: kind, pointer: unsafe.Pointer(members)}
}

// members must be called only on a list or a map.
func (v Value) members() *collection { return (*collection)(v.pointer) }

// Identity stands for one text, list or map in memory, as the key of a cache. It keeps that value alive.
type Identity struct {
	pointer unsafe.Pointer
	length  uint64
}

// Identity returns the zero Identity for a value of any other kind.
func (v Value) Identity() Identity {
	if v.pointer == nil {
		return Identity{}
	}
	return Identity{v.pointer, v.bits}
}

// Kind returns v's type.
func (v Value) Kind() Kind { return v.kind &^ 0x80 }

// IsNull reports whether v is null.
func (v Value) IsNull() bool { return v.Kind() == KindNull }

// IsNumber reports whether v is an integer or a float.
func (v Value) IsNumber() bool { return v.Kind() == KindInt || v.kind == KindFloat }

// IsNumeric reports whether arithmetic takes v: a number, or a boolean as 1 or 0.
func (v Value) IsNumeric() bool { return v.IsNumber() || v.kind == KindBool }

// IsCollection reports whether v is a list or a map.
func (v Value) IsCollection() bool { return v.kind == KindList || v.kind == KindMap }

// Float returns a numeric value as a float, and 0 for any other.
func (v Value) Float() float64 {
	switch v.kind {
	case KindFloat:
		return math.Float64frombits(v.bits)
	case kindUnsigned:
		return float64(v.bits)
	case KindString:
		return 0
	}
	return float64(int64(v.bits))
}

// Truth is false for false, zero, null and whatever is empty.
func (v Value) Truth() bool {
	switch v.kind {
	case KindString:
		return v.bits != 0
	case KindList, KindMap:
		return v.Len() > 0
	}
	return v.Float() != 0
}

// Whole returns the integer that v is within 1e-9 of, if there is one.
func (v Value) Whole() (Value, bool) {
	if v.Kind() == KindInt {
		return v, true
	}
	rounded := math.Round(v.Float())
	if v.kind != KindFloat || math.Abs(v.Float()-rounded) > 1e-9 || math.Abs(rounded) > MaxExact {
		return v, false
	}
	return Int(int64(rounded)), true
}

// Identical reports whether two values are the same scalar, of the same kind, or the very same
// list or map. Unlike Equal it never looks inside a collection, so it suits a cache.
func Identical(a, b Value) bool {
	return a.kind == b.kind && a.bits == b.bits && (a.pointer == b.pointer || a.kind == KindString && a.AsString() == b.AsString())
}

// Equal compares as Python does: 1, 1.0 and true are equal, and key order is not looked at.
func Equal(a, b Value) bool {
	return equal(a, b, func(a, b Value) bool {
		if a.Kind() == KindInt && b.Kind() == KindInt {
			return Identical(a, b)
		}
		return a.Float() == b.Float()
	})
}

// CompareNumbers orders two numeric values. Two integers are compared by every digit.
func CompareNumbers(a, b Value) int {
	order := cmp.Compare(a.Float(), b.Float())
	if order == 0 && a.Kind() == KindInt && b.Kind() == KindInt {
		return cmp.Compare(int64(a.bits-b.bits), 0) // they are close, so the difference cannot overflow
	}
	return order
}

// Near compares as JSON does, so true is not 1, and lets numbers differ by tolerance.
func Near(a, b Value, tolerance float64) bool {
	return equal(a, b, func(a, b Value) bool {
		switch {
		case Identical(a, b):
			return true
		case a.kind == KindBool || b.kind == KindBool:
			return false
		case a.Kind() == KindInt && b.Kind() == KindInt && tolerance < 1:
			return false
		}
		return math.Abs(a.Float()-b.Float()) <= tolerance
	})
}

func equal(a, b Value, sameNumber func(a, b Value) bool) bool {
	switch {
	case a.IsNumeric() && b.IsNumeric():
		return sameNumber(a, b)
	case Identical(a, b):
		return true
	case a.kind != b.kind || !a.IsCollection() || a.Len() != b.Len():
		return false
	}
	for i, item := range a.Items() {
		other, found := b.Items()[i], true
		if a.kind == KindMap {
			other, found = b.Get(a.Keys()[i])
		}
		if !found || !equal(item, other, sameNumber) {
			return false
		}
	}
	return true
}
