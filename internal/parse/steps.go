package parse

import (
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
)

func (p *parser) steps(n *node) []*workflow.Step {
	if !p.expect(n, sequence, "a list of steps") {
		return nil
	}
	steps := make([]*workflow.Step, len(n.items))
	for i, item := range n.items {
		steps[i] = p.step(item)
	}
	for _, group := range workflow.Groups(steps) {
		for _, step := range group[1:] {
			if diagnostic := workflow.CheckGroup(group[0], step); diagnostic != nil {
				p.report(diagnostic)
			}
		}
	}
	return steps
}

func (p *parser) step(n *node) *workflow.Step {
	step, before := &workflow.Step{At: n.at}, p.errors
	if !p.expect(n, mapping, "a step") {
		step.Broken = true
		return step
	}
	step.Fields = p.fields(n, step)
	p.chooseKind(n, step, p.errors > before)
	p.controls(n, step)
	switch step.Kind {
	case workflow.KindCall:
		p.call(n, step)
	case workflow.KindSet:
		p.set(n.get("set"), step)
	case workflow.KindInclude:
		p.include(n, step)
	}
	if step.Kind == workflow.KindCall || step.Kind == workflow.KindSet {
		numberLeaves(step)
	}
	step.Broken = step.Kind == "" || p.errors > before || n.broken && step.Kind != workflow.KindBlock
	if step.Kind == workflow.KindBlock { // a fault in one of its steps does not break the block
		step.Steps = p.steps(n.get("steps"))
		if otherwise := n.get("else"); otherwise != nil {
			step.Else = p.steps(otherwise)
		}
		step.Broken = step.Broken || slices.ContainsFunc([]string{"loop", "let", "condition"}, func(key string) bool {
			_, item := n.entry(key)
			return item != nil && item.broken
		})
	}
	return step
}

func (p *parser) chooseKind(n *node, step *workflow.Step, hasSlip bool) {
	for i, key := range n.keys {
		kind := workflow.Kind(key.text)
		if n.items[i].isNull() || !isKindKey(key.text) {
			continue
		}
		if step.Kind != "" {
			p.errorf(diag.BadStructure, key.at, "a step has only one of tool, steps, workflow and set; this has %s and %s", step.Kind, kind)
			return
		}
		step.Kind, step.At = kind, key.at
		if kind == workflow.KindCall || kind == workflow.KindInclude {
			step.At = n.items[i].at
		}
		if kind != workflow.KindCall {
			p.extension(key.at, "a step with "+key.text)
		}
	}
	if step.Kind == "" {
		if !hasSlip && !n.broken {
			p.errorf(diag.BadStructure, n.at, "a step needs one of tool, steps, workflow and set")
		}
		return
	}
	for i, key := range n.keys {
		if kinds := kindsThatTake(key.text); kinds != "" && !strings.Contains(kinds, string(step.Kind)) && !n.items[i].isNull() {
			p.errorf(diag.BadStructure, key.at, "%s goes with %s, not with %s", key.text, kinds, step.Kind)
		}
	}
}

// kindsThatTake returns "" for a key that every kind of step takes.
func kindsThatTake(key string) string {
	switch key {
	case "params":
		return "tool or workflow"
	case "else":
		return "steps"
	case "outputs":
		return "workflow"
	case "timeout", "max_retries", "retry_delay", "priority", "on_failure":
		return "tool"
	}
	return ""
}

// controls reads the loop, let and condition, which every kind of step takes.
func (p *parser) controls(n *node, step *workflow.Step) {
	if loop := n.get("loop"); loop != nil {
		step.Loop = p.loop(loop)
	}
	let := p.section(n, "let")
	for i, key := range let.keys {
		step.Let = append(step.Let, workflow.Binding{Local: p.local(key), Value: p.node(let.items[i], expr.RoleArgument)})
	}
	if key, _ := n.entry("let"); step.Let != nil {
		p.extension(key.at, "let")
	}
	condition := n.get("condition")
	if condition == nil || condition.isString() && strings.TrimSpace(condition.text) == "" {
		return
	}
	step.Condition = p.expression(condition, "condition", expr.RoleCondition)
	if !condition.isString() {
		p.extension(condition.at, "a condition that is not a string")
	}
}

func (p *parser) local(n *node) workflow.Local {
	if p.expect(n, scalar, "a variable's name") && !expr.IsName(n.text) {
		p.errorf(diag.BadStructure, n.at, "%q cannot be the name of a variable", n.text).
			Notef("a name is letters, digits and _, does not start with a digit, and is no word of the language")
	}
	return workflow.Local{Name: n.text, At: n.at}
}

func (p *parser) call(n *node, step *workflow.Step) {
	step.Tool = p.textNode(n.get("tool"), "tool")
	if hasPlaceholder(step.Tool) {
		p.extension(step.At, "a placeholder in tool")
	}
	step.Params = p.arguments(n, step)
	if n.get("params") == nil {
		p.extension(step.At, "a step without params")
	}
}

func (p *parser) arguments(n *node, step *workflow.Step) *workflow.Node {
	arguments := p.node(p.section(n, "params"), expr.RoleArgument)
	if n.get("params") == nil {
		arguments.At = step.At
	}
	return arguments
}

func (p *parser) set(n *node, step *workflow.Step) {
	if !p.expect(n, mapping, "set") {
		return
	}
	for _, key := range n.keys {
		p.checkState(key)
	}
	step.Params = p.node(n, expr.RoleArgument)
}

func (p *parser) checkState(key *node) {
	switch w := p.workflow; {
	case w.IsState(key.text) && w.Parameter(key.text) != nil:
		p.report(diag.Warningf(diag.ShadowedName, key.at, "this changes the state %q, but reading that name gives the parameter", key.text))
	case w.IsState(key.text):
	case w.Parameter(key.text) != nil:
		p.errorf(diag.BadStructure, key.at, "%q is a parameter, which cannot change", key.text).Notef("only names under state: can be set")
	default:
		p.report(diag.Errorf(diag.UnknownName, key.at, "%q is not declared under state:", key.text).Suggest(key.text, w.StateNames))
	}
}

func numberLeaves(step *workflow.Step) {
	for _, part := range []*workflow.Node{step.Condition, step.Tool, step.Params, step.Fields} {
		for leaf := range part.Formulas() {
			leaf.Leaf, step.Leaves = len(step.Leaves), append(step.Leaves, leaf)
		}
	}
}
