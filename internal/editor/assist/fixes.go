package assist

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/editor/edit"
	"wfc/internal/lang/syntax"
)

// Fix is one way to be rid of a diagnostic.
type Fix struct {
	Title   string
	Changes []edit.Change
	// Mends is set unless it only silences the diagnostic.
	Mends bool
}

// Fixes lists those for a diagnostic of a file, as that file is now.
func (w Workspace) Fixes(ctx context.Context, path string, d *diag.Diagnostic) (fixes []Fix) {
	if d.IsFromPart { // what has to change is in the part
		return nil
	}
	document := syntax.Read(path, []byte(d.At.Source.Text), func(*diag.Diagnostic) {})
	if i := strings.LastIndex(d.At.Text(), d.Misspelt); d.Meant != "" && i >= 0 {
		change := edit.Change{At: document.Source.Range(d.At.Start+i, d.At.Start+i+len(d.Misspelt)), Text: d.Meant}
		fixes = append(fixes, Fix{fmt.Sprintf("Write %s for %s", d.Meant, d.Misspelt), edit.Respell(document, []edit.Change{change}), true})
	}
	if change, found := w.quotes(ctx, path, d); found {
		fixes = append(fixes, Fix{"Put quotes round " + diag.Shorten(change.At.Text(), 40), []edit.Change{change}, true})
	}
	if d.Severity == diag.Warning && d.Rule != diag.UnusedIgnore && !strings.EqualFold(filepath.Ext(path), ".json") {
		fixes = append(fixes, Fix{Title: fmt.Sprintf("Silence %s here", d.Rule), Changes: []edit.Change{edit.CommentAbove(document, d.At.Start, "wfc:ignore "+string(d.Rule))}})
	}
	return fixes
}

// quotes looks for the text that YAML has taken apart. It tries each piece of the line that
// could be that, and takes the first with which the line has no such error any more.
func (w Workspace) quotes(ctx context.Context, path string, d *diag.Diagnostic) (change edit.Change, found bool) {
	if d.Rule == diag.AmbiguousScalar {
		return edit.Quote(d.At), true
	}
	if d.Rule != diag.Syntax && d.Rule != diag.BadExpression {
		return change, false
	}
	source, number := d.At.Source, d.At.From().Line
	for _, changes := range quotable(source.Line(number)) {
		line := source.Line(number)
		change = edit.Change{At: line, Text: edit.Apply(line, changes...)}
		if len(changes) == 1 {
			change = changes[0]
		}
		var diagnostics diag.List
		mended := w.With(path, []byte(edit.Apply(edit.Whole(source), change))).load(ctx, path, &diagnostics)
		if mended != nil && !slices.ContainsFunc(diagnostics.All(), func(other *diag.Diagnostic) bool {
			return other.Severity == diag.Error && other.At.Source == mended.Source && other.At.From().Line == number
		}) {
			return change, true
		}
	}
	return change, false
}

// quotable lists ways to put quotes into a line: round each of its formulas, or round all of its value.
func quotable(line diag.Range) (ways [][]edit.Change) {
	const longest = 2000
	text := line.Text()
	if len(text) > longest {
		return nil
	}
	if pieces := edit.QuoteFormulas(line); pieces != nil {
		ways = append(ways, pieces)
	}
	if at := regexp.MustCompile(`^[ -]*\w+: +([^"'].*?)( +#.*| *)$`).FindStringSubmatchIndex(text); at != nil {
		ways = append(ways, []edit.Change{edit.Quote(line.Source.Range(line.Start+at[2], line.Start+at[3]))})
	}
	return ways
}
