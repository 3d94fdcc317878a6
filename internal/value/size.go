package value

import (
	"fmt"

	"wfc/internal/limit"
)

// Size measures a value in depth.
type Size struct {
	bytes        int
	items, depth int32 // items stops counting well past its limit
}

// Add counts v as one more member of the collection that s measures.
func (s *Size) Add(v Value) {
	s.items++
	s.bytes += len(v.AsString())
	if v.IsCollection() {
		inner := v.members().size
		inner.depth++
		*s = s.Beside(inner)
	}
}

// Beside returns the size of two collections' members together.
func (s Size) Beside(other Size) Size {
	return Size{s.bytes + other.bytes, min(s.items+other.items, int32(2*limit.ValueItems.Max())), max(s.depth, other.depth)}
}

// Weight is roughly the bytes that writing the value takes.
func (s Size) Weight() int { return s.bytes + 8*int(s.items) }

// Memory is roughly the bytes that the value takes, if it shares no part with another.
func (s Size) Memory() int { return s.bytes + 24*int(s.items) }

// Fits reports whether Check would pass.
func (s Size) Fits() bool {
	return int(s.items) <= limit.ValueItems.Max() && s.bytes <= limit.ValueText.Max() && int(s.depth) < limit.Nesting.Max()
}

// Check returns an error if s is past a limit.
func (s Size) Check() error {
	switch {
	case s.Fits():
		return nil
	case int(s.items) > limit.ValueItems.Max():
		return fmt.Errorf("this value holds more than %s items", limit.ValueItems)
	case s.bytes > limit.ValueText.Max():
		return fmt.Errorf("this value holds more than %s of text", limit.ValueText)
	}
	return fmt.Errorf("this value is nested more than %s deep", limit.Nesting)
}

// Insert is Around for a value, which takes the place of a member that s has counted.
func (s *Size) Insert(v Value) {
	if v.kind == KindString {
		s.bytes += int(v.bits)
	} else if v.IsCollection() {
		*s = s.Around(v.members().size)
	}
}

// Around returns a size that no collection of size s can exceed once a value of
// size inner is put somewhere inside it.
func (s Size) Around(inner Size) Size {
	inner.depth += s.depth + 1
	return s.Beside(inner)
}

// Size returns what v holds, in constant time.
func (v Value) Size() Size {
	if v.IsCollection() {
		return v.members().size
	}
	return Size{bytes: len(v.AsString())}
}
