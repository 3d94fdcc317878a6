package syntax

import (
	"strings"
	"testing"

	"wfc/internal/limit"
)

func TestNodeCounterCountsOnlyWhatIsSureToBeANode(t *testing.T) {
	many := limit.FileNodes.Max() + 10
	for name, c := range map[string]struct {
		text    string
		tooMany bool
	}{
		"a flow list":    {"a: [" + strings.Repeat("1,", many) + "]", true},
		"a block list":   {"a: &x\n" + strings.Repeat("- 1\n", many), true},
		"after quotes":   {"a: 'it''s' # '\nb: don't\nc: |\n  \"\nd: [" + strings.Repeat("1,", many) + "]", true},
		"a plain scalar": {"a: x[" + strings.Repeat("1,", many), false},
		"a quoted one":   {"a: !!str '[" + strings.Repeat("1, ", many) + "'", false},
		"a block scalar": {"a: |\n" + strings.Repeat(" - 1\n", many), false},
		"a comment":      {"a: [1] # [" + strings.Repeat("1,", many), false},
	} {
		if got := nodeLimitOffset(c.text) >= 0; got != c.tooMany {
			t.Errorf("%s: too many: %v", name, got)
		}
	}
}
