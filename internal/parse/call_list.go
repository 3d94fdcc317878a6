package parse

import (
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/syntax"
	"wfc/internal/lang/workflow"
)

// callsIn returns the tool calls of a file that holds a list of calls, such as the output of an earlier expansion: [{"tool": "a"},
// {"tool": "b"}]. isList is false for any other file, such as a workflow.
func callsIn(root *syntax.Node) (calls []*syntax.Node, isList bool) {
	switch root.Kind {
	case syntax.Sequence:
		isCall := func(item *syntax.Node) bool { return item.Get("tool") != nil }
		return root.Items, len(root.Items) == 0 || slices.ContainsFunc(root.Items, isCall)
	case syntax.Mapping: // JSON Lines with one line
		return []*syntax.Node{root}, root.Style == syntax.JSONLiteral && root.Get("tool") != nil && root.Get("steps") == nil
	default: // JSON Lines with none
		return nil, root.IsNull() && !root.Broken && syntax.HasJSONLinesName(root.At.Source)
	}
}

// callList reads calls as a workflow whose steps are constant.
func (p *parser) callList(root *syntax.Node, calls []*syntax.Node) {
	for _, call := range calls {
		for i, key := range call.Keys {
			isControl := slices.Contains([]string{"loop", "condition", "let"}, key.Text) ||
				workflow.IsKind(key.Text) && key.Text != "tool" ||
				workflow.Kind(key.Text).IsCheck() && isCheck(call)
			if isControl && !call.Items[i].IsNull() {
				p.Errorf(diag.BadStructure, key.At, "a list of calls cannot have %s", key.Text).
					Notef("if this is a workflow, put the list under steps:")
				return
			}
		}
	}
	p.workflow.IsCallList, p.workflow.Steps = true, make([]*workflow.Step, len(calls))
	p.Extension(startOf(root), "a list of calls")
	for i, call := range calls {
		p.workflow.Steps[i] = p.step(call)
		if arguments := call.Get("params"); arguments != nil {
			p.warnOfDollarForms(arguments)
		}
	}
}

func (p *parser) warnOfDollarForms(n *syntax.Node) {
	if rest, isDollar := strings.CutPrefix(n.Text, "$"); isDollar && n.IsString() && expr.LeadingName(strings.TrimLeft(rest, ".{")) != "" {
		p.Report(diag.Warningf(diag.StrayDollar, n.At, "this stays text, since nothing in a list of calls is evaluated").
			Notef("if this is a workflow, put the list under steps:"))
	}
	for _, item := range n.Items {
		p.warnOfDollarForms(item)
	}
}
