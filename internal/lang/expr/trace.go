package expr

import (
	"slices"
	"strings"

	"wfc/internal/value"
)

// Trace runs work and, if the machine traces, returns the variables that it read.
func (m *Machine) Trace(work func()) []Input {
	outer := m.inputs
	m.inputs = nil
	work()
	inputs := m.inputs
	m.inputs = outer
	m.history.add(inputs)
	return inputs
}

// Retrace counts inputs that an inner Trace returned as read by the outer one too.
func (m *Machine) Retrace(inputs []Input) {
	for i := range inputs {
		m.record(inputs[i])
	}
}

func (m *Machine) record(read Input) {
	if !slices.ContainsFunc(m.inputs, func(input Input) bool { return input.Name == read.Name }) {
		m.inputs = append(m.inputs, read)
	}
}

// history bounds the memory of a trace. Each value of state points to those that it was
// worked out from, so text that grows in a long loop would keep every version of itself.
// Past historyBytes, the oldest large values are replaced by how they begin.
type history struct {
	readers map[value.Identity][]*Input
	oldest  []value.Value // in the order in which they were first read
	bytes   int
}

const (
	historyBytes = 128 << 20
	// shortValue is the most bytes of a value that is always kept whole.
	shortValue = 1 << 10
)

func (h *history) add(inputs []Input) {
	for i := range inputs {
		input := &inputs[i]
		size, id := input.Value.Size().Memory(), input.Value.Identity()
		if size <= shortValue {
			continue
		}
		if h.readers == nil {
			h.readers = map[value.Identity][]*Input{}
		}
		if h.readers[id] == nil {
			h.oldest, h.bytes = append(h.oldest, input.Value), h.bytes+size
		}
		h.readers[id] = append(h.readers[id], input)
	}
	for h.bytes > historyBytes {
		v := h.oldest[0]
		beginning := value.String(strings.Clone(v.Brief()))
		for _, input := range h.readers[v.Identity()] {
			input.Variable, input.IsShortened = Variable{Value: beginning, Origin: input.Origin}, true
		}
		delete(h.readers, v.Identity())
		h.oldest[0], h.oldest, h.bytes = value.Value{}, h.oldest[1:], h.bytes-v.Size().Memory()
	}
}
