package parse

import (
	"wfc/internal/diag"
	"wfc/internal/lang/decode"
	"wfc/internal/lang/syntax"
	"wfc/internal/lang/workflow"
)

func (p *parser) include(n *syntax.Node, step *workflow.Step) {
	step.Params = p.arguments(n, step)
	target := n.Get("workflow")
	step.Path = p.text(target, "workflow")
	if target.Kind == syntax.Scalar {
		file, diagnostic := p.loader.load(step.Path, append([]diag.Range{step.At}, p.Callers...))
		if diagnostic != nil {
			p.Report(diagnostic.Place(step.At))
		}
		step.Child, p.height = file.Workflow, max(p.height, file.height+1)
	}
	if step.Child != nil {
		p.typeArguments(p.section(n, "params"), step)
	}
	outputs := p.section(n, "outputs")
	for i, key := range outputs.Keys {
		p.checkState(key)
		from := outputs.Items[i]
		step.Outputs = append(step.Outputs, workflow.Output{State: key.Text, From: p.text(from, "an output"), At: from.At})
		if child := step.Child; child != nil && !child.Broken && child.Parameter(from.Text) == nil && !child.IsState(from.Text) {
			names := append(child.ParameterNames(), child.StateNames()...)
			p.Errorf(diag.UnknownName, from.At, "%s has no parameter or state %q", child.Source.Name, from.Text).
				Notef("an output is a bare name; it has %s", diag.Some(names))
		}
	}
}

// typeArguments reads each literal scalar as text that a person typed, by the
// sub-workflow's type: 1.10 stays "1.10" for a string, and 010 is ten for a number.
func (p *parser) typeArguments(written *syntax.Node, step *workflow.Step) {
	arguments := step.Params
	for i, item := range written.Items {
		parameter := step.Child.Parameter(written.Keys[i].Text)
		if item.Kind != syntax.Scalar || item.IsNull() || !arguments.Items[i].Constant || parameter.Expects() == workflow.TypeAny {
			continue
		}
		if v, ok := decode.Typed(item.Text, parameter); ok {
			arguments.Items[i] = p.literal(item.At, v)
		}
	}
	step.Params = workflow.Collection(arguments.At, arguments.Keys, arguments.KeyAt, arguments.Items)
}
