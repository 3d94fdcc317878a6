package emit

import (
	"math"

	"wfc/internal/lang/flow"
	"wfc/internal/value"
)

// jsonEncoder remembers the text of recent floats. Most of a loop's are
// the same in every call, and formatting is most of the work.
type jsonEncoder struct {
	floats [256]struct {
		value value.Value
		text  []byte
	}
}

func (e *jsonEncoder) call(out []byte, call *flow.Call, index int) []byte {
	separator := byte(',')
	if index == 0 {
		separator = '['
	}
	out = append(append(out, separator), "\n  {\n    \"tool\": "...)
	out = append(value.AppendJSONString(out, call.Tool), ",\n    \"params\": "...)
	out = e.indented(out, call.Params, 2)
	for i, key := range call.Fields.Keys() {
		out = append(value.AppendJSONString(append(out, ",\n    "...), key), ": "...)
		out = e.indented(out, call.Fields.Items()[i], 2)
	}
	return append(out, "\n  }"...)
}

func (*jsonEncoder) end(out []byte, count int) []byte {
	if count == 0 {
		return append(out, "[]\n"...)
	}
	return append(out, "\n]\n"...)
}

func (e *jsonEncoder) number(out []byte, v value.Value) []byte {
	if v.Kind() != value.KindFloat {
		return value.AppendNumber(out, v)
	}
	known := &e.floats[math.Float64bits(v.Float())*0x9e3779b97f4a7c15>>56]
	if known.value != v {
		known.value, known.text = v, value.AppendNumber(known.text[:0], v)
	}
	return append(out, known.text...)
}

func (e *jsonEncoder) indented(out []byte, v value.Value, depth int) []byte {
	items := v.Items()
	switch {
	case v.IsNumber():
		return e.number(out, v)
	case len(items) == 0:
		return value.AppendJSON(out, v)
	case isListOfNumbers(v):
		return appendNumbers(out, items, e.number)
	}
	keys, brackets := v.Keys(), "[]"
	if keys != nil {
		brackets = "{}"
	}
	before := brackets[0]
	for i := range items {
		out = appendIndent(append(out, before, '\n'), depth+1)
		if keys != nil {
			out = append(value.AppendJSONString(out, keys[i]), ':', ' ')
		}
		out, before = e.indented(out, items[i], depth+1), ','
	}
	return append(appendIndent(append(out, '\n'), depth), brackets[1])
}

func isListOfNumbers(v value.Value) bool {
	items := v.Items()
	for i := range items {
		if !items[i].IsNumber() {
			return false
		}
	}
	return v.Kind() == value.KindList
}

func appendNumbers(out []byte, numbers []value.Value, write func([]byte, value.Value) []byte) []byte {
	out = append(out, '[')
	for i := range numbers {
		if i > 0 {
			out = append(out, ',', ' ')
		}
		out = write(out, numbers[i])
	}
	return append(out, ']')
}

func appendIndent(out []byte, depth int) []byte {
	for range depth {
		out = append(out, ' ', ' ')
	}
	return out
}

type linesEncoder struct{}

func (linesEncoder) call(out []byte, call *flow.Call, _ int) []byte {
	out = value.AppendJSONString(append(out, `{"tool":`...), call.Tool)
	out = value.AppendJSON(append(out, `,"params":`...), call.Params)
	for key, field := range call.Fields.Entries() {
		out = value.AppendJSON(append(value.AppendJSONString(append(out, ','), key), ':'), field)
	}
	return append(out, "}\n"...)
}

func (linesEncoder) end(out []byte, _ int) []byte { return out }
