package emit

import (
	"wfc/internal/flow"
	"wfc/internal/value"
)

type jsonEncoder struct{}

func (jsonEncoder) call(out []byte, call *flow.Call, index int) []byte {
	separator := byte(',')
	if index == 0 {
		separator = '['
	}
	out = append(append(out, separator), "\n  {\n    \"tool\": "...)
	out = append(value.AppendJSONString(out, call.Tool), ",\n    \"params\": "...)
	out = appendIndented(out, call.Params, 2)
	for i, key := range call.Fields.Keys() {
		out = append(value.AppendJSONString(append(out, ",\n    "...), key), ": "...)
		out = appendIndented(out, call.Fields.Items()[i], 2)
	}
	return append(out, "\n  }"...)
}

func (jsonEncoder) end(out []byte, count int) []byte {
	if count == 0 {
		return append(out, "[]\n"...)
	}
	return append(out, "\n]\n"...)
}

func appendIndented(out []byte, v value.Value, depth int) []byte {
	items := v.Items()
	switch {
	case len(items) == 0:
		return value.AppendJSON(out, v)
	case isListOfNumbers(v):
		return appendNumbers(out, items, value.AppendNumber)
	}
	keys, brackets := v.Keys(), "[]"
	if keys != nil {
		brackets = "{}"
	}
	for i := range items {
		if i == 0 {
			out = append(out, brackets[0])
		} else {
			out = append(out, ',')
		}
		out = appendIndent(append(out, '\n'), depth+1)
		if keys != nil {
			out = append(value.AppendJSONString(out, keys[i]), ':', ' ')
		}
		out = appendIndented(out, items[i], depth+1)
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
