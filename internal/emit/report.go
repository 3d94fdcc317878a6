package emit

import (
	"encoding/json"
	"strings"
)

// Report returns a command's report as indented JSON. The report is made of
// structs, text, finite numbers and values, so encoding it cannot fail.
func Report[T any](report T) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(report)
	return out.String()
}
