package bundle

import (
	"cmp"
	"slices"
	"strings"

	"wfc/internal/analysis/bundle/term"
	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
)

// draft decides whether the router's language can say a call. spelling.go then writes what it lets through.
// It keeps the first thing that is in the way: a failure, or the cases in each of which more is known.
type draft struct {
	*flattener
	source *workflow.Step
	tool   string

	failure *term.Term
	cases   []*term.Term
}

// call returns the call without the branches in which the source fails.
func (d *draft) call(call *term.Term) *term.Term {
	if call.Kind == term.Failure {
		d.failure = call
		return call
	}
	return d.collection(call, func(key string, item *term.Term) *term.Term {
		switch key {
		case "tool":
			d.tool = item.Value.AsString()
			return d.known(item, "choose a tool")
		case "tags":
			return d.known(item, "choose a tag")
		case "params":
			return d.value(item, d.source.Params, []string{})
		}
		written := &workflow.Node{At: d.source.At}
		if d.source.Fields != nil {
			written, _ = d.source.Fields.Entry(key)
		}
		return d.value(item, written, nil)
	})
}

func (d *draft) collection(t *term.Term, each func(key string, item *term.Term) *term.Term) *term.Term {
	kind, entries := term.List, slices.Clone(d.Entries(t))
	if t.IsMap() {
		kind = term.Map
	}
	for i, entry := range entries {
		if entries[i].Guard = d.withoutErrors(entry.Guard); entries[i].Guard != d.True {
			d.known(entries[i].Guard, "leave this out")
		} else {
			entries[i].Item = each(entry.Key, d.withoutErrors(entry.Item))
		}
	}
	return d.Collection(kind, entries)
}

// known asks for the cases in which a term is known. what completes "the router cannot".
func (d *draft) known(t *term.Term, what string) *term.Term {
	if t.Kind == term.Known || d.failure != nil || d.cases != nil {
		return t
	}
	if t.Kind == term.Choice && !t.IsPlain {
		d.cases = d.Cases(t.Operands[0])
		return t
	}
	// A step for each value of a variable would be run for each value too. Unrolling the loop is shorter.
	isBounded := func(s *span) bool { return s.variable.Symbol.Range.IsBounded() }
	if d.cases = d.Cases(t); d.cases == nil || len(d.cases) > 2 && t.Reads&term.Loop != 0 && slices.ContainsFunc(d.spans, isBounded) {
		d.failure = cmp.Or(failureIn(t), d.RefuseUnknown(what, t))
	}
	return t
}

// value takes the node that a term came from, or one round that, and its path in params. The path is nil outside params.
func (d *draft) value(t *term.Term, written *workflow.Node, path []string) *term.Term {
	d.At = written.At
	switch {
	case d.scene.autos[t] != "" && path != nil:
		return t
	case t.IsList() || t.IsMap():
		position := -1
		return d.collection(t, func(key string, item *term.Term) *term.Term {
			position++
			inner, _ := written.Item(position).Entry(key)
			if path == nil {
				return d.value(item, inner, nil)
			}
			return d.value(item, inner, append(slices.Clip(path), key))
		})
	case t.Kind == term.Failure:
		d.failure = cmp.Or(d.failure, t)
	case t.Reads&term.Simulated != 0:
		d.known(t.Find(term.Simulated, func(part *term.Term) bool { return part.IsTest }), "read the scene here")
	case t.Type == term.String:
		d.failure = cmp.Or(d.failure, d.checkScene(t, false))
		d.text(t, path != nil)
	case t.Kind == term.Known:
	case t.Kind == term.Name && t.Symbol.IsVerbatim && t.Reads != term.Loop:
		d.failure = cmp.Or(d.failure, d.checkScene(t, false))
	case t.Type == term.Number && t.IsPlain && blender.NeedsInteger(d.tool, path):
		return d.known(d.Simplify(d.Whole(t)), "calculate this count: it would send 3.0 for 3, which Blender ignores")
	case t.Type == term.Number && t.IsPlain:
		d.failure = cmp.Or(d.failure, d.checkScene(t, false))
	case t.Kind == term.Choice:
		d.known(t.Operands[0], "choose this value")
	default:
		d.known(t, "pass this value on")
	}
	return t
}

func pieces(text *term.Term) []*term.Term {
	if text.Kind == term.Text {
		return text.Operands
	}
	return []*term.Term{text}
}

func (d *draft) text(t *term.Term, isArgument bool) {
	refuse := func(format string, args ...any) {
		d.failure = cmp.Or(d.failure, d.Fail(diag.Errorf(diag.CannotBundle, d.At, format, args...).Notef("word the text otherwise")))
	}
	for i, piece := range pieces(t) {
		switch literal := piece.Value.AsString(); {
		case i == 0 && isArgument && strings.HasPrefix(strings.TrimSpace(literal), "$"):
			refuse("the router would take %s for a $ form", piece.Value.Brief())
		case i > 0 && strings.HasPrefix(literal, "}"):
			refuse("the router cannot tell a placeholder from a } that follows it")
		case piece.Kind == term.Known || piece == t && piece.Kind == term.Name && isArgument:
		case piece.Kind == term.Choice:
			d.known(piece.Operands[0], "choose this text")
		case piece.Kind == term.Printed && piece.Format != nil:
			d.known(piece.Operands[0], "format a value")
		case piece.Kind == term.Printed:
			d.printed(piece.Operands[0])
		default:
			d.printed(piece)
		}
	}
}

// printed looks at a value that becomes text. The router prints only names, and a computed number always with a decimal point.
func (d *draft) printed(t *term.Term) {
	for _, s := range d.spans {
		if inner, by := t.Offset(); inner == s.variable && by != 0 {
			s.printedShift = by
		}
	}
	switch {
	case isPrintable(t):
	case t.IsFloat() && d.canBeShared(t.Bare()):
	case t.Type == term.Number && t.IsWhole && t.Kind != term.Choice && d.canBeEnd(t):
	case t.Kind == term.Choice:
		d.known(t.Operands[0], "choose this text")
	case t.Type == term.Number && !t.IsWhole && !t.IsFloat() && d.Cases(t) == nil && d.canBeShared(t.Bare()):
		d.known(d.Simplify(d.IsWholeNow(t)), "print this number")
	default:
		d.known(t, "put this calculated value into text")
	}
}

// isPrintable reports whether the router fills a placeholder for the term as wfc does.
func isPrintable(t *term.Term) bool {
	return t.Kind == term.Name && t.Symbol.IsVerbatim && expr.IsName(t.Symbol.Name) && isASCII(t.Symbol.Name)
}
