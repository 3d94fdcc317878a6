package diag

import (
	"cmp"
	"strings"
)

// BackticksFor returns a run of backticks that is longer than any in text.
func BackticksFor(text string) string {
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

// CodeSpan returns text as Markdown in which it stays text.
func CodeSpan(text string) string {
	if text == "" {
		return ""
	}
	ticks, padding := BackticksFor(text), ""
	if len(ticks) > 1 {
		padding = " "
	}
	return ticks + padding + Printable(text) + padding + ticks
}

// Cell returns text for a column of a table in a terminal, where a tab would start the next column. It shows "" as a dash.
func Cell(text string) string { return Printable(strings.ReplaceAll(cmp.Or(text, "-"), "\t", `\t`)) }
