package emit

import (
	"bytes"
	"slices"
	"strings"

	"wfc/internal/value"
)

// yamlWriter writes lists and maps in block style, with its own way of writing scalars.
type yamlWriter struct{ scalar scalarWriter }

func appendYAMLCall(out []byte, call value.Value, scalar scalarWriter) []byte {
	return yamlWriter{scalar}.item(out, call, 0)
}

func fitsOnOneLine(v value.Value) bool { return v.Len() == 0 || isListOfNumbers(v) }

func (w yamlWriter) block(out []byte, v value.Value, depth int) []byte {
	for i, item := range v.Items() {
		if v.Kind() == value.KindMap {
			out = w.entry(out, v.Keys()[i], item, depth)
		} else {
			out = w.item(out, item, depth)
		}
	}
	return out
}

func (w yamlWriter) item(out []byte, item value.Value, depth int) []byte {
	if fitsOnOneLine(item) {
		return w.oneLine(append(appendIndent(out, depth), "- "...), item)
	}
	dash := len(out) + 2*depth
	out = w.block(out, item, depth+1)
	out[dash] = '-'
	return out
}

func (w yamlWriter) entry(out []byte, key string, item value.Value, depth int) []byte {
	const longestSimpleKey = 1000 // YAML looks 1024 characters ahead for the colon
	out = appendIndent(out, depth)
	start := len(out)
	out = appendString(out, key)
	if len(out)-start > longestSimpleKey {
		out = appendIndent(append(slices.Insert(out, start, '?', ' '), '\n'), depth)
	}
	if fitsOnOneLine(item) {
		return w.oneLine(append(out, ':', ' '), item)
	}
	return w.block(append(out, ':', '\n'), item, depth+1)
}

func (w yamlWriter) oneLine(out []byte, v value.Value) []byte {
	return append(AppendYAMLFlow(out, v, w.scalar), '\n')
}

// AppendYAMLFlow writes a value on one line, as in {size: [1, 2]}. The given function writes each key and each scalar.
func AppendYAMLFlow(out []byte, v value.Value, scalar func([]byte, value.Value) []byte) []byte {
	if !v.IsCollection() {
		return scalar(out, v)
	}
	brackets, keys := "[]", v.Keys()
	if v.Kind() == value.KindMap {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for i, item := range v.Items() {
		if i > 0 {
			out = append(out, ',', ' ')
		}
		if i < len(keys) {
			out = append(scalar(out, value.String(keys[i])), ':', ' ')
		}
		out = AppendYAMLFlow(out, item, scalar)
	}
	return append(out, brackets[1])
}

// AppendYAMLScalar writes a value that is no list or map, so that PyYAML reads it as wfc does.
func AppendYAMLScalar(out []byte, v value.Value) []byte {
	switch {
	case v.Kind() == value.KindString:
		return appendString(out, v.AsString())
	case v.IsNumber():
		return appendNumber(out, v)
	}
	return value.AppendJSON(out, v)
}

// appendNumber writes 1.0e-05, since PyYAML reads 1e-05 as text.
func appendNumber(out []byte, v value.Value) []byte {
	start := len(out)
	out = value.AppendNumber(out, v)
	if e := bytes.IndexByte(out[start:], 'e'); e >= 0 && bytes.IndexByte(out[start:], '.') < 0 {
		out = slices.Insert(out, start+e, '.', '0')
	}
	return out
}

// appendString leaves the quotes off only those words that every YAML reader takes for text.
func appendString(out []byte, text string) []byte {
	for i := range len(text) {
		c := text[i]
		isLetter := c == '_' || c|0x20 >= 'a' && c|0x20 <= 'z'
		isInner := c >= '0' && c <= '9' || c == '-' || c == '.' || c == '/' || c == ' ' && i < len(text)-1
		if !isLetter && (i == 0 || !isInner) {
			return value.AppendJSONString(out, text)
		}
	}
	if len(text) <= len("false") {
		switch strings.ToLower(text) {
		case "", "y", "n", "yes", "no", "on", "off", "true", "false", "null":
			return value.AppendJSONString(out, text)
		}
	}
	return append(out, text...)
}
