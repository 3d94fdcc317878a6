package parse

import (
	"regexp"
	"slices"

	"wfc/internal/diag"
)

// IsWorkflow reports whether a file is meant as a workflow, even a broken one,
// and not as params, a scene or some other program's configuration.
func IsWorkflow(file File) bool {
	d := &document{messages: new(diag.List)}
	root := d.read(file)
	if root == nil {
		return regexp.MustCompile(`(?m)^['{]?steps'?\s*:|"steps"\s*:\s*\[`).MatchString(d.source.Text)
	}
	for i, key := range root.keys {
		steps := root.items[i]
		if key.text != "steps" && !diag.OneSlipApart(key.text, "steps") {
			continue
		}
		if root.get("defaults") != nil || root.hasSection("parameters") || steps.looksLikeStep() || slices.ContainsFunc(steps.items, (*node).looksLikeStep) {
			return true
		}
	}
	return root.get("defaults") != nil && root.hasSection("parameters")
}

func (n *node) hasSection(key string) bool { return n.get(key) != nil && n.get(key).kind == mapping }

func (n *node) looksLikeStep() bool {
	return n.broken || slices.ContainsFunc(n.keys, func(key *node) bool {
		return isKindKey(key.text) || key.text == "params" || diag.OneSlipApart(key.text, "tool")
	})
}
