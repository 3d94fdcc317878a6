package diff

import (
	"slices"
	"strconv"
	"strings"

	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// Field is one value that differs between two paired calls.
type Field struct {
	Path           *Path
	Old, New       value.Value
	HasOld, HasNew bool
}

// Path leads to a part of a call. It is linked from its end, so that siblings share their start.
type Path struct {
	Parent *Path
	Key    string
	Index  int // the position in a list; -1 where Key applies
}

// String returns the path as an expression would spell it: params.location[2].
func (p *Path) String() string { return string(p.appendTo(nil)) }

func (p *Path) appendTo(out []byte) []byte {
	if p.Parent != nil {
		out = p.Parent.appendTo(out)
	}
	switch {
	case p.Index >= 0:
		return append(strconv.AppendInt(append(out, '['), int64(p.Index), 10), ']')
	case p.Key == "" || expr.LeadingName(p.Key) != p.Key:
		return append(value.AppendJSONString(append(out, '['), p.Key), ']')
	case p.Parent != nil:
		out = append(out, '.')
	}
	return append(out, p.Key...)
}

// writtenIn returns the place in a step that gives the value at p.
func (p *Path) writtenIn(step *workflow.Step) diag.Range {
	if n := p.node(step); n != nil {
		return n.At
	}
	return step.At
}

func (p *Path) node(step *workflow.Step) *workflow.Node {
	outer := step.Fields
	switch {
	case p.Parent != nil:
		outer = p.Parent.node(step)
	case p.Key == "tool":
		return step.Tool
	case p.Key == "params":
		return step.Params
	}
	if outer == nil {
		return nil
	}
	if p.Index >= 0 {
		return outer.Item(p.Index)
	}
	inner, _ := outer.Entry(p.Key)
	return inner
}

// counts reports whether a key beside tool and params is compared.
func (o Options) counts(key string) bool {
	known := workflow.StepKeys.Find(key)
	return o.AllFields || known != nil && known.SteersRun || key == writtenKey
}

// fields returns nil for calls that are equal.
func (o Options) fields(a, b *Call) []Field {
	var fields []Field
	if a.Tool != b.Tool {
		fields = append(fields, Field{&Path{Key: "tool", Index: -1}, value.String(a.Tool), value.String(b.Tool), true, true})
	}
	fields = o.compare(fields, Path{Key: "params", Index: -1}, a.Params, b.Params)
	for keys, old := range blender.ExactNumbers(a.Tool, a.Params) {
		path, now := &Path{Key: "params", Index: -1}, b.Params
		for _, key := range keys {
			path, now = &Path{path, key, -1}, now.Field(key)
		}
		if value.Near(old, now, o.Tolerance) && !haveSameKinds(old, now) { // 3 and 3.0
			fields = append(fields, Field{path, old, now, true, true})
		}
	}
	return o.compareMaps(fields, nil, a.Fields, b.Fields)
}

func haveSameKinds(a, b value.Value) bool {
	return a.Kind() == b.Kind() && (a.Kind() != value.KindList || slices.EqualFunc(a.Items(), b.Items(), haveSameKinds))
}

func (o Options) compare(fields []Field, at Path, a, b value.Value) []Field {
	if value.Near(a, b, o.Tolerance) {
		return fields
	}
	path := &Path{at.Parent, at.Key, at.Index} // allocated only now that something differs
	switch {
	case a.Kind() == value.KindMap && b.Kind() == value.KindMap:
		return o.compareMaps(fields, path, a, b)
	case a.Kind() == value.KindList && b.Kind() == value.KindList && a.Len() == b.Len():
		for i, item := range a.Items() {
			fields = o.compare(fields, Path{Parent: path, Index: i}, item, b.Items()[i])
		}
		return fields
	}
	return append(fields, Field{path, a, b, true, true})
}

// compareMaps compares a call's own keys if parent is nil.
func (o Options) compareMaps(fields []Field, parent *Path, a, b value.Value) []Field {
	for i, key := range a.Keys() {
		switch other, kept := b.Get(key); {
		case parent == nil && !o.counts(key):
		case kept:
			fields = o.compare(fields, Path{parent, key, -1}, a.Items()[i], other)
		default:
			fields = append(fields, Field{Path: &Path{parent, key, -1}, Old: a.Items()[i], HasOld: true})
		}
	}
	for i, key := range b.Keys() {
		if a.KeyIndex(key) < 0 && (parent != nil || o.counts(key)) {
			fields = append(fields, Field{Path: &Path{parent, key, -1}, New: b.Items()[i], HasNew: true})
		}
	}
	return fields
}

// Differences has a line for each way in which two calls differ. They need have only a tool and arguments.
func Differences(before, after Call) (lines []string) {
	for _, field := range (Options{}).fields(&before, &after) {
		lines = append(lines, strings.TrimPrefix(field.Path.String(), "params.")+": "+field.transition())
	}
	return lines
}
