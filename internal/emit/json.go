package emit

import "wfc/internal/value"

// appendIndented writes each member on a line of its own, except in a list of numbers.
func appendIndented(out []byte, v value.Value, depth int, scalar scalarWriter) []byte {
	switch {
	case !v.IsCollection():
		return scalar(out, v)
	case v.Len() == 0:
		return value.AppendJSON(out, v)
	case isListOfNumbers(v):
		out = scalar(append(out, '['), v.Items()[0])
		for _, item := range v.Items()[1:] {
			out = scalar(append(out, ',', ' '), item)
		}
		return append(out, ']')
	}
	keys, brackets := v.Keys(), "[]"
	if keys != nil {
		brackets = "{}"
	}
	before := brackets[0]
	for i, item := range v.Items() {
		out = appendIndent(append(out, before, '\n'), depth+1)
		if keys != nil {
			out = append(value.AppendJSONString(out, keys[i]), ':', ' ')
		}
		out, before = appendIndented(out, item, depth+1, scalar), ','
	}
	return append(appendIndent(append(out, '\n'), depth), brackets[1])
}

func appendJSONLine(out []byte, call value.Value, _ int, scalar scalarWriter) []byte {
	return append(value.AppendJSONWith(out, call, scalar), '\n')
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

func appendIndent(out []byte, depth int) []byte {
	for range depth {
		out = append(out, ' ', ' ')
	}
	return out
}
