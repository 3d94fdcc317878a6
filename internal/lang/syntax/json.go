package syntax

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/limit"
	"wfc/internal/value"
)

// jsonReader builds a tree from encoding/json's tokens and their offsets.
// yaml.v3 cannot do the job: it refuses \/ and surrogate pairs.
type jsonReader struct {
	*reader
	decoder      *json.Decoder
	count, depth int
}

func (r *reader) readJSON() (*Node, *diag.Diagnostic) {
	text := r.source.Text
	if strings.TrimSpace(text) == "" {
		return &Node{At: r.source.Range(0, 0)}, nil
	}
	if err := json.Unmarshal([]byte(text), new(json.RawMessage)); err != nil {
		return nil, jsonError(r.source, 0, err)
	}
	return r.jsonTokens().node()
}

// jsonTokens starts to read a source that is known to be valid.
func (r *reader) jsonTokens() *jsonReader {
	decoder := json.NewDecoder(strings.NewReader(r.source.Text))
	decoder.UseNumber()
	return &jsonReader{reader: r, decoder: decoder}
}

// HasJSONLinesName reports whether a file's ending is one of those for JSON Lines.
func HasJSONLinesName(source *diag.Source) bool {
	ending := strings.ToLower(filepath.Ext(source.Name))
	return ending == ".jsonl" || ending == ".ndjson"
}

// isJSONLines reports whether a file should be read as JSON Lines. That is the case if its first line is a complete JSON object and the
// next line starts another. It is also the case for a non-empty .jsonl or .ndjson file that is neither valid JSON nor a YAML mapping, so
// that its syntax errors are reported as JSON errors.
func isJSONLines(source *diag.Source) bool {
	text := strings.TrimSpace(source.Text)
	if end := strings.IndexAny(text, "\r\n"); end > 0 && text[0] == '{' && strings.HasPrefix(strings.TrimSpace(text[end:]), "{") &&
		json.Valid([]byte(text[:end])) {
		return true
	}
	if text == "" || !HasJSONLinesName(source) || json.Valid([]byte(text)) {
		return false
	}
	root, _ := (&reader{source: source, report: func(*diag.Diagnostic) {}}).readYAML(source.Text)
	return root == nil || root.Kind != Mapping
}

func (r *reader) readJSONLines() (*Node, *diag.Diagnostic) {
	text, offset := r.source.Text, 0
	for line := range strings.Lines(strings.ReplaceAll(text, "\r", "\n")) {
		if content := strings.TrimRight(line, " \t\r\n"); content != "" {
			if err := json.Unmarshal([]byte(content), new(json.RawMessage)); err != nil {
				return nil, jsonError(r.source, offset, err)
			}
		}
		offset += len(line)
	}
	j := r.jsonTokens()
	list := &Node{Kind: Sequence, At: r.source.Range(0, len(text)), Style: JSONLiteral}
	for j.decoder.More() {
		item, diagnostic := j.node()
		if diagnostic != nil {
			return nil, diagnostic
		}
		list.Items = append(list.Items, item)
	}
	return list, list.finishCollection()
}

// jsonError places an error from decoding the text that begins at an offset.
func jsonError(source *diag.Source, offset int, err error) *diag.Diagnostic {
	start := offset
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		start = min(offset+max(int(syntax.Offset)-1, 0), len(source.Text))
	}
	at := source.Range(start, source.Advance(start, 1))
	if strings.Contains(err.Error(), "exceeded max depth") {
		return tooDeep(at)
	}
	diagnostic := diag.Errorf(diag.Syntax, at, "not valid JSON: %v", err)
	switch before := strings.TrimSpace(source.Text[:start]); {
	case at.Text() == "`":
		diagnostic.Notef(fenceAdvice)
	case at.Text() == "N" || at.Text() == "I":
		diagnostic.Notef("JSON has no NaN, Infinity or None; a missing value is null")
	case at.Text() == "/" || at.Text() == "#":
		diagnostic.Notef("JSON has no comments; a .yaml file may")
	case strings.HasSuffix(before, ",") && strings.ContainsAny(at.Text(), "]}"):
		diagnostic.Notef("JSON allows no comma before a closing bracket")
	case strings.ContainsAny(at.Text(), "'“”"):
		diagnostic.Notef(`JSON needs straight double quotes: "`)
	}
	return diagnostic
}

func (r *jsonReader) node() (*Node, *diag.Diagnostic) {
	rest := r.source.Text[r.decoder.InputOffset():]
	start := len(r.source.Text) - len(strings.TrimLeft(rest, " \t\r\n,:"))
	token, err := r.decoder.Token()
	if err != nil {
		return nil, jsonError(r.source, 0, err)
	}
	n := r.nodes.New()
	n.At, n.Style = r.source.Range(start, int(r.decoder.InputOffset())), JSONLiteral
	r.count++
	if r.count > limit.FileNodes.Max() {
		return nil, tooManyNodes(n.At)
	}
	n.Text = n.At.Text()
	switch token := token.(type) {
	case json.Delim:
		return n, r.collection(n, token)
	case string:
		n.Text, n.Value, n.Style = token, value.String(token), DoubleQuoted
	case bool:
		n.Value = value.Bool(token)
	case json.Number:
		if n.Value, err = value.ParseNumber(n.Text); err != nil {
			n.Value, n.TooLarge = value.String(n.Text), true
		}
	}
	return n, nil
}

func (r *jsonReader) collection(n *Node, opening json.Delim) *diag.Diagnostic {
	r.depth++
	if r.depth > limit.Nesting.Max() {
		return tooDeep(n.At)
	}
	n.Kind, n.Text = Sequence, ""
	if opening == '{' {
		n.Kind = Mapping
	}
	for r.decoder.More() {
		child, diagnostic := r.node()
		switch {
		case diagnostic != nil:
			return diagnostic
		case n.Kind == Mapping && len(n.Keys) == len(n.Items):
			n.Keys = append(n.Keys, child)
		default:
			n.Items = append(n.Items, child)
		}
	}
	if _, err := r.decoder.Token(); err != nil {
		return jsonError(r.source, 0, err)
	}
	r.depth--
	n.At.End = int(r.decoder.InputOffset())
	if n.Kind == Mapping {
		r.dropRepeatedKeys(n)
	}
	return n.finishCollection()
}
