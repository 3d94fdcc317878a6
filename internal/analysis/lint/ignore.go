package lint

import (
	"slices"

	"wfc/internal/diag"
)

// applyIgnores drops the warnings that a comment covers, and adds one for each comment that covers none.
func applyIgnores(diagnostics []*diag.Diagnostic, ignores []diag.Ignore) []*diag.Diagnostic {
	used := map[diagnosticID]bool{}
	for _, diagnostic := range diagnostics {
		for ignore := range diagnostic.SilencedBy() {
			used[idOf(ignore.Rule, ignore.At)] = true
		}
	}
	diagnostics = slices.DeleteFunc(diagnostics, (*diag.Diagnostic).IsSilenced)
	for _, ignore := range ignores {
		if at := idOf(ignore.Rule, ignore.At); !used[at] && ignore.Rule != diag.FlatLoss {
			used[at], diagnostics = true, append(diagnostics, unusedIgnore(ignore))
		}
	}
	return diagnostics
}

func unusedIgnore(ignore diag.Ignore) *diag.Diagnostic {
	diagnostic := diag.Warningf(diag.UnusedIgnore, ignore.At, "this comment silences nothing")
	switch rule, err := diag.FindRule(ignore.Rule); {
	case ignore.Rule == "":
		diagnostic.Notef("name the rule: # wfc:ignore RULE")
	case err != nil:
		diagnostic.Notef("%v", err)
	case !rule.CanWarn():
		diagnostic.Notef("%s is an error, and only warnings can be silenced", ignore.Rule)
	case rule.Severity == diag.Error:
		diagnostic.Notef("only warnings can be silenced, and there is no %s here that is one", ignore.Rule)
	default:
		diagnostic.Notef("there is no %s here", ignore.Rule)
	}
	return diagnostic
}
