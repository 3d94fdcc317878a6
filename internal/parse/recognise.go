package parse

import (
	"regexp"
	"slices"

	"wfc/internal/diag"
)

// IsWorkflow reports whether a file is meant as a workflow, even a broken one,
// and not as params, a scene, or the steps of some other program.
func IsWorkflow(file File) bool {
	d := &document{diagnostics: new(diag.List)}
	root := d.read(file)
	if root == nil || root.broken {
		return regexp.MustCompile(`(?ms)(^['{]?steps'?|"steps")\s*:.*\b(tool|workflow)['"]?\s*:`).MatchString(d.source.Text)
	}
	hasSteps := false
	for i, key := range root.keys {
		if steps := root.items[i]; key.text == "steps" || diag.OneSlipApart(key.text, "steps") {
			hasSteps = len(steps.items) > 0
			if steps.isStep() || slices.ContainsFunc(steps.items, (*node).isStep) {
				return true
			}
		}
	}
	return !hasSteps && root.hasSection("defaults") && root.hasSection("parameters")
}

func (n *node) hasSection(key string) bool { return n.get(key) != nil && n.get(key).kind == mapping }

func (n *node) isStep() bool {
	if inner := n.get("steps"); inner != nil && slices.ContainsFunc(inner.items, (*node).isStep) {
		return true
	}
	return slices.ContainsFunc(n.keys, func(key *node) bool {
		return isKindKey(key.text) && key.text != "steps" || key.text == "params" || diag.OneSlipApart(key.text, "tool")
	})
}
