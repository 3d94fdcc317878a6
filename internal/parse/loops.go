package parse

import (
	"cmp"
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
)

// loop returns nil for a loop with a fault.
func (p *parser) loop(n *node) *workflow.Loop {
	before := p.errors
	if !p.expect(n, mapping, "loop") || n.broken {
		return nil
	}
	loop := &workflow.Loop{At: n.at}
	form := p.loopForm(n)
	if p.errors > before {
		return nil
	}
	switch source := n.get(form); form {
	case "range":
		loop.Ranges = []workflow.Bounds{p.bounds(source)}
	case "ranges":
		if p.expect(source, sequence, "ranges") {
			for _, item := range source.items {
				loop.Ranges = append(loop.Ranges, p.bounds(item))
			}
		}
	case "values":
		p.loopValues(source, loop)
	case "while":
		loop.While = p.expression(source, "while", expr.RoleCondition)
	}
	p.loopVariables(n, form, loop)
	p.loopOptions(n, loop)
	if p.errors > before {
		return nil
	}
	loop.Signature = signature(loop)
	return loop
}

// loopForm returns the key that gives the loop its values.
func (p *parser) loopForm(n *node) string {
	form, before := "", p.errors
	for i, key := range n.keys {
		switch key.text {
		case "while", "step", "index", "max_iterations":
			p.extension(key.at, "loop."+key.text)
		}
		switch {
		case !slices.Contains(LoopKeys(), key.text):
			diagnostic := p.errorf(diag.UnknownKey, key.at, "a loop has no key %q", key.text)
			diagnostic.Notef("%s", cmp.Or(diag.DidYouMean(key.text, LoopKeys()), "its keys are "+diag.Some(LoopKeys())))
		case n.items[i].isNull() || !slices.Contains([]string{"range", "ranges", "values", "while"}, key.text):
		case form != "":
			p.errorf(diag.BadLoop, key.at, "a loop has only one of range, ranges, values and while; this has %s and %s", form, key.text)
		default:
			form = key.text
		}
	}
	if form == "" && p.errors == before {
		p.errorf(diag.BadLoop, n.at, "a loop needs one of range, ranges, values and while")
	}
	return form
}

func (p *parser) bounds(n *node) workflow.Bounds {
	var bounds workflow.Bounds
	searched := n.text
	if p.workflow.Scripted { // a spread is no range
		searched = strings.ReplaceAll(searched, "...", "   ")
	}
	switch dots := strings.Index(searched, ".."); {
	case n.kind == sequence && len(n.items) == 2:
		bounds = workflow.Bounds{From: p.count(n.items[0], "the start of a range"), To: p.count(n.items[1], "the end of a range")}
		if !bounds.From.Constant || !bounds.To.Constant {
			p.extension(n.at, "an expression in range: [a, b]")
		}
	case dots >= 0:
		text := n.locatedText()
		bounds = workflow.Bounds{From: p.piece(text.Slice(0, dots)), To: p.piece(text.Slice(dots+2, len(n.text)))}
		if hasPlaceholder(bounds.From) || hasPlaceholder(bounds.To) {
			p.extension(n.at, "a placeholder in a range")
		}
	default:
		p.errorf(diag.BadLoop, n.at, `a range is written "1..n" or [1, n], not %s`, n.describe())
	}
	return bounds
}

// count compiles a number of a loop, which may be an expression or a $ form.
func (p *parser) count(n *node, what string) *workflow.Node {
	if !p.workflow.Scripted && strings.HasPrefix(n.text, "$") && !strings.HasPrefix(n.text, "$AUTO_") {
		return p.node(n, expr.RoleArgument)
	}
	return p.expression(n, what, expr.RoleExpression)
}

func (p *parser) loopValues(n *node, loop *workflow.Loop) {
	before := p.errors
	loop.Values = p.node(n, expr.RoleArgument)
	p.checkSize(loop.Values.Written(), n.at) // the signature spells it out
	switch formula := loop.Values.Formula; {
	case n.kind == sequence:
		for _, item := range n.items {
			if item.isAmbiguous() {
				loop.Ambiguous = append(loop.Ambiguous, workflow.Setting{At: item.at, Value: item.value, Typed: item.text})
			}
		}
	case formula != nil && formula.Facts().Computed:
		p.extension(n.at, "loop.values that is not written as a list")
	case p.errors == before:
		diagnostic := p.errorf(diag.BadLoop, n.at, "a loop's values must be a list, not %s", n.describe())
		if name := strings.Trim(n.text, "{}"); expr.IsName(name) {
			diagnostic.Notef("to loop over the list in a variable, write $%s", name)
		}
	}
}

func (p *parser) loopVariables(n *node, form string, loop *workflow.Loop) {
	one, several := n.get("variable"), n.get("variables")
	switch {
	case form == "while" && (one != nil || several != nil):
		p.errorf(diag.BadLoop, cmp.Or(one, several).at, "a while loop has no variable").Notef("index: NAME names its position")
	case form == "ranges" && several == nil, form != "ranges" && several != nil, one != nil && several != nil:
		p.errorf(diag.BadLoop, n.at, "variables goes with ranges, and variable with range or values")
	case several != nil:
		for _, name := range p.textNodes(several, "variables") {
			loop.Variables = append(loop.Variables, p.local(name))
		}
		if len(loop.Variables) != len(loop.Ranges) || len(loop.Ranges) == 0 {
			p.errorf(diag.BadLoop, several.at, "this loop has %s but %s", diag.Count(len(loop.Variables), "variable"), diag.Count(len(loop.Ranges), "range"))
		} else if len(loop.Ranges) > maxDepth {
			p.report(tooDeep(several.at))
		}
	case one != nil:
		loop.Variables = []workflow.Local{p.local(one)}
	default:
		loop.Index.Name = "index"
		if form != "while" {
			loop.Variables = []workflow.Local{{Name: "item"}}
			p.extension(n.at, "a loop without a variable")
		}
	}
	if index := n.get("index"); index != nil {
		loop.Index = p.local(index)
	}
	seen := map[string]bool{}
	for _, local := range append(slices.Clone(loop.Variables), loop.Index) {
		if seen[local.Name] {
			p.errorf(diag.BadLoop, local.At, "this loop binds %q twice", local.Name)
		}
		seen[local.Name] = true
	}
}

func (p *parser) loopOptions(n *node, loop *workflow.Loop) {
	if group := n.get("group"); group != nil {
		loop.Group, loop.GroupAt = p.text(group, "group"), group.at
	}
	if step := n.get("step"); step != nil {
		loop.Step = p.count(step, "step")
		switch {
		case loop.Ranges == nil:
			p.errorf(diag.BadLoop, step.at, "step goes with range or ranges")
		case loop.Step.Constant && !loop.Step.Value.Truth():
			p.errorf(diag.BadLoop, step.at, "a range's step cannot be 0")
		}
	}
	if most := n.get("max_iterations"); most != nil {
		loop.MaxIterations = p.count(most, "max_iterations")
	}
}

func signature(loop *workflow.Loop) string {
	parts := []string{loop.Index.Name}
	for _, variable := range loop.Variables {
		parts = append(parts, variable.Name)
	}
	for _, n := range loop.Nodes() {
		parts = append(parts, "|")
		switch n {
		case nil:
		case loop.Values: // space inside its strings counts
			parts = append(parts, n.Written().String())
		default:
			parts = append(parts, strings.ReplaceAll(n.Source(), " ", ""))
		}
	}
	return strings.Join(parts, " ")
}
