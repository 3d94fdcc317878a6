package expr

import (
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/js"
)

// DescribeParts says what the parts of a condition come to, and then the names in it: "n * w = 2.4", "n = 4", "w = 0.6".
// The parts are the operands of its comparisons and its logic. One that cannot be evaluated, as when a guard before it has failed, is left out.
func (m *Machine) DescribeParts(formula Formula, env Environment) (descriptions []string) {
	const mostParts = 12
	var filled Filled
	if formula.Fill(m, env, &filled); filled.Error != nil {
		return nil
	}
	dialect, source := formula.Facts().dialect, filled.Show().AsString()
	var parts []string
	if t, isScript := formula.(*scriptTemplate); isScript {
		parts = js.Operands(t.parts[0].script.source.Value)
	} else if root, diagnostic := (&Parser{Dialect: dialect}).start(new(detached(source))).form(plainForm); diagnostic == nil {
		parts = appendOperands(nil, root, source, true)
	}
	for _, read := range formula.Facts().Reads {
		if name := read.Name; IsPrefix(name) && read.Member != "" {
			parts = append(parts, name+"."+read.Member)
		} else if read.Certainty != Built && (read.Binding.Kind != Local || read.Binding.IsLet) { // the iteration gives a loop's variables
			parts = append(parts, name)
		}
	}
	m.isDescribing = true
	defer func() { m.isDescribing = false }()
	for i := 0; i < len(parts) && len(descriptions) < mostParts; i++ {
		part, diagnostic := (&Parser{Dialect: dialect}).Parse(detached(parts[i]), RoleSimulated)
		if diagnostic != nil || slices.Contains(parts[:i], parts[i]) {
			continue
		}
		// A large value, such as all the calls, would say nothing in one line.
		if v, diagnostic := m.Eval(LinkAlone(part), env); diagnostic == nil && (!IsName(parts[i]) || v.Size().Weight() < 200) {
			descriptions = append(descriptions, diag.Shorten(strings.Join(strings.Fields(parts[i]), " "), 80)+" = "+v.Brief())
		}
	}
	return descriptions
}

// detached returns text that stands in no file.
func detached(text string) diag.Text {
	return diag.Verbatim(diag.NewSource("", text).Range(0, len(text)))
}

func appendOperands(operands []string, n *node, source string, isTest bool) []string {
	switch {
	case n.kind == nodeLogic || n.kind == nodeNot || n.kind == nodeComparison:
		for _, child := range n.children {
			operands = appendOperands(operands, child, source, n.kind != nodeComparison)
		}
	case isTest && n.kind == nodeCall && (n.text == "all" || n.text == "any") && len(n.children) == 1:
		return appendOperands(operands, n.children[0], source, false)
	case n.kind != nodeLiteral && (n.kind != nodeSign || n.children[0].kind != nodeLiteral):
		return append(operands, source[n.start:n.end])
	}
	return operands
}
