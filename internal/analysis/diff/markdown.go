package diff

import (
	"fmt"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/limit"
)

// Markdown returns the view for a pull request. All of the user's text is inside code, where it stays text.
func (r *Result) Markdown(summaryOnly bool) string {
	const mostEntries = 150 // a comment on GitHub holds 65,536 characters
	var out strings.Builder
	summary := r.Summary()
	if r.Sweep != nil && r.Sweep.Inputs != "" {
		summary = strings.Replace(summary, " with "+r.Sweep.Inputs, " with "+diag.CodeSpan(r.Sweep.Inputs), 1)
	}
	fmt.Fprintf(&out, "### %s → %s\n\n%s\n", diag.CodeSpan(r.OldName), diag.CodeSpan(r.NewName), summary)
	if r.Caveat != "" {
		fmt.Fprintf(&out, "\n%s\n", r.Caveat)
	}
	if summaryOnly {
		return out.String()
	}
	for line := range strings.Lines(r.describeUnshown(diag.CodeSpan)) {
		out.WriteString("\n" + line)
	}
	r.writeParameterTable(&out)
	var details strings.Builder
	plain, more := diag.NewPalette(false), 0
	r.writeMetadata(&details, plain)
	if r.Breakage != nil && r.Breakage != r.Failure {
		details.WriteString(r.Breakage.text(plain))
	}
	if r.Differs() {
		more = r.writeChanges(&details, plain, mostEntries)
	}
	out.WriteString(codeBlock(details.String()))
	if more > 0 {
		fmt.Fprintf(&out, "\n%s more are not shown.\n", limit.Thousands(more))
	}
	return out.String()
}

func (r *Result) writeParameterTable(out *strings.Builder) {
	if len(r.Parameters) > 0 {
		out.WriteString("\n| parameter | change | details |\n|---|---|---|\n")
	}
	cell := func(text string) string { return strings.ReplaceAll(diag.CodeSpan(text), "|", `\|`) }
	for _, p := range r.Parameters {
		change := string(p.Kind)
		if p.Breaking {
			change = "**breaking:** " + p.Reason
		}
		fmt.Fprintf(out, "| %s | %s | %s |\n", cell(p.Name), change, cell(p.details()))
	}
}

// codeBlock returns some whole lines in a fence, after an empty line, or "" for none.
func codeBlock(lines string) string {
	if lines == "" {
		return ""
	}
	fence := "``" + diag.BackticksFor(lines)
	return "\n" + fence + "diff\n" + lines + fence + "\n"
}
