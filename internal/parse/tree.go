package parse

import (
	"encoding/json"
	"math"
	"path/filepath"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// Limits on one file, once its aliases are resolved.
const (
	maxNodes = 1_000_000
	maxDepth = 200
)

type kind uint8

const (
	scalar kind = iota
	sequence
	mapping
)

// node is a piece of a YAML or JSON document, with merges and aliases resolved.
// An alias is the same node again.
type node struct {
	kind kind
	at   diag.Range

	text     string      // a scalar's content
	value    value.Value // what a scalar means as data
	tooLarge bool        // a number that value cannot hold
	quoting  quoting
	inFlow   bool // directly inside [ ] or { }

	keys, items []*node // a mapping has a key for each item
	broken      bool    // it, or a node in it, has had a message

	count, depth int // of nodes, in depth
}

func (n *node) isNull() bool { return n == nil || n.kind == scalar && n.value.IsNull() }

func (n *node) isString() bool { return n.kind == scalar && n.value.Kind() == value.KindString }

// get returns a mapping's entry, or nil if that is absent or null.
func (n *node) get(key string) *node {
	if _, item := n.entry(key); !item.isNull() {
		return item
	}
	return nil
}

func (n *node) entry(name string) (key, item *node) {
	for i, key := range n.keys {
		if key.text == name {
			return key, n.items[i]
		}
	}
	return nil, nil
}

func (n *node) keySet() *value.Keys {
	names := make([]string, len(n.keys))
	for i, key := range n.keys {
		names[i] = key.text
	}
	return value.NewKeys(names...)
}

func (n *node) describe() string {
	switch {
	case n.kind == sequence:
		return "a list"
	case n.kind == mapping:
		return "a mapping"
	case n.isNull():
		return "nothing"
	}
	return n.value.Brief()
}

// measure completes a collection, and returns the error if it is past a limit.
func (n *node) measure() *diag.Diagnostic {
	n.count = len(n.keys)
	for _, item := range n.items {
		n.count += 1 + item.count
		n.depth = max(n.depth, item.depth)
		n.broken = n.broken || item.broken
	}
	n.depth++
	switch {
	case n.count > maxNodes:
		return tooManyNodes(n.at)
	case n.depth > maxDepth:
		return tooDeep(n.at)
	}
	return nil
}

func tooManyNodes(at diag.Range) *diag.Diagnostic {
	return diag.Errorf(diag.Limit, at, "the file holds more than 1,000,000 nodes, once aliases are resolved")
}

func tooDeep(at diag.Range) *diag.Diagnostic {
	return diag.Errorf(diag.Limit, at, "this is nested more than 200 deep")
}

// document is one file being read.
type document struct {
	source      *diag.Source
	diagnostics *diag.List
	callers     []diag.Range
	errors      int
	extensions  []workflow.Extension
}

func (d *document) report(m *diag.Diagnostic) *diag.Diagnostic {
	m.Callers = d.callers
	d.diagnostics.Add(m)
	if m.Severity == diag.Error {
		d.errors++
	}
	return m
}

func (d *document) errorf(rule diag.Rule, at diag.Range, format string, args ...any) *diag.Diagnostic {
	return d.report(diag.Errorf(rule, at, format, args...))
}

// extension notes something that the router lacks, or reads differently.
func (d *document) extension(at diag.Range, what string) {
	d.extensions = append(d.extensions, workflow.Extension{At: at, What: what})
}

// read returns the file's tree, or nil after a fault that leaves none.
func (d *document) read(file File) *node {
	var root *node
	var diagnostic *diag.Diagnostic
	if d.source, diagnostic = file.decode(); diagnostic == nil {
		// JSON is YAML too, but for the escapes that yaml.v3 refuses; so a pipe may bring it.
		if strings.EqualFold(filepath.Ext(file.Name), ".json") || json.Valid([]byte(d.source.Text)) {
			root, diagnostic = d.readJSON()
		} else {
			root, diagnostic = d.readYAML()
		}
	}
	if diagnostic != nil {
		d.report(diagnostic)
		return nil
	}
	return root
}

// dropRepeatedKeys reports each key that a mapping has twice.
func (d *document) dropRepeatedKeys(n *node) {
	first, kept := make(map[string]*node, len(n.keys)), 0
	for i, key := range n.keys {
		if earlier := first[key.text]; earlier != nil {
			d.errorf(diag.DuplicateKey, key.at, "the key %q is written twice", key.text).
				Notef("the first is on line %d", earlier.at.From().Line)
			n.broken = true
			continue
		}
		first[key.text], n.keys[kept], n.items[kept] = key, key, n.items[i]
		kept++
	}
	n.keys, n.items = n.keys[:kept], n.items[:kept]
}

// data returns a node as a plain value.
func (d *document) data(n *node) value.Value {
	if n.kind == scalar {
		d.checkScalar(n)
		return n.value
	}
	items := make([]value.Value, len(n.items))
	for i, item := range n.items {
		items[i] = d.data(item)
	}
	if n.kind == mapping {
		return d.checkSize(value.Map(n.keySet(), items), n.at)
	}
	return d.checkSize(value.List(items...), n.at)
}

// checkSize refuses a value that aliases have blown up, and gives null for it.
func (d *document) checkSize(v value.Value, at diag.Range) value.Value {
	if err := v.Size().Check(); err != nil {
		d.errorf(diag.Limit, at, "%v", err)
		return value.Value{}
	}
	return v
}

func (d *document) checkScalar(n *node) {
	switch x := n.value.Float(); {
	case n.tooLarge:
		d.errorf(diag.BadValue, n.at, "this number does not fit in 64 bits").Notef("put it in quotes if it is text")
	case math.IsInf(x, 0) || math.IsNaN(x):
		d.errorf(diag.BadValue, n.at, "%s is not a finite number, which JSON cannot hold", n.text)
	case n.quoting == plain && differsInPyYAML(n):
		d.extension(n.at, "the unquoted "+n.text+", which the router reads as another type")
	}
}

// setting reads one entry of a mapping of names to values.
func (d *document) setting(key, item *node) workflow.Setting {
	return workflow.Setting{Name: key.text, NameAt: key.at, At: item.at, Value: d.data(item), Typed: item.text}
}

// expect reports a node that is not of the kind that its place needs.
func (d *document) expect(n *node, wanted kind, what string) bool {
	if n.kind == wanted {
		return true
	}
	if !n.broken {
		shape := [...]string{"a single value", "a list", "a mapping"}[wanted]
		d.errorf(diag.BadStructure, n.at, "%s must be %s, not %s", what, shape, n.describe())
	}
	return false
}
