package lint

import (
	"slices"
	"strings"

	"wfc/internal/diag"
)

// applyIgnores drops the warnings that a comment covers, and adds one for each comment that covers none.
func (s Settings) applyIgnores(diagnostics []*diag.Diagnostic, ignores []diag.Ignore) []*diag.Diagnostic {
	used := map[diagnosticID]bool{}
	for _, diagnostic := range diagnostics {
		for ignore := range diagnostic.SilencedBy() {
			used[idOf(ignore.Rule, ignore.At)] = true
		}
	}
	diagnostics = slices.DeleteFunc(diagnostics, (*diag.Diagnostic).IsSilenced)
	for _, ignore := range ignores {
		if at := idOf(ignore.Rule, ignore.At); !used[at] && ignore.Rule != diag.FlatLoss {
			used[at], diagnostics = true, append(diagnostics, s.unusedIgnore(ignore))
		}
	}
	return diagnostics
}

func (s Settings) unusedIgnore(ignore diag.Ignore) *diag.Diagnostic {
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
		if s.Geometry || !mayNeedMeshes(rule) {
			diagnostic.SureFix = func() *diag.Fix { return removal(ignore) }
		}
	}
	return diagnostic
}

// mayNeedMeshes reports whether a rule has warnings that only a check of the geometry finds.
func mayNeedMeshes(rule diag.RuleInfo) bool {
	return strings.Contains(rule.Summary, "--geometry") ||
		slices.Contains([]diag.Rule{diag.InexactObject, diag.FailingCall, diag.IgnoredArgument}, rule.Name)
}

// removal takes a rule out of its comment, or the comment out of the file if it names no other. One that goes on with a reason then stays.
func removal(ignore diag.Ignore) *diag.Fix {
	at, text := ignore.At, ignore.At.Source.Text
	start := at.Start + strings.Index(at.Text(), "wfc:ignore") + len("wfc:ignore")
	names := strings.Fields(strings.ReplaceAll(text[start:at.End], ",", " "))
	others := slices.DeleteFunc(names, func(name string) bool { return name == string(ignore.Rule) })
	change := diag.Edit{At: at.Source.Range(start, at.End), Text: " " + strings.Join(others, ", ")}
	if len(others) == 0 {
		before, after := strings.TrimRight(text[:at.Start], " \t"), strings.TrimLeft(text[at.End:], " \t")
		if after != "" && after[0] != '\r' && after[0] != '\n' {
			return nil
		}
		if before == "" || strings.HasSuffix(before, "\n") { // the comment has the line to itself
			after = strings.TrimPrefix(strings.TrimPrefix(after, "\r"), "\n")
		}
		change = diag.Edit{At: at.Source.Range(len(before), len(text)-len(after))}
	}
	return &diag.Fix{Title: "Remove wfc:ignore " + string(ignore.Rule), Edits: []diag.Edit{change}, Mends: true}
}
