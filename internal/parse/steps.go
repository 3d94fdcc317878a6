package parse

import (
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/syntax"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

func (p *parser) steps(n *syntax.Node) []*workflow.Step {
	if !p.Expect(n, syntax.Sequence, "a list of steps") {
		return nil
	}
	steps := make([]*workflow.Step, len(n.Items))
	for i, item := range n.Items {
		steps[i] = p.step(item)
	}
	for _, group := range workflow.Groups(steps) {
		for _, step := range group[1:] {
			if diagnostic := workflow.CheckGroup(group[0], step); diagnostic != nil {
				p.Report(diagnostic)
			}
		}
	}
	return steps
}

func (p *parser) step(n *syntax.Node) *workflow.Step {
	step, before := &workflow.Step{At: n.At, Syntax: n}, p.Errors
	if !p.Expect(n, syntax.Mapping, "a step") {
		step.Broken = true
		return step
	}
	known := workflow.StepKeys
	if isCheck(n) {
		known = slices.Concat(known, workflow.CheckKeys)
	}
	step.Fields = p.fields(n, step, known)
	p.chooseKind(n, step, p.Errors > before)
	if step.OnFailure == workflow.Retry && (step.Kind == workflow.KindBlock || step.Kind == workflow.KindInclude) {
		p.Errorf(diag.BadValue, n.Get("on_failure").At, "only a call can be retried").
			Notef("here on_failure can be skip, which gives up the rest of these steps")
	}
	p.controls(n, step)
	switch step.Kind {
	case workflow.KindCall:
		p.call(n, step)
	case workflow.KindSet:
		p.set(n.Get("set"), step)
	case workflow.KindInclude:
		p.include(n, step)
	case workflow.KindRequire, workflow.KindAssert:
		p.check(n, step)
	}
	step.Broken = step.Kind == "" || p.Errors > before || n.Broken && step.Kind != workflow.KindBlock
	if step.Kind == workflow.KindBlock { // an error in one of its steps does not break the block
		step.Steps = p.steps(n.Get("steps"))
		if otherwise := n.Get("else"); otherwise != nil {
			step.Else = p.steps(otherwise)
		}
		step.Broken = step.Broken || slices.ContainsFunc([]string{"loop", "let", "condition"}, func(key string) bool {
			_, item := n.Entry(key)
			return item != nil && item.Broken
		})
	}
	return step
}

const stepKinds = "tool, steps, workflow, set, require and assert"

// isCheck reports whether a step can only be a requirement or an assertion, since it has no key of another kind.
func isCheck(step *syntax.Node) bool {
	for i, key := range step.Keys {
		if workflow.IsKind(key.Text) && !step.Items[i].IsNull() {
			return false
		}
	}
	return true
}

func (p *parser) chooseKind(n *syntax.Node, step *workflow.Step, hasTypo bool) {
	canCheck := isCheck(n)
	for i, key := range n.Keys {
		kind := workflow.Kind(key.Text)
		if n.Items[i].IsNull() || !workflow.IsKind(key.Text) && (!canCheck || !kind.IsCheck()) {
			continue
		}
		if step.Kind != "" {
			p.Errorf(diag.BadStructure, key.At, "a step has only one of %s; this has %s and %s", stepKinds, step.Kind, kind)
			return
		}
		step.Kind, step.At = kind, key.At
		if kind != workflow.KindBlock && kind != workflow.KindSet {
			step.At = n.Items[i].At
		}
		if kind != workflow.KindCall {
			p.Extension(key.At, "a step with "+key.Text)
		}
	}
	if step.Kind == "" {
		if !hasTypo && !n.Broken {
			p.Errorf(diag.BadStructure, n.At, "a step needs one of %s", stepKinds)
		}
		return
	}
	for i, key := range n.Keys {
		if known := workflow.StepKeys.Find(key.Text); known != nil && known.Kinds != nil && !slices.Contains(known.Kinds, step.Kind) &&
			!n.Items[i].IsNull() {
			var kinds []string
			for _, kind := range known.Kinds {
				kinds = append(kinds, string(kind))
			}
			p.Errorf(diag.BadStructure, key.At, "%s goes with %s, not with %s", key.Text, strings.Join(kinds, " or "), step.Kind)
		}
	}
}

// controls reads the loop, let and condition, which every kind of step takes.
func (p *parser) controls(n *syntax.Node, step *workflow.Step) {
	if loop := n.Get("loop"); loop != nil {
		step.Loop = p.loop(loop)
	}
	if key, _ := n.Entry("let"); key != nil {
		let := p.section(n, "let")
		for i, name := range let.Keys {
			step.Let = append(step.Let, workflow.Let{Local: p.local(name), Value: p.node(let.Items[i], expr.RoleArgument)})
		}
		if step.Let != nil {
			p.Extension(key.At, "let")
		}
	}
	condition := n.Get("condition")
	if condition == nil || condition.IsString() && strings.TrimSpace(condition.Text) == "" {
		return
	}
	step.Condition = p.expression(condition, "condition", expr.RoleCondition)
	if !condition.IsString() {
		p.Extension(condition.At, "a condition that is not a string")
	}
}

func (p *parser) local(n *syntax.Node) workflow.Local {
	if p.Expect(n, syntax.Scalar, "a variable's name") && !expr.IsName(n.Text) {
		p.Errorf(diag.BadStructure, n.At, "%q cannot be the name of a variable", n.Text).
			Notef("a name is letters, digits and _, does not start with a digit, and is no word of the language")
	}
	return workflow.Local{Name: n.Text, At: n.At}
}

func (p *parser) call(n *syntax.Node, step *workflow.Step) {
	step.Tool = p.textNode(n.Get("tool"), "tool")
	if hasPlaceholder(step.Tool) {
		p.Extension(step.At, "a placeholder in tool")
	}
	step.Params = p.arguments(n, step)
	if n.Get("params") == nil {
		p.Extension(step.At, "a step without params")
	}
}

func (p *parser) arguments(n *syntax.Node, step *workflow.Step) *workflow.Node {
	arguments := p.node(p.section(n, "params"), expr.RoleArgument)
	if n.Get("params") == nil {
		arguments.At = step.At
	}
	return arguments
}

func (p *parser) set(n *syntax.Node, step *workflow.Step) {
	if !p.Expect(n, syntax.Mapping, "set") {
		return
	}
	for _, key := range n.Keys {
		p.checkState(key)
	}
	step.Params = p.node(n, expr.RoleArgument)
}

func (p *parser) check(n *syntax.Node, step *workflow.Step) {
	step.Check = p.checkExpression(n.Get(string(step.Kind)), string(step.Kind))
	if message := n.Get("message"); message != nil {
		step.Message = p.textNode(message, "message")
	}
}

func (p *parser) checkExpression(n *syntax.Node, key string) *workflow.Node {
	if n.Kind == syntax.Sequence {
		p.Errorf(diag.BadStructure, n.At, "%s takes one expression, not a list", key).Notef("write a step for each, or join them with and")
		return p.literal(n.At, value.Value{})
	}
	return p.expression(n, key, expr.RoleCondition)
}

func (p *parser) checkState(key *syntax.Node) {
	switch w := p.workflow; {
	case w.IsState(key.Text) && w.Parameter(key.Text) != nil:
		p.Report(diag.Warningf(diag.ShadowedName, key.At, "this changes the state %q, but reading that name gives the parameter", key.Text))
	case w.IsState(key.Text):
	case w.Parameter(key.Text) != nil:
		p.Errorf(diag.BadStructure, key.At, "%q is a parameter, which cannot change", key.Text).Notef("only names under state: can be set")
	default:
		p.Report(diag.Errorf(diag.UnknownName, key.At, "%q is not declared under state:", key.Text).Suggest(key.Text, w.StateNames))
	}
}
