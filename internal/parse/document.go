package parse

import (
	"math"

	"wfc/internal/diag"
	"wfc/internal/files"
	"wfc/internal/lang/syntax"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// document is one file being read, of any kind.
type document struct {
	diagnostics *diag.List
	callers     []diag.Range
	errors      int
	extensions  []workflow.Extension
}

func (d *document) read(file files.File) *syntax.Document {
	tree := syntax.Read(file.Name, file.Data, func(diagnostic *diag.Diagnostic) { d.report(diagnostic) })
	if tree.Root != nil && !tree.Partial {
		tree.Source.SetIgnores(ignores(tree))
	}
	return tree
}

// readWhole returns the file's tree, or nil after an error that leaves none.
func (d *document) readWhole(file files.File) *syntax.Node {
	if tree := d.read(file); !tree.Partial {
		return tree.Root
	}
	return nil
}

func (d *document) report(diagnostic *diag.Diagnostic) *diag.Diagnostic {
	diagnostic.Callers = d.callers
	d.diagnostics.Add(diagnostic)
	if diagnostic.Severity == diag.Error {
		d.errors++
	}
	return diagnostic
}

func (d *document) errorf(rule diag.Rule, at diag.Range, format string, args ...any) *diag.Diagnostic {
	return d.report(diag.Errorf(rule, at, format, args...))
}

// extension notes something that the router lacks, or reads differently.
func (d *document) extension(at diag.Range, what string) {
	d.extensions = append(d.extensions, workflow.Extension{At: at, What: what})
}

// data returns a node as a plain value.
func (d *document) data(n *syntax.Node) value.Value {
	if n.Kind == syntax.Scalar {
		d.checkScalar(n)
		return n.Value
	}
	items := make([]value.Value, len(n.Items))
	for i, item := range n.Items {
		items[i] = d.data(item)
	}
	if n.Kind == syntax.Mapping {
		return d.checkSize(value.Map(n.KeySet(), items), n.At)
	}
	return d.checkSize(value.List(items...), n.At)
}

// checkSize refuses a value that aliases have blown up, and gives null for it.
func (d *document) checkSize(v value.Value, at diag.Range) value.Value {
	if err := v.Size().Check(); err != nil {
		d.errorf(diag.Limit, at, "%v", err)
		return value.Value{}
	}
	return v
}

func (d *document) checkScalar(n *syntax.Node) {
	switch x := n.Value.Float(); {
	case n.TooLarge:
		d.errorf(diag.BadValue, n.At, "this number does not fit in 64 bits").Notef("put it in quotes if it is text")
	case math.IsInf(x, 0) || math.IsNaN(x):
		d.errorf(diag.BadValue, n.At, "%s is not a finite number, which JSON cannot hold", n.Text)
	case n.DiffersInPyYAML():
		d.extension(n.At, "the unquoted "+n.Text+", which the router reads as another type")
	}
}

// setting reads one entry of a mapping of names to values.
func (d *document) setting(key, item *syntax.Node) workflow.Setting {
	return workflow.Setting{Name: key.Text, NameAt: key.At, At: item.At, Value: d.data(item), Typed: item.Text}
}

// expect reports a node that is not of the kind that its place needs.
func (d *document) expect(n *syntax.Node, wanted syntax.Kind, what string) bool {
	diagnostic := n.Expect(wanted, what)
	if diagnostic != nil && !diagnostic.IsAlreadyReported() {
		d.report(diagnostic)
	}
	return diagnostic == nil
}
