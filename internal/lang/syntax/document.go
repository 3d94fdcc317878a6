// Package syntax reads YAML and JSON into a tree in which every node, and every
// character of a string, knows its place in the file. It is the only user of yaml.v3.
package syntax

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"wfc/internal/diag"
	"wfc/internal/limit"
	"wfc/internal/slab"
)

// Document is one file as it was written. Nothing changes it after Read.
type Document struct {
	Source *diag.Source
	// Root is nil if nothing could be read. An empty file has a null one.
	Root *Node
	// Partial is set if the file has a syntax error. Root then holds what could be
	// read around that error, which is enough to offer names but not to expand.
	Partial bool
	Aliases []Alias
}

// Alias is one *name, and the node that it repeats.
type Alias struct {
	At     diag.Range
	Target *Node
}

// reader is what reading YAML and reading JSON share.
type reader struct {
	source  *diag.Source
	report  func(*diag.Diagnostic)
	aliases []Alias
	nodes   slab.Slab[Node]
	lists   slab.Slab[*Node]
}

// Read reads the bytes of a file, as JSON if its name ends in .json. JSON Lines become a list. It passes each error to report.
func Read(name string, data []byte, report func(*diag.Diagnostic)) *Document {
	source, decoded, diagnostic := decode(name, data)
	document := &Document{Source: source}
	if diagnostic != nil {
		report(diagnostic)
		return document
	}
	r := &reader{source: source, report: report}
	switch {
	case isJSONLines(source):
		document.Root, diagnostic = r.readJSONLines()
	// JSON is YAML too, except for the escapes that yaml.v3 refuses, and a pipe may bring it without a name.
	case strings.EqualFold(filepath.Ext(name), ".json") || json.Valid(decoded):
		document.Root, diagnostic = r.readJSON()
	default:
		document.Root, diagnostic = r.readYAML(source.Text)
	}
	if diagnostic != nil {
		report(diagnostic)
		r = &reader{source: source, report: func(*diag.Diagnostic) {}}
		document.Root, document.Partial = r.readAround(diagnostic), true
	}
	document.Aliases = r.aliases
	return document
}

// decode reads UTF-8, or UTF-16 after a byte order mark. It returns the text as bytes too.
func decode(name string, data []byte) (*diag.Source, []byte, *diag.Diagnostic) {
	if len(data) > limit.FileSize.Max() {
		source := diag.NewSource(name, "")
		return source, nil, diag.Errorf(diag.Limit, source.Range(0, 0), "this file is larger than %s", limit.FileSize)
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	decoded = bytes.TrimLeft(decoded, "\ufeff") // saving twice can leave two marks
	source := diag.NewSource(name, string(decoded))
	if err == nil && utf8.Valid(decoded) && !strings.Contains(source.Text, "\x00") {
		return source, decoded, nil
	}
	at := max(strings.IndexAny(source.Text, "\x00\ufffd"), 0)
	return source, nil, diag.Errorf(diag.Syntax, source.Range(at, min(at+1, len(source.Text))), "this file is not UTF-8 text").
		Notef("save it as UTF-8, or as UTF-16 with a byte order mark")
}

func (r *reader) errorf(rule diag.Rule, at diag.Range, format string, args ...any) *diag.Diagnostic {
	diagnostic := diag.Errorf(rule, at, format, args...)
	r.report(diagnostic)
	return diagnostic
}

// dropRepeatedKeys reports each key that a mapping has twice.
func (r *reader) dropRepeatedKeys(n *Node) {
	const scanned = 16 // up to here, a search is faster than a map
	var index map[string]*Node
	if len(n.Keys) > scanned {
		index = make(map[string]*Node, len(n.Keys))
	}
	keys, items := n.Keys, n.Items
	n.Keys, n.Items = keys[:0], items[:0]
	for i, key := range keys {
		earlier := index[key.Text]
		if index == nil {
			earlier, _ = n.Entry(key.Text)
		}
		if earlier != nil {
			r.errorf(diag.DuplicateKey, key.At, "the key %q is written twice", key.Text).
				Notef("the first is on line %d", earlier.At.From().Line)
			n.Broken = true
			continue
		}
		if index != nil {
			index[key.Text] = key
		}
		n.Keys, n.Items = append(n.Keys, key), append(n.Items, items[i])
	}
}
