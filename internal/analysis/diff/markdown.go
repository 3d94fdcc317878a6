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
		summary = strings.Replace(summary, " with "+r.Sweep.Inputs, " with "+codeSpan(r.Sweep.Inputs), 1)
	}
	fmt.Fprintf(&out, "### %s → %s\n\n%s\n", codeSpan(r.OldName), codeSpan(r.NewName), summary)
	if summaryOnly {
		return out.String()
	}
	if len(r.Parameters) > 0 {
		out.WriteString("\n| parameter | change | details |\n|---|---|---|\n")
	}
	cell := func(text string) string { return strings.ReplaceAll(codeSpan(text), "|", `\|`) }
	for _, p := range r.Parameters {
		change := string(p.Kind)
		if p.Breaking {
			change = "**breaking:** " + p.Reason
		}
		fmt.Fprintf(&out, "| %s | %s | %s |\n", cell(p.Name), change, cell(p.details()))
	}
	if !r.Differs() {
		return out.String()
	}
	var calls strings.Builder
	more := r.writeChanges(&calls, diag.NewPalette(false), mostEntries)
	fence := "``" + backticksFor(calls.String())
	fmt.Fprintf(&out, "\n%sdiff\n%s%s\n", fence, calls.String(), fence)
	if more > 0 {
		fmt.Fprintf(&out, "\n%s more are not shown.\n", limit.Thousands(more))
	}
	return out.String()
}

// backticksFor returns a run of backticks that is longer than any in text.
func backticksFor(text string) string {
	longest, run := 0, 0
	for _, r := range text {
		run++
		if r != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	return strings.Repeat("`", longest+1)
}

func codeSpan(text string) string {
	if text == "" {
		return ""
	}
	ticks, padding := backticksFor(text), ""
	if len(ticks) > 1 {
		padding = " "
	}
	return ticks + padding + diag.Printable(text) + padding + ticks
}
