package parse

import (
	"encoding/json"
	"errors"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/value"
)

// jsonReader builds a tree from encoding/json's tokens and their offsets.
// yaml.v3 cannot do the job: it refuses \/ and surrogate pairs.
type jsonReader struct {
	*document
	decoder      *json.Decoder
	nodes, depth int
}

func (d *document) readJSON() (*node, *diag.Diagnostic) {
	text := d.source.Text
	if strings.TrimSpace(text) == "" {
		return &node{at: d.source.Range(0, 0)}, nil
	}
	if err := json.Unmarshal([]byte(text), new(json.RawMessage)); err != nil {
		return nil, jsonError(d.source, err)
	}
	r := &jsonReader{document: d, decoder: json.NewDecoder(strings.NewReader(text))}
	r.decoder.UseNumber()
	return r.node()
}

func jsonError(source *diag.Source, err error) *diag.Diagnostic {
	start := 0
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		start = min(max(int(syntax.Offset)-1, 0), len(source.Text))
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

func (r *jsonReader) node() (*node, *diag.Diagnostic) {
	rest := r.source.Text[r.decoder.InputOffset():]
	start := len(r.source.Text) - len(strings.TrimLeft(rest, " \t\r\n,:"))
	token, err := r.decoder.Token()
	if err != nil {
		return nil, jsonError(r.source, err)
	}
	n := &node{at: r.source.Range(start, int(r.decoder.InputOffset())), quoting: jsonLiteral}
	r.nodes++
	if r.nodes > maxNodes {
		return nil, tooManyNodes(n.at)
	}
	n.text = n.at.Text()
	switch token := token.(type) {
	case json.Delim:
		return n, r.collection(n, token)
	case string:
		n.text, n.value, n.quoting = token, value.String(token), doubleQuoted
	case bool:
		n.value = value.Bool(token)
	case json.Number:
		if n.value, err = value.ParseNumber(n.text); err != nil {
			n.value, n.tooLarge = value.String(n.text), true
		}
	}
	return n, nil
}

func (r *jsonReader) collection(n *node, opening json.Delim) *diag.Diagnostic {
	r.depth++
	if r.depth > maxDepth {
		return tooDeep(n.at)
	}
	n.kind, n.text = sequence, ""
	if opening == '{' {
		n.kind = mapping
	}
	for r.decoder.More() {
		child, diagnostic := r.node()
		switch {
		case diagnostic != nil:
			return diagnostic
		case n.kind == mapping && len(n.keys) == len(n.items):
			n.keys = append(n.keys, child)
		default:
			n.items = append(n.items, child)
		}
	}
	if _, err := r.decoder.Token(); err != nil {
		return jsonError(r.source, err)
	}
	r.depth--
	n.at.End = int(r.decoder.InputOffset())
	if n.kind == mapping {
		r.dropRepeatedKeys(n)
	}
	return n.measure()
}
