package lint

import (
	"slices"

	"wfc/internal/diag"
	"wfc/internal/workflow"
)

// applyIgnores drops the warnings that a comment covers, and adds one for each comment that covers none.
func applyIgnores(findings []*diag.Message, ignores []workflow.Ignore) []*diag.Message {
	byFile, used := map[place][]workflow.Ignore{}, map[place]bool{}
	fileOf := func(rule diag.Rule, at diag.Range) place { return place{rule, placeOf(rule, at).file, 0} }
	for _, ignore := range ignores {
		key := fileOf(ignore.Rule, ignore.At)
		byFile[key] = append(byFile[key], ignore)
	}
	findings = slices.DeleteFunc(findings, func(finding *diag.Message) (silenced bool) {
		for _, ignore := range byFile[fileOf(finding.Rule, finding.At)] {
			if finding.Severity == diag.Warning && ignore.Covers.Start <= finding.At.Start && finding.At.Start <= ignore.Covers.End {
				used[placeOf(ignore.Rule, ignore.At)], silenced = true, true
			}
		}
		return silenced
	})
	for _, ignore := range ignores {
		if at := placeOf(ignore.Rule, ignore.At); !used[at] {
			used[at], findings = true, append(findings, unusedIgnore(ignore))
		}
	}
	return findings
}

func unusedIgnore(ignore workflow.Ignore) *diag.Message {
	finding := diag.Warningf(UnusedIgnore, ignore.At, "this comment silences nothing")
	switch rule, known := FindRule(ignore.Rule); {
	case ignore.Rule == "":
		finding.Notef("name the rule: # wfc:ignore RULE")
	case !known:
		finding.Notef("%v", UnknownRule(ignore.Rule))
	case rule.Severity == diag.Error:
		finding.Notef("%s is an error, and only warnings can be silenced", ignore.Rule)
	default:
		finding.Notef("there is no %s here", ignore.Rule)
	}
	return finding
}
