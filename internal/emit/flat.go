package emit

import (
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// RouterMaxSteps is the most steps that the router expands.
const RouterMaxSteps = 2000

// flatEncoder writes a workflow without loops or expressions, for the router.
type flatEncoder struct {
	workflow *workflow.Workflow
}

func (e flatEncoder) call(out []byte, call *flow.Call, index int) []byte {
	if index == 0 {
		out = appendEntry(out, "name", value.String(e.workflow.Name), 0)
		out = append(appendBlock(out, e.workflow.About, 0), "steps:\n"...)
	}
	return appendItem(out, doubleBraces(call.Value()), 1)
}

func (flatEncoder) end(out []byte, _ int) []byte { return out }

// checkFlat reports a call that the router could not take from a flat workflow.
func checkFlat(call flow.Call, index int) {
	if index == RouterMaxSteps {
		call.Scope.Report(diag.Errorf(diag.Limit, call.Step.At, "a flat workflow holds at most 2,000 calls, which is the router's limit").
			Notef("--format json, jsonl and yaml hold any number"))
	}
	if n, text := findDollar(call.Step.Params, call.Params); n != nil {
		call.Scope.Report(diag.Errorf(diag.BadValue, n.At, "a flat workflow cannot hold %s: the router would read its $ again", text.Brief()))
	}
}

// warnOfLostDependencies reports a dependency of, or on, a block or sub-workflow, which no flat step can express.
// blockIDs collects the ids of those.
func warnOfLostDependencies(call flow.Call, blockIDs map[string]bool) {
	const advice = "write it between the calls themselves"
	for _, block := range call.Scope.Blocks() {
		blockIDs[block.ID] = true
		if block.DependsOn != nil {
			block.Scope.Report(diag.Warningf(diag.UnknownDependency, block.Step.DependsOn.At, "a flat workflow loses this dependency").Notef(advice))
		}
	}
	for i, id := range call.Fields.Field("depends_on").Items() {
		if blockIDs[id.AsString()] {
			at := call.Step.DependsOn.Item(i).At
			call.Scope.Report(diag.Warningf(diag.UnknownDependency, at, "in a flat workflow, no step has the id %s", id).Notef(advice))
		}
	}
}

// findDollar returns an argument that starts with $, and the node that gave it.
func findDollar(n *workflow.Node, v value.Value) (*workflow.Node, value.Value) {
	if strings.HasPrefix(strings.TrimSpace(v.AsString()), "$") {
		return n, v
	}
	for i, item := range v.Items() {
		inner := n
		if n.Items != nil {
			inner = n.Items[i]
		}
		if found, text := findDollar(inner, item); found != nil {
			return found, text
		}
	}
	return nil, v
}

func doubleBraces(v value.Value) value.Value {
	if v.Kind() == value.KindString {
		return value.String(strings.ReplaceAll(strings.ReplaceAll(v.AsString(), "{", "{{"), "}", "}}"))
	}
	if !v.IsCollection() {
		return v
	}
	items := make([]value.Value, v.Len())
	for i, item := range v.Items() {
		items[i] = doubleBraces(item)
	}
	if v.Kind() == value.KindMap {
		return value.Map(value.NewKeys(v.Keys()...), items)
	}
	return value.List(items...)
}
