package expr

import (
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/js"
)

// DescribeOperands explains a condition by listing the values of the operands of its comparisons and logical operators, followed by the
// values of its variables. For n * w < 2 it might return "n * w = 2.4", "n = 4" and "w = 0.6". An operand that cannot be evaluated is
// left out, such as 1 / n in n != 0 and 1 / n > 2 when n is 0.
func (m *Machine) DescribeOperands(formula Formula, env Environment) (descriptions []string) {
	const mostOperands = 12
	var filled Filled
	formula.Fill(m, env, &filled)
	if filled.Error != nil {
		return nil
	}
	dialect, source := formula.Facts().dialect, filled.Show().AsString()
	var pieces []string
	if t, isScript := formula.(*scriptTemplate); isScript {
		pieces = js.Operands(t.pieces[0].script.source.Value)
	} else if root, diagnostic := (&Parser{Dialect: dialect}).start(new(detached(source))).form(plainForm); diagnostic == nil {
		pieces = appendOperands(nil, root, source, true)
	}
	for _, read := range formula.Facts().Reads {
		if name := read.Name; IsPrefix(name) && read.Member != "" {
			pieces = append(pieces, name+"."+read.Member)
		} else if read.Certainty != Built && (read.Binding.Kind != Local || read.Binding.IsLet) { // the iteration gives a loop's variables
			pieces = append(pieces, name)
		}
	}
	m.isDescribing = true
	defer func() { m.isDescribing = false }()
	for i := 0; i < len(pieces) && len(descriptions) < mostOperands; i++ {
		piece, diagnostic := (&Parser{Dialect: dialect}).Parse(detached(pieces[i]), RoleSimulated)
		if diagnostic != nil || slices.Contains(pieces[:i], pieces[i]) {
			continue
		}
		// A large value, such as all the calls, would say nothing in one line.
		if v, diagnostic := m.Eval(LinkAlone(piece), env); diagnostic == nil && (!IsName(pieces[i]) || v.Size().Weight() < 200) {
			shown := &Variable{Value: v}
			if named, _ := env.Read(pieces[i], Binding{}, Simulated); named != nil { // a parameter has its unit
				shown = named
			}
			descriptions = append(descriptions, diag.Shorten(strings.Join(strings.Fields(pieces[i]), " "), 80)+" = "+shown.Show())
		}
	}
	return descriptions
}

// detached returns text that stands in no file.
func detached(text string) diag.Text {
	return diag.Verbatim(diag.NewSource("", text).Range(0, len(text)))
}

func appendOperands(operands []string, n *Node, source string, isTest bool) []string {
	switch {
	case n.Kind == NodeLogic || n.Kind == NodeNot || n.Kind == NodeComparison:
		for _, child := range n.Children {
			operands = appendOperands(operands, child, source, n.Kind != NodeComparison)
		}
	case isTest && n.Kind == NodeCall && (n.Name == "all" || n.Name == "any") && len(n.Children) == 1:
		return appendOperands(operands, n.Children[0], source, false)
	case n.Kind != NodeLiteral && (n.Kind != NodeSign || n.Children[0].Kind != NodeLiteral):
		return append(operands, source[n.Start:n.End])
	}
	return operands
}
