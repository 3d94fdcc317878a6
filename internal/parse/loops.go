package parse

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/syntax"
	"wfc/internal/lang/workflow"
	"wfc/internal/limit"
)

// loop returns nil for a loop with an error.
func (p *parser) loop(n *syntax.Node) *workflow.Loop {
	before := p.Errors
	if !p.Expect(n, syntax.Mapping, "loop") || n.Broken {
		return nil
	}
	loop := &workflow.Loop{At: n.At}
	form := p.loopForm(n)
	if p.Errors > before {
		return nil
	}
	switch source := n.Get(form); form {
	case "range":
		loop.Ranges = []workflow.Bounds{p.bounds(source)}
	case "ranges":
		if p.Expect(source, syntax.Sequence, "ranges") {
			for _, item := range source.Items {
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
	if p.Errors > before {
		return nil
	}
	loop.Signature = signature(loop)
	return loop
}

// loopForm returns the key that gives the loop its values.
func (p *parser) loopForm(n *syntax.Node) string {
	form, before := "", p.Errors
	for i, key := range n.Keys {
		if p.isOwnKey(key) {
			continue
		}
		known := workflow.LoopKeys.Find(key.Text)
		if known != nil && known.NotInRouter {
			p.Extension(key.At, "loop."+key.Text)
		}
		switch {
		case known == nil:
			p.Errorf(diag.UnknownKey, key.At, "a loop has no key %q", key.Text).
				CorrectOr(key.Text, workflow.LoopKeys.Names(), "its keys are "+diag.Some(workflow.LoopKeys.Names()))
		case n.Items[i].IsNull() || !slices.Contains([]string{"range", "ranges", "values", "while"}, key.Text):
		case form != "":
			p.Errorf(diag.BadLoop, key.At, "a loop has only one of range, ranges, values and while; this has %s and %s", form, key.Text)
		default:
			form = key.Text
		}
	}
	if form == "" && p.Errors == before {
		p.Errorf(diag.BadLoop, n.At, "a loop needs one of range, ranges, values and while")
	}
	return form
}

func (p *parser) bounds(n *syntax.Node) workflow.Bounds {
	var bounds workflow.Bounds
	searched := n.Text
	if p.workflow.Scripted { // a spread is no range
		searched = strings.ReplaceAll(searched, "...", "   ")
	}
	switch dots := strings.Index(searched, ".."); {
	case n.Kind == syntax.Sequence && len(n.Items) == 2:
		bounds = workflow.Bounds{From: p.count(n.Items[0], "the start of a range"), To: p.count(n.Items[1], "the end of a range")}
		if !bounds.From.Constant || !bounds.To.Constant {
			p.Extension(n.At, "an expression in range: [a, b]")
		}
	case dots >= 0:
		bounds = p.boundsAt(n, dots)
	default:
		p.Errorf(diag.BadLoop, n.At, `a range is written "1..n" or [1, n], not %s`, n.Describe())
	}
	return bounds
}

// boundsAt parses a range such as 1..n, whose dots are at an offset.
func (p *parser) boundsAt(n *syntax.Node, dots int) workflow.Bounds {
	text := n.LocatedText()
	bounds := workflow.Bounds{From: p.piece(text.Slice(0, dots)), To: p.piece(text.Slice(dots+2, len(n.Text)).Trim())}
	if hasPlaceholder(bounds.From) || hasPlaceholder(bounds.To) {
		p.Extension(n.At, "a placeholder in a range")
	}
	return bounds
}

// count parses a number of a loop, which may be an expression or a $ form.
func (p *parser) count(n *syntax.Node, what string) *workflow.Node {
	if !p.workflow.Scripted && strings.HasPrefix(n.Text, "$") && !strings.HasPrefix(n.Text, "$AUTO_") {
		return p.node(n, expr.RoleArgument)
	}
	return p.expression(n, what, expr.RoleExpression)
}

func (p *parser) loopValues(n *syntax.Node, loop *workflow.Loop) {
	before := p.Errors
	loop.Values = p.node(n, expr.RoleArgument)
	p.CheckSize(loop.Values.Written(), n.At) // the signature spells it out
	switch formula := loop.Values.Formula; {
	case n.Kind == syntax.Sequence:
		noteAmbiguous(n, loop)
	case formula != nil && formula.Facts().Computed:
		p.Extension(n.At, "loop.values that is not written as a list")
	case p.Errors == before:
		diagnostic := p.Errorf(diag.BadLoop, n.At, "a loop's values must be a list, not %s", n.Describe())
		if name := strings.Trim(n.Text, "{}"); expr.IsName(name) {
			diagnostic.Notef("to loop over the list in a variable, write %s%s", p.formulaSign(), name)
		}
	}
}

func noteAmbiguous(list *syntax.Node, loop *workflow.Loop) {
	for _, item := range list.Items {
		if item.IsAmbiguous() {
			loop.Ambiguous = append(loop.Ambiguous, workflow.Setting{At: item.At, Value: item.Value, Typed: item.Text})
		}
	}
}

// productLoop marks a loop that has both variables and values as a Cartesian product, and checks that it has one list for each variable,
// as in variables: [x, y] with values: [[1, 2], [3, 4]]. Lists that a formula computes cannot be checked here.
func (p *parser) productLoop(values, variables *syntax.Node, loop *workflow.Loop) {
	loop.IsProduct = true
	p.Extension(variables.At, "variables with values")
	if count := len(loop.Variables); count == 0 || values.Kind == syntax.Sequence && len(values.Items) != count {
		p.Report(workflow.WrongNumberOfLists(loop, len(values.Items)))
		return
	}
	for i, list := range values.Items {
		if formula := loop.Values.Items[i].Formula; list.Kind == syntax.Sequence {
			noteAmbiguous(list, loop)
		} else if formula == nil || !formula.Facts().Computed {
			p.Errorf(diag.BadLoop, list.At, "the values of %s must be a list, not %s", loop.Variables[i].Name, list.Describe())
		}
	}
}

func (p *parser) loopVariables(n *syntax.Node, form string, loop *workflow.Loop) {
	one, several := n.Get("variable"), n.Get("variables")
	switch {
	case form == "while" && (one != nil || several != nil):
		p.Errorf(diag.BadLoop, cmp.Or(one, several).At, "a while loop has no variable").Notef("index: NAME names its position")
	case form == "ranges" && several == nil, form == "range" && several != nil, one != nil && several != nil:
		p.Errorf(diag.BadLoop, n.At, "variables goes with ranges or values, and variable with range or values")
	case several != nil:
		for _, name := range p.textNodes(several, "variables") {
			loop.Variables = append(loop.Variables, p.local(name))
		}
		switch count := len(loop.Variables); {
		case count > limit.Nesting.Max():
			p.Errorf(diag.Limit, several.At, "this is nested more than %s deep", limit.Nesting)
		case form == "values":
			p.productLoop(n.Get(form), several, loop)
		case count != len(loop.Ranges) || count == 0:
			p.Errorf(diag.BadLoop, several.At, "this loop has %s but %s",
				diag.Count(count, "variable"), diag.Count(len(loop.Ranges), "range"))
		}
	case one != nil:
		loop.Variables = []workflow.Local{p.local(one)}
	default:
		loop.Index.Name = "index"
		if form != "while" {
			loop.Variables = []workflow.Local{{Name: "item"}}
			p.Extension(n.At, "a loop without a variable")
		}
	}
	if index := n.Get("index"); index != nil {
		loop.Index = p.local(index)
	}
	seen := map[string]bool{}
	for _, local := range append(slices.Clone(loop.Variables), loop.Index) {
		if seen[local.Name] {
			p.Errorf(diag.BadLoop, local.At, "this loop binds %q twice", local.Name)
		}
		seen[local.Name] = true
	}
}

func (p *parser) loopOptions(n *syntax.Node, loop *workflow.Loop) {
	if group := n.Get("group"); group != nil {
		loop.Group, loop.GroupAt = p.text(group, "group"), group.At
	}
	if step := n.Get("step"); step != nil {
		loop.Step = p.count(step, "step")
		switch {
		case loop.Ranges == nil:
			p.Errorf(diag.BadLoop, step.At, "step goes with range or ranges")
		case loop.Step.Constant && !loop.Step.Value.Truth():
			p.Errorf(diag.BadLoop, step.At, "a range's step cannot be 0")
		}
	}
	if most := n.Get("max_iterations"); most != nil {
		loop.MaxIterations = p.count(most, "max_iterations")
	}
}

func signature(loop *workflow.Loop) string {
	parts := []string{loop.Index.Name, strconv.FormatBool(loop.IsProduct)}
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
