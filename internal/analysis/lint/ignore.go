package lint

import (
	"slices"

	"wfc/internal/diag"
	"wfc/internal/lang/workflow"
)

// applyIgnores drops the warnings that a comment covers, and adds one for each comment that covers none.
func applyIgnores(diagnostics []*diag.Diagnostic, ignores []workflow.Ignore) []*diag.Diagnostic {
	byFile, used := map[place][]workflow.Ignore{}, map[place]bool{}
	fileOf := func(rule diag.Rule, at diag.Range) place { return place{rule, placeOf(rule, at).file, 0} }
	for _, ignore := range ignores {
		key := fileOf(ignore.Rule, ignore.At)
		byFile[key] = append(byFile[key], ignore)
	}
	diagnostics = slices.DeleteFunc(diagnostics, func(diagnostic *diag.Diagnostic) (silenced bool) {
		for _, ignore := range byFile[fileOf(diagnostic.Rule, diagnostic.At)] {
			if diagnostic.Severity == diag.Warning && ignore.Covers.Start <= diagnostic.At.Start && diagnostic.At.Start <= ignore.Covers.End {
				used[placeOf(ignore.Rule, ignore.At)], silenced = true, true
			}
		}
		return silenced
	})
	for _, ignore := range ignores {
		if at := placeOf(ignore.Rule, ignore.At); !used[at] {
			used[at], diagnostics = true, append(diagnostics, unusedIgnore(ignore))
		}
	}
	return diagnostics
}

func unusedIgnore(ignore workflow.Ignore) *diag.Diagnostic {
	diagnostic := diag.Warningf(diag.UnusedIgnore, ignore.At, "this comment silences nothing")
	switch rule, err := diag.FindRule(ignore.Rule); {
	case ignore.Rule == "":
		diagnostic.Notef("name the rule: # wfc:ignore RULE")
	case err != nil:
		diagnostic.Notef("%v", err)
	case rule.Severity == diag.Error:
		diagnostic.Notef("%s is an error, and only warnings can be silenced", ignore.Rule)
	default:
		diagnostic.Notef("there is no %s here", ignore.Rule)
	}
	return diagnostic
}
