package parse

import (
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/syntax"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// foreignKey is some keys that other tools obey, and what to write in their place.
// The names are in lower case and have no _ or -, since tools differ in that.
type foreignKey struct {
	names  []string
	advice string
}

const (
	writeCondition        = `write condition: "..."`
	writeNegatedCondition = `write condition: "not (...)"`
)

var foreignStepKeys = []foreignKey{
	{[]string{"when", "onlyif", "runif", "onlywhen", "runwhen", "enabled", "conditions"}, writeCondition},
	{[]string{"unless", "skipif", "skipwhen", "skip", "disabled"}, writeNegatedCondition},
	{
		[]string{"for", "foreach", "each", "withitems", "withlist", "withparam", "withdict", "withindexeditems", "withtogether", "loopover", "iterate"}, "write loop: {variable: item, values: [...]}",
	},
	{[]string{"matrix", "withnested", "strategy"}, `write loop: {variables: [row, col], ranges: ["1..2", "1..3"]}`},
	{[]string{"repeat", "times", "withsequence"}, `write loop: {range: "1..3"}`},
	{[]string{"range", "ranges", "values", "while", "variable"}, "put it under loop"},
	{[]string{"until"}, `write loop: {while: "not (...)"}`},
	{
		[]string{"args", "arguments", "with", "input", "inputs", "parameters", "kwargs"},
		"write params, on the step that has the tool or workflow",
	},
	{[]string{"needs", "requires", "depends", "dependencies", "after"}, "write depends_on"},
	{[]string{"retry", "retries", "attempts"}, "write max_retries, on the step that has the tool"},
	{[]string{"continueonerror", "ignoreerrors", "ignoreerror", "allowfailure", "onerror"}, "write on_failure: skip"},
	{[]string{"timeoutseconds", "timeoutminutes", "timeoutms"}, "write timeout, in seconds, on the step that has the tool"},
	{[]string{"vars", "variables"}, "write let"},
	{[]string{"register"}, "give the step an id, and read results.ID"},
}

var foreignParameterKeys = []foreignKey{
	{
		[]string{"min", "max", "minimum", "maximum", "minvalue", "maxvalue", "exclusiveminimum", "exclusivemaximum", "bounds"},
		"for a number, write range: [MIN, MAX]; -.inf and .inf leave an end open",
	},
	{[]string{"choices", "options", "values", "allowed", "allowedvalues", "oneof"}, "write enum: [...]"},
	{[]string{"value", "defaultvalue", "initial"}, "write default"},
	{[]string{"formula", "expression", "expr"}, "write computed"},
}

// warnIfForeign warns about a custom key that the author probably expects wfc to act on. That is either a key from another workflow
// tool, such as when for condition, or another spelling of a known key, such as onFailure for on_failure.
func (p *parser) warnIfForeign(key, item *syntax.Node, known workflow.Keys, foreign []foreignKey) {
	if advice := adviceOnKey(plainKey(key.Text), known, foreign); advice != "" && !item.IsNull() {
		p.Report(diag.Warningf(diag.IgnoredKey, key.At, "%s has no effect here", key.Text).Notef("%s", advice))
	}
}

// isAdaptationSwitch reports whether a custom key is a boolean switch on an optional step, and so must not get a "has no effect"
// warning. For example, matrix: true keeps the step when the prompt contains "matrix". Keys that look like conditions, such as enabled:
// false, do not count, because the author almost certainly meant a condition.
func isAdaptationSwitch(step, key, item *syntax.Node) bool {
	optional := step.Get("optional")
	if item.Value.Kind() != value.KindBool || optional == nil || !optional.Value.Truth() {
		return false
	}
	advice := adviceOnKey(plainKey(key.Text), nil, foreignStepKeys)
	return advice != writeCondition && advice != writeNegatedCondition
}

func adviceOnKey(name string, known workflow.Keys, foreign []foreignKey) string {
	for _, key := range foreign {
		if slices.Contains(key.names, name) {
			return key.advice
		}
	}
	for _, key := range known {
		if plainKey(key.Name) == name { // such as onFailure
			return "write " + key.Name
		}
	}
	return ""
}

func plainKey(key string) string {
	return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(key, "_", ""), "-", ""))
}
