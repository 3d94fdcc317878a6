package lint

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"wfc/internal/analysis/sweep"
	"wfc/internal/compile"
	"wfc/internal/diag"
)

// place identifies a diagnostic across workflows that have each parsed the same part.
type place struct {
	rule  diag.Rule
	file  string
	start int
}

func placeOf(rule diag.Rule, at diag.Range) place { return place{rule, pathOf(at.Source), at.Start} }

// pathOf returns a file's absolute path, or a flag's text.
func pathOf(source *diag.Source) string {
	if source.Inline {
		return source.Text
	}
	if absolute, err := filepath.Abs(source.Name); err == nil {
		return absolute
	}
	return source.Name
}

func merge(outcomes []outcome, options Options) *Report {
	report, seen, excused := &Report{Inputs: map[*diag.Diagnostic]sweep.Changes{}}, map[place]bool{}, map[place]bool{}
	var ignores []diag.Ignore
	isPart := map[string]bool{}
	for _, o := range outcomes {
		for _, part := range o.parts {
			isPart[part] = true
		}
		for _, at := range o.excused {
			excused[at] = true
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
			if at := placeOf(diagnostic.Rule, diagnostic.At); !seen[at] && (!excused[at] || diagnostic.Callers != nil) {
				seen[at], report.Diagnostics = true, append(report.Diagnostics, diagnostic)
			}
			report.Incomplete = report.Incomplete || diagnostic.Rule == diag.Unreadable
		}
	}
	report.Diagnostics = slices.DeleteFunc(applyIgnores(report.Diagnostics, ignores), func(diagnostic *diag.Diagnostic) bool {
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
	workflows := slices.DeleteFunc(slices.Clone(outcomes), func(o outcome) bool { return !o.isWorkflow })
	for _, argument := range inputs.Arguments {
		if len(workflows) > 0 && !slices.ContainsFunc(workflows, func(o outcome) bool { return o.refused[argument.Name] == nil }) {
			diagnostics.Add(workflows[0].refused[argument.Name])
		}
	}
	return diagnostics.Sorted()
}
