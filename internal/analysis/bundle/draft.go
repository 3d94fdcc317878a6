package bundle

import (
	"cmp"
	"slices"
	"strings"

	"wfc/internal/analysis/symbolic/term"
	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// draft checks whether one call can be written in the router's language; spelling.go writes the calls that pass. If the call cannot be
// written as it is, draft records either an error in failure, or in cases the conditions by which to split the call into several steps,
// such as wood == 'oak' and wood == 'pine'.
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
			return d.requireConstant(item, "choose a tool")
		case "tags":
			return d.requireConstant(item, "choose a tag")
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
		entries[i].Guard = d.WithoutErrors(entry.Guard)
		if entries[i].Guard != d.True {
			d.requireConstant(entries[i].Guard, "leave this out")
		} else {
			entries[i].Item = each(entry.Key, d.WithoutErrors(entry.Item))
		}
	}
	return d.Collection(kind, entries)
}

// requireConstant is called for a term that the bundle must write as a constant, such as a tool name. If t is not constant, it sets
// d.cases to the conditions by which to split the call, or sets d.failure if the call cannot be split. It does nothing if either is
// already set, and it always returns t. The argument what ends the error message "the router cannot ...", as in "choose a tool".
func (d *draft) requireConstant(t *term.Term, what string) *term.Term {
	if t.Kind == term.Known || d.failure != nil || d.cases != nil {
		return t
	}
	if t.Kind == term.Choice && !t.IsExpression {
		d.cases = d.Cases(t.Operands[0])
		return t
	}
	// A step for each value of a variable would be run for each value too. Unrolling the loop is shorter.
	isBounded := func(s *span) bool { return s.variable.Symbol.Range.IsBounded() }
	d.cases = d.Cases(t)
	if d.cases == nil || len(d.cases) > 2 && t.Reads&term.Loop != 0 && slices.ContainsFunc(d.spans, isBounded) {
		d.failure = cmp.Or(t.AnyFailure(), d.RefuseUnknown(what, t))
	}
	return t
}

// value checks that the router can produce t as a value in a call, and returns the term to write. It records any obstacle in d.failure
// or d.cases. The node written gives errors their position: it is the source of t, or a node that encloses it. The path lists the keys
// from params down to t, and is nil for a value outside params.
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
		d.requireConstant(t.Find(term.Simulated, func(inner *term.Term) bool { return inner.IsTest }), "read the scene here")
	case t.Type == term.String:
		d.failure = cmp.Or(d.failure, d.checkScene(t, false))
		d.text(t, path != nil)
	case t.Kind == term.Known:
	case t.Kind == term.Name && t.Symbol.IsVerbatim && t.Reads != term.Loop:
		d.failure = cmp.Or(d.failure, d.checkScene(t, false))
	case t.Type == term.Number && t.IsExpression &&
		(blender.NeedsInteger(d.tool, path) || t.LooksWhole() && blender.MindsDecimalPoint(d.tool, path)):
		return d.requireConstant(d.Simplify(d.Whole(t)),
			"calculate this whole number: it would send 3.0 for 3, and Blender tells the two apart")
	case t.Type == term.Number && t.IsExpression:
		d.failure = cmp.Or(d.failure, d.checkScene(t, false))
	case t.Kind == term.Choice:
		d.requireConstant(t.Operands[0], "choose this value")
	default:
		d.requireConstant(t, "pass this value on")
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
	if first := pieces(t)[0]; isArgument && first.Kind == term.Name && first != t && d.checkLeadingName(first.Symbol) {
		refuse("the router would take this text for a $ form, since a value of %s starts with $", first.Symbol.Name)
	}
	for i, piece := range pieces(t) {
		switch literal := piece.Value.AsString(); {
		case i == 0 && isArgument && strings.HasPrefix(strings.TrimSpace(literal), "$"):
			refuse("the router would take %s for a $ form", piece.Value.Brief())
		case i > 0 && strings.HasPrefix(literal, "}"):
			refuse("the router cannot tell a placeholder from a } that follows it")
		case piece.Kind == term.Known || piece == t && piece.Kind == term.Name && isArgument:
		case piece.Kind == term.Choice:
			d.requireConstant(piece.Operands[0], "choose this text")
		case piece.Kind == term.Printed && piece.Format != nil:
			d.requireConstant(piece.Operands[0], "format a value")
		case piece.Kind == term.Printed:
			d.checkPlaceholder(piece.Operands[0])
		default:
			d.checkPlaceholder(piece)
		}
	}
}

// checkLeadingName takes a name whose value starts an argument, as label does in "{label}_top". It reports whether the file
// itself gives that name text which starts with $. If users can give it any text, the bundle gets a note.
func (d *draft) checkLeadingName(name *term.Symbol) (startsWithDollar bool) {
	values := slices.Clone(name.Choices)
	if p := d.top.Parameter(name.Name); p != nil && p.Initial() != nil {
		values = append(values, p.Initial().Value)
	}
	if name.Choices == nil && name.Origin == term.Input && !slices.Contains(d.leadingNames, name.Name) {
		d.leadingNames = append(d.leadingNames, name.Name)
	}
	return slices.ContainsFunc(values, func(v value.Value) bool { return strings.HasPrefix(v.AsString(), "$") })
}

// checkPlaceholder checks that the router can print t inside text, as in "Leg_{i + 1}". The router's placeholders accept only names, and
// it prints a computed 8 as 8.0. So a calculated float needs a computed parameter, and a calculated integer needs a loop variable. If
// neither is possible, the call is split into cases or refused.
func (d *draft) checkPlaceholder(t *term.Term) {
	for _, s := range d.spans {
		if inner, by := t.Offset(); inner == s.variable && by != 0 {
			s.printedShift = by
		}
	}
	switch {
	case isPrintable(t):
	case t.IsFloat() && d.canBeShared(t.WithoutCast()):
	case t.Type == term.Number && t.IsWhole && t.Kind != term.Choice && d.canBeRangeBound(t):
		for _, s := range d.spans {
			s.hasInnerRange = true
		}
	case t.Kind == term.Choice:
		d.requireConstant(t.Operands[0], "choose this text")
	case t.Type == term.Number && !t.IsWhole && !t.IsFloat() && d.Cases(t) == nil && d.canBeShared(t.WithoutCast()):
		d.requireConstant(d.Simplify(d.IsWholeNow(t)), "print this number")
	default:
		d.requireConstant(t, "put this calculated value into text")
	}
}

// isPrintable reports whether the router fills a placeholder for the term as wfc does.
func isPrintable(t *term.Term) bool {
	return t.Kind == term.Name && t.Symbol.IsVerbatim && expr.IsName(t.Symbol.Name) && isASCII(t.Symbol.Name)
}
