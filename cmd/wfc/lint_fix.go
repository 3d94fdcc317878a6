package main

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/rogpeppe/go-internal/diff"

	"wfc/internal/analysis/lint"
	"wfc/internal/diag"
	"wfc/internal/files"
	"wfc/internal/files/output"
)

// fix mends some workflows and their parts, or prints the patch that would. It returns the report of what is then left.
func (a *app) fix(ctx context.Context, targets []files.Match, options lint.Options, onlyShows bool) (*lint.Report, error) {
	report, mended, err := lint.Mend(ctx, targets, options)
	if err != nil {
		return nil, err
	}
	for _, file := range mended {
		if onlyShows {
			name := filepath.ToSlash(filepath.Clean(file.Name))
			if err := a.print(string(diff.Diff("a/"+name, file.Old, "b/"+name, file.New))); err != nil {
				return nil, err
			}
			continue
		}
		if err := output.Replace(file.Name, file.Old, file.New); err != nil {
			failure := diag.UnreadableFile(file.Name, files.Describe("fix", file.Name, err))
			report.Diagnostics, report.Incomplete = append(report.Diagnostics, failure), true
			continue
		}
		for _, fix := range file.Fixes {
			fmt.Fprintf(a.stderr, "%s: fixed: %s\n", diag.Printable(fix.Edits[0].At.FileLine()), diag.Printable(fix.Title))
		}
	}
	return report, nil
}
