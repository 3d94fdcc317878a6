package emit

import (
	"encoding/json"
	"fmt"
	"strings"

	"wfc/internal/diag"
)

// Report returns a command's report as indented JSON. The report is made of
// structs, text, finite numbers and values, so encoding it cannot fail.
func Report[T any](report T) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(report)
	return escapeForTerminal(out.String())
}

// escapeForTerminal escapes what encoding/json leaves as it is, but a terminal acts on:
// DEL, the C1 controls and the marks of direction. They can only stand inside strings.
func escapeForTerminal(text string) string {
	var out strings.Builder
	out.Grow(len(text))
	for _, r := range text {
		if r >= 0x7f && diag.IsUnprintable(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
