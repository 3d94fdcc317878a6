package parse

import (
	"wfc/internal/diag"
	"wfc/internal/lang/decode"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/syntax"
	"wfc/internal/lang/workflow"
)

func (p *parser) include(n *syntax.Node, step *workflow.Step) {
	step.Params = p.inputs(n, step)
	if step.Part != "" {
		p.usePart(step)
	} else if target := n.Get("workflow"); p.Expect(target, syntax.Scalar, "workflow") {
		step.Path = target.Text
		file := p.load(target)
		step.Child, p.height = file.Workflow, max(p.height, file.height+1)
	}
	if written := n.Get(step.ParamsKey()); step.Child != nil && written != nil && written.Kind == syntax.Mapping {
		p.typeArguments(written, step)
	}
	if written := n.Get(step.Part); step.IsShape() && !n.Broken && (written == nil || written.Kind == syntax.Mapping) {
		for _, diagnostic := range workflow.CheckShapeArguments(step, step.Params.Keys.Names()) {
			p.Report(diagnostic)
		}
	}
	outputs := p.section(n, "outputs")
	for i, key := range outputs.Keys {
		p.checkState(key)
		from := outputs.Items[i]
		step.Outputs = append(step.Outputs, workflow.Output{State: key.Text, From: p.text(from, "an output"), At: from.At})
		if child := step.Child; child != nil && !child.Broken && child.Parameter(from.Text) == nil && !child.IsState(from.Text) {
			names := append(child.ParameterNames(), child.StateNames()...)
			p.Errorf(diag.UnknownName, from.At, "%s has no parameter or state %q", child.Title(), from.Text).
				Notef("an output is a bare name; it has %s", diag.Some(names))
		}
	}
}

// load returns the workflow at a path, which is nil after an error.
func (p *parser) load(path *syntax.Node) loadedFile {
	file, diagnostic := p.loader.load(path.Text, append([]diag.Range{path.At}, p.Callers...))
	if diagnostic != nil {
		p.Report(diagnostic.Place(path.At))
	}
	return file
}

// inputs parses what a step passes to its sub-workflow: a map, or one formula that gives a map.
func (p *parser) inputs(n *syntax.Node, step *workflow.Step) *workflow.Node {
	if written := n.Get(step.ParamsKey()); written != nil && written.IsString() {
		before := p.Errors
		if whole := p.stringNode(written, expr.RoleArgument); whole.Formula != nil && whole.Formula.Facts().Computed || p.Errors > before {
			return whole
		}
	}
	return p.arguments(n, step)
}

// typeArguments reads each literal scalar as text that a person typed, by the
// sub-workflow's type: 1.10 stays "1.10" for a string, and 010 is ten for a number.
func (p *parser) typeArguments(written *syntax.Node, step *workflow.Step) {
	arguments := step.Params
	for i, item := range written.Items {
		parameter := step.Child.Parameter(written.Keys[i].Text)
		if parameter.Form() != nil {
			p.checkKinds(item, parameter.Name, parameter.Units)
		}
		if item.Kind != syntax.Scalar || item.IsNull() || !arguments.Items[i].Constant || parameter.Expects() == workflow.TypeAny {
			continue
		}
		if v, ok := decode.Typed(item.Text, parameter); ok {
			arguments.Items[i] = p.literal(item.At, v)
		}
	}
	step.Params = workflow.Collection(arguments.At, arguments.Keys, arguments.KeyAt, arguments.Items)
}
