package flow

import (
	"wfc/internal/diag"
	"wfc/internal/limit"
	"wfc/internal/value"
)

// A value of up to smallValue bytes is not counted. It costs little more than
// the node that gives it, and limit.FileNodes bounds those.
const smallValue = 256

// IsSmall reports whether a value can be held without being counted.
func IsSmall(v value.Value) bool { return v.Size().Memory() <= smallValue }

// LiveValues adds up the memory of the large values that an expansion holds.
// A value that is held several times counts once. The zero LiveValues is empty.
type LiveValues struct {
	holders map[value.Identity]int
	bytes   int
	stack   []value.Value // those that are held until their step or loop ends
}

// Add counts a value until it is removed.
func (l *LiveValues) Add(v value.Value) {
	size := v.Size().Memory()
	if size <= smallValue {
		return
	}
	if l.holders == nil {
		l.holders = map[value.Identity]int{}
	}
	l.holders[v.Identity()]++
	if l.holders[v.Identity()] == 1 {
		l.bytes += size
	}
}

// Remove undoes one Add.
func (l *LiveValues) Remove(v value.Value) {
	switch id := v.Identity(); l.holders[id] {
	case 0:
	case 1:
		delete(l.holders, id)
		l.bytes -= v.Size().Memory()
	default:
		l.holders[id]--
	}
}

func (l *LiveValues) check(at diag.Range) *diag.Diagnostic {
	if l.bytes <= limit.LiveValues.Max() {
		return nil
	}
	return diag.Errorf(diag.Limit, at, "the values that are held at one time grow past %s", limit.LiveValues)
}

// KeepCall adds a call's values to the memory total. Commands that hold all calls in memory use it for each call. If the total exceeds
// limit.LiveValues, it reports an error and returns false.
func (l *LiveValues) KeepCall(call *Call, diagnostics *diag.List) bool {
	for _, v := range call.Values {
		l.Add(v)
	}
	diagnostic := l.check(call.Step.At)
	if diagnostic != nil {
		call.Stack.Report(diagnostics, diagnostic.Notef("this command holds the values of all the calls"))
	}
	return diagnostic == nil
}

// Mark returns the point that Release goes back to.
func (l *LiveValues) Mark() int { return len(l.stack) }

// Release removes the values that State.Hold has added since the mark.
func (l *LiveValues) Release(mark int) {
	for len(l.stack) > mark {
		last := len(l.stack) - 1
		l.Remove(l.stack[last])
		l.stack[last], l.stack = value.Value{}, l.stack[:last]
	}
}

// Hold counts a value that was worked out at a place, until its step or loop ends.
// Past the limit it reports an error, which halts the expansion.
func (s *State) Hold(v value.Value, at *diag.Range) {
	if !IsSmall(v) {
		s.holdLarge(v, *at)
	}
}

func (s *State) holdLarge(v value.Value, at diag.Range) {
	s.Live.Add(v)
	s.Live.stack = append(s.Live.stack, v)
	if diagnostic := s.Live.check(at); diagnostic != nil && !s.halted {
		s.Report(diagnostic)
	}
}
