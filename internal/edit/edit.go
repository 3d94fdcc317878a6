// Package edit changes a YAML file as its author would: it replaces the bytes
// that it must, and leaves comments, quotes, anchors and line ends alone.
package edit

import (
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/syntax"
	"wfc/internal/value"
)

// Apply returns a piece of a source with some changes, which lie in it and do not overlap.
func Apply(to diag.Range, changes ...diag.Edit) string {
	var out strings.Builder
	done := to.Start
	for _, change := range slices.SortedStableFunc(slices.Values(changes), func(a, b diag.Edit) int { return a.At.Start - b.At.Start }) {
		out.WriteString(to.Source.Text[done:change.At.Start] + change.Text)
		done = change.At.End
	}
	return out.String() + to.Source.Text[done:to.End]
}

// Whole returns the range of all of a source.
func Whole(source *diag.Source) diag.Range { return source.Range(0, len(source.Text)) }

// Respell converts single-line edits to the values of YAML scalars into edits to the source text. Inside a quoted scalar, it escapes the
// new text. It adds quotes to an unquoted scalar that YAML would no longer read as the same string, for example when width is renamed to
// true.
func Respell(document *syntax.Document, changes []diag.Edit) (respelt []diag.Edit) {
	var scalars []*syntax.Node
	within := map[*syntax.Node][]diag.Edit{}
	for _, change := range changes {
		scalar := document.ScalarAt(change.At.End)
		if within[scalar] == nil {
			scalars = append(scalars, scalar)
		}
		within[scalar] = append(within[scalar], change)
	}
	for _, scalar := range scalars {
		switch {
		case scalar == nil:
		case scalar.Style != syntax.Plain:
			for i, change := range within[scalar] {
				within[scalar][i].Text = Escape(change.Text, scalar.Style)
			}
		default:
			if text := Apply(scalar.At, within[scalar]...); !staysPlain(text, scalar.InFlow) {
				within[scalar] = []diag.Edit{{At: scalar.At, Text: quoted(text)}}
			}
		}
		respelt = append(respelt, within[scalar]...)
	}
	return respelt
}

// Escape returns text as it is written inside a scalar of some style.
func Escape(text string, style syntax.Style) string {
	switch style {
	case syntax.SingleQuoted:
		return strings.ReplaceAll(text, "'", "''")
	case syntax.DoubleQuoted:
		escaped := value.AppendJSONString(nil, text)
		return string(escaped[1 : len(escaped)-1])
	}
	return text
}

// Scalar returns a whole scalar that says some text: plain if it can be, and otherwise in quotes.
func Scalar(text string, inFlow bool) string {
	if text == strings.Join(strings.Fields(text), " ") && staysPlain(text, inFlow) {
		return text
	}
	return string(value.AppendJSONString(nil, text))
}

// staysPlain reports whether YAML reads some source as one scalar of text that says just that.
func staysPlain(source string, inFlow bool) bool {
	if expr.IsName(source) {
		return syntax.Unquoted(source).IsString()
	}
	line, document := strings.Join(strings.Fields(source), " "), "- %\n"
	if inFlow {
		document = "- [%]\n"
	}
	document = strings.Replace(document, "%", line, 1)
	if !syntax.IsYAML(document) {
		return false
	}
	n := syntax.Read("", []byte(document), func(*diag.Diagnostic) {}).Root
	for n != nil && n.Kind == syntax.Sequence && len(n.Items) == 1 {
		n = n.Items[0]
	}
	return n != nil && n.IsString() && n.Style == syntax.Plain && n.Text == line && !n.DiffersInPyYAML()
}

// quoted puts quotes around the source of a plain scalar. Its lines fold in the same way inside them.
func quoted(source string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(source) + `"`
}

// Quote puts quotes around a piece of a source, so that YAML reads it as text.
func Quote(at diag.Range) diag.Edit { return diag.Edit{At: at, Text: quoted(at.Text())} }

// CommentAbove adds a line with a comment above the line of an offset, or above the scalar that this line goes on with.
func CommentAbove(document *syntax.Document, offset int, comment string) diag.Edit {
	source := document.Source
	line := source.Line(source.Position(offset).Line)
	for {
		scalar := document.ScalarAt(line.Start)
		if scalar == nil || scalar.At.Start >= line.Start {
			break
		}
		line = source.Line(scalar.At.From().Line)
	}
	return diag.Edit{At: source.Range(line.Start, line.Start), Text: indentOf(line) + "# " + comment + lineEnd(source)}
}

func indentOf(line diag.Range) string {
	return line.Text()[:len(line.Text())-len(strings.TrimLeft(line.Text(), " "))]
}

// lineEnd returns what ends the first line of a source.
func lineEnd(source *diag.Source) string {
	if source.LineCount() == 1 {
		return "\n"
	}
	return source.Text[source.Line(1).End:source.Line(2).Start]
}
