package parse

import (
	"slices"

	"wfc/internal/diag"
	"wfc/internal/value"
)

// TopKeys lists the keys that mean something at the top of a file.
func TopKeys() []string {
	return []string{
		"name", "description", "category", "author", "version", "trigger_pattern", "trigger_keywords",
		"sample_prompts", "syntax", "missing", "defaults", "modifiers", "parameters", "state", "steps",
	}
}

// StepKeys lists the keys that mean something on a step.
func StepKeys() []string {
	return []string{
		"tool", "steps", "workflow", "set", "params", "else", "outputs", "loop", "let", "condition",
		"description", "id", "depends_on", "optional", "disable_adaptation", "tags",
		"timeout", "max_retries", "retry_delay", "priority", "on_failure",
	}
}

// LoopKeys lists the keys of a loop.
func LoopKeys() []string {
	return []string{"variable", "variables", "range", "ranges", "values", "while", "step", "index", "group", "max_iterations"}
}

// ParameterKeys lists the keys that mean something under parameters.NAME.
func ParameterKeys() []string {
	return []string{"type", "default", "range", "enum", "computed", "depends_on", "description", "semantic_hints", "group"}
}

// isOwnKey reports whether a key is the author's own. One that is a slip away
// from a known key is an error instead.
func (d *document) isOwnKey(key, item *node, known []string) bool {
	if slices.Contains(known, key.text) {
		return false
	}
	// lid: true is no slip for id, which takes no boolean.
	if item.value.Kind() == value.KindBool && slices.Contains(known, "steps") {
		known = slices.DeleteFunc(slices.Clone(known), func(name string) bool {
			return name != "optional" && name != "disable_adaptation" && name != "condition"
		})
	}
	for _, name := range known {
		if diag.OneSlipApart(key.text, name) {
			if key.text == "if" {
				name = "condition"
			}
			d.errorf(diag.UnknownKey, key.at, "unknown key %q", key.text).Notef("did you mean %q?", name)
			return false
		}
	}
	return true
}

func isKindKey(key string) bool {
	return key == "tool" || key == "steps" || key == "workflow" || key == "set"
}
