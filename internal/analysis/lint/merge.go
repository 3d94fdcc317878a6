package lint

import (
	"cmp"
	"maps"
	"slices"

	"wfc/internal/analysis/sweep"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/files"
)

// diagnosticID identifies a diagnostic across workflows that have each loaded the same part.
type diagnosticID struct {
	rule diag.Rule
	files.Position
}

func idOf(rule diag.Rule, at diag.Range) diagnosticID {
	return diagnosticID{rule, files.PositionOf(at)}
}

func merge(outcomes []outcome, options Options) *Report {
	report, seen, suppressed := &Report{Inputs: map[*diag.Diagnostic]sweep.Changes{}}, map[diagnosticID]bool{}, map[diagnosticID]bool{}
	var ignores []diag.Ignore
	isPart := map[string]bool{}
	for _, o := range outcomes {
		for _, part := range o.parts {
			isPart[part] = true
		}
		for _, at := range o.suppressed {
			suppressed[at] = true
		}
	}
	for _, o := range outcomes {
		if o.isWorkflow {
			report.Workflows++
		}
		if !isPart[o.top] { // what a part lacks on its own, its callers have given it
			report.Notes = append(report.Notes, o.notes...)
		}
		ignores = append(ignores, o.ignores...)
		maps.Copy(report.Inputs, o.inputs)
		for _, diagnostic := range o.diagnostics {
			if at := idOf(diagnostic.Rule, diagnostic.At); !seen[at] && (!suppressed[at] || diagnostic.Callers != nil) {
				seen[at], report.Diagnostics = true, append(report.Diagnostics, diagnostic)
			}
			report.Incomplete = report.Incomplete || diagnostic.Rule == diag.Unreadable
		}
	}
	report.Diagnostics = slices.DeleteFunc(options.applyIgnores(report.Diagnostics, ignores), func(diagnostic *diag.Diagnostic) bool {
		mayYetBeUsed := options.OnlyText && diagnostic.Rule == diag.UnusedIgnore
		return mayYetBeUsed || diagnostic.Severity == diag.Warning && slices.Contains(options.Disabled, diagnostic.Rule)
	})
	report.Diagnostics = append(report.Diagnostics, refusedByAll(outcomes, options.Inputs)...)
	slices.SortStableFunc(report.Diagnostics, func(a, b *diag.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.At.Source.Name, b.At.Source.Name), a.At.Start-b.At.Start)
	})
	return report
}

// refusedByAll returns an error for each argument that no workflow takes.
func refusedByAll(outcomes []outcome, inputs compile.Inputs) []*diag.Diagnostic {
	var diagnostics diag.List
	for _, argument := range inputs.Arguments {
		first := slices.IndexFunc(outcomes, func(o outcome) bool { return o.refused[argument.Name] != nil })
		if first >= 0 && !slices.ContainsFunc(outcomes, func(o outcome) bool { return o.takes[argument.Name] }) {
			diagnostics.Add(outcomes[first].refused[argument.Name])
		}
	}
	return diagnostics.Sorted()
}
