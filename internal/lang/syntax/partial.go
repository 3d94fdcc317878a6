package syntax

import (
	"strings"

	"wfc/internal/diag"
)

// readAround returns what can be read of a file that has a syntax error, or nil.
//
// While someone types, the error is nearly always on one line. So that line is
// blanked, which keeps every other place as it is, and the file is read again.
// If a few such lines do not mend it, it is read up to the first of them.
// JSON is read in the same way, as the YAML that it also is.
func (r *reader) readAround(first *diag.Diagnostic) *Node {
	const tries, largestFile = 3, 256 << 10
	if first.Rule != diag.Syntax || len(r.source.Text) > largestFile {
		return nil
	}
	lineOf := func(d *diag.Diagnostic) diag.Range { return r.source.Line(d.At.From().Line) }
	text, diagnostic := r.source.Text, first
	for range tries {
		line := lineOf(diagnostic)
		text = text[:line.Start] + strings.Repeat(" ", line.End-line.Start) + text[line.End:]
		var root *Node
		root, diagnostic = r.readYAML(text)
		if diagnostic == nil {
			return root
		}
	}
	if root, diagnostic := r.readYAML(r.source.Text[:lineOf(first).Start]); diagnostic == nil {
		return root
	}
	return nil
}
