package emit

import (
	"bytes"
	"slices"
	"strings"

	"wfc/internal/value"
)

// YAMLWriter writes nodes. Its functions write a key and a scalar, and so decide where quotes go.
type YAMLWriter struct{ Key, Scalar scalarWriter }

// PlainYAML returns the writer whose output PyYAML reads as wfc does.
func PlainYAML() YAMLWriter { return YAMLWriter{AppendYAMLScalar, AppendYAMLScalar} }

// appendYAMLCall writes a call as an item of a list.
func appendYAMLCall(out []byte, call value.Value, depth int, scalar scalarWriter) []byte {
	return YAMLWriter{AppendYAMLScalar, scalar}.AppendBlock(out, new(Node).Add("", NodeOf(call, Block)), depth)
}

// AppendBlock writes the items of a list or mapping, each on lines of its own.
func (w YAMLWriter) AppendBlock(out []byte, n *Node, depth int) []byte {
	for _, item := range n.Items {
		out = appendComments(out, item.Above, depth)
		item.Start = len(out)
		out = appendIndent(out, depth)
		if n.Kind == Mapping {
			out = w.appendKey(out, item.Key, depth)
		} else {
			out = append(out, '-')
		}
		out = w.appendItem(out, item, n.Kind != Mapping, depth)
	}
	return out
}

func (w YAMLWriter) appendKey(out []byte, key string, depth int) []byte {
	const longestSimpleKey = 1000 // YAML looks 1024 characters ahead for the colon
	start := len(out)
	out = w.Key(out, value.String(key))
	if len(out)-start > longestSimpleKey {
		out = appendIndent(append(slices.Insert(out, start, '?', ' '), '\n'), depth)
	}
	return append(out, ':')
}

// appendItem writes what follows a key or a dash.
func (w YAMLWriter) appendItem(out []byte, item *Node, isAfterDash bool, depth int) []byte {
	const width = 120
	if len(item.Items) == 0 || item.Style != Block {
		line := w.AppendFlow(append(out, ' '), item)
		if len(item.Items) == 0 || item.Style == Flow || len(line)-item.Start <= width {
			return endLine(line, item)
		}
	}
	if !isAfterDash || item.Beside != "" || item.Items[0].Above != nil {
		return w.AppendBlock(endLine(out, item), item, depth+1)
	}
	dash := len(out) - 1 // the first item shares the dash's line
	out = w.AppendBlock(out[:item.Start], item, depth+1)
	out[dash] = '-'
	return out
}

func endLine(out []byte, n *Node) []byte {
	if n.Beside != "" {
		out = append(append(out, ' ', ' '), n.Beside...)
	}
	return append(out, '\n')
}

// appendComments never writes two empty lines in a row, or an empty line that would open a list or mapping.
func appendComments(out []byte, lines []string, depth int) []byte {
	for _, line := range lines {
		if line != "" {
			out = append(append(appendIndent(out, depth), line...), '\n')
		} else if !bytes.HasSuffix(out, []byte("\n\n")) && !bytes.HasSuffix(out, []byte(":\n")) {
			out = append(out, '\n')
		}
	}
	return out
}

// AppendFlow writes a node on one line, as in {size: [1, 2]}.
func (w YAMLWriter) AppendFlow(out []byte, n *Node) []byte {
	switch {
	case n.Typed != "":
		return append(out, n.Typed...)
	case n.Kind == Scalar:
		return w.Scalar(out, n.Value)
	}
	brackets := [...]string{List: "[]", Mapping: "{}"}[n.Kind]
	out = append(out, brackets[0])
	for i, item := range n.Items {
		if i > 0 {
			out = append(out, ',', ' ')
		}
		if n.Kind == Mapping {
			out = append(w.Key(out, value.String(item.Key)), ':', ' ')
		}
		out = w.AppendFlow(out, item)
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
