package lint

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/edit"
	"wfc/internal/files"
	"wfc/internal/lang/syntax"
)

// fixesFor lists the ways to be rid of a diagnostic. Those that mend it come first.
func (o *Options) fixesFor(ctx context.Context, d *diag.Diagnostic) (fixes []diag.Fix) {
	source := d.At.Source
	if source == nil || source.Inline {
		return nil
	}
	document := syntax.Read(source.Name, []byte(source.Text), func(*diag.Diagnostic) {})
	if i := strings.LastIndex(d.At.Text(), d.Misspelt); d.Meant != "" && i >= 0 {
		word := document.Source.Range(d.At.Start+i, d.At.Start+i+len(d.Misspelt))
		edits := edit.Respell(document, []diag.Edit{{At: word, Text: d.Meant}})
		fixes = append(fixes, diag.Fix{Title: fmt.Sprintf("Write %s for %s", d.Meant, d.Misspelt), Edits: edits, Mends: true})
	}
	if quotes, found := o.missingQuotes(ctx, d); found {
		fixes = append(fixes, diag.Fix{
			Title: "Put quotes around " + diag.Shorten(quotes.At.Text(), 40), Edits: []diag.Edit{quotes}, Mends: true,
		})
	}
	if d.Severity == diag.Warning && d.Rule != diag.UnusedIgnore && !strings.EqualFold(filepath.Ext(source.Name), ".json") {
		comment := edit.CommentAbove(document, d.At.Start, "wfc:ignore "+string(d.Rule))
		fixes = append(fixes, diag.Fix{Title: fmt.Sprintf("Silence %s here", d.Rule), Edits: []diag.Edit{comment}})
	}
	return fixes
}

// missingQuotes looks for text that YAML has misread, as in name: {a}_top. It tries quotes around each
// piece of the line that could be such text, and returns the first edit after which the line has no error.
func (o *Options) missingQuotes(ctx context.Context, d *diag.Diagnostic) (quotes diag.Edit, found bool) {
	if d.Rule == diag.AmbiguousScalar {
		return edit.Quote(d.At), true
	}
	if d.Rule != diag.Syntax && d.Rule != diag.BadExpression {
		return quotes, false
	}
	source, number := d.At.Source, d.At.From().Line
	line := source.Line(number)
	for _, edits := range quotable(line) {
		quotes = diag.Edit{At: line, Text: edit.Apply(line, edits...)}
		if len(edits) == 1 {
			quotes = edits[0]
		}
		var diagnostics diag.List
		from := &files.Buffers{Below: o.Files, Content: map[string][]byte{source.Name: []byte(edit.Apply(edit.Whole(source), quotes))}}
		mended, err := o.Compiler.Load(ctx, from, source.Name, &diagnostics)
		if err == nil && !slices.ContainsFunc(diagnostics.All(), func(other *diag.Diagnostic) bool {
			return other.Severity == diag.Error && other.At.Source == mended.Source && other.At.From().Line == number
		}) {
			return quotes, true
		}
	}
	return quotes, false
}

// quotable lists ways to put quotes into a line: around each of its formulas, or around all of its value.
func quotable(line diag.Range) (ways [][]diag.Edit) {
	const longest = 2000
	text := line.Text()
	if len(text) > longest {
		return nil
	}
	if pieces := edit.QuoteFormulas(line); pieces != nil {
		ways = append(ways, pieces)
	}
	if at := regexp.MustCompile(`^[ -]*\w+: +([^"'].*?)( +#.*| *)$`).FindStringSubmatchIndex(text); at != nil {
		ways = append(ways, []diag.Edit{edit.Quote(line.Source.Range(line.Start+at[2], line.Start+at[3]))})
	}
	return ways
}
