package parse

import (
	"math"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/decode"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/syntax"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// declarations reads defaults, parameters, modifiers and state.
func (p *parser) declarations(root *syntax.Node) {
	w := p.workflow
	for i, key := range root.Keys { // in the file's order, which is the order that explain shows
		if key.Text != "defaults" && key.Text != "parameters" {
			continue
		}
		w.LostNames = w.LostNames || root.Items[i].Kind != syntax.Mapping && !root.Items[i].IsNull()
		for _, name := range root.Items[i].Keys {
			w.Declare(name.Text, name.At)
		}
	}
	defaults, parameters := p.section(root, "defaults"), p.section(root, "parameters")
	for i, key := range defaults.Keys {
		p.declare(key, defaults.Items[i], func(parameter *workflow.Parameter, item *syntax.Node) {
			parameter.Preset = p.initial(key, item)
		})
	}
	for i, key := range parameters.Keys {
		p.declare(key, parameters.Items[i], func(parameter *workflow.Parameter, item *syntax.Node) {
			parameter.At, parameter.IsListed = key.At, true
			p.parameter(parameter, item)
		})
	}
	state := p.section(root, "state")
	stateKey, _ := root.Entry("state")
	isWritten := stateKey != nil && strings.Contains(stateKey.At.Text(), "state") // and not only guessed from a typo
	for i, key := range state.Keys {
		item := state.Items[i]
		name := expr.LeadingName(strings.TrimPrefix(item.Text, "$"))
		if isWritten && item.IsString() && (expr.IsCalculation(item.Text) || item.Text == "$"+name && w.Parameter(name) != nil) {
			p.Errorf(diag.BadValue, item.At, "the first value of state is data, and is never evaluated").
				Notef("start the steps with set: {%s: ...}", key.Text)
		}
		w.DeclareState(p.Setting(key, item))
	}
	if len(state.Keys) > 0 {
		p.Extension(stateKey.At, "state")
	}
	p.modifiers(p.section(root, "modifiers"))
}

func (p *parser) declare(key, item *syntax.Node, read func(*workflow.Parameter, *syntax.Node)) {
	parameter, before := p.workflow.Parameter(key.Text), p.Errors
	read(parameter, item)
	parameter.Broken = parameter.Broken || item.Broken || p.Errors > before
}

func (p *parser) initial(key, item *syntax.Node) *workflow.Setting {
	p.refuseCalculations(item, key.Text)
	return new(p.Setting(key, item))
}

func (p *parser) refuseCalculations(n *syntax.Node, name string) {
	if n.IsString() && expr.IsCalculation(n.Text) {
		p.Errorf(diag.BadValue, n.At, "this value is data, and is never calculated").
			Notef(`for a formula, write parameters: {%s: {computed: "..."}}`, name)
	}
	for _, item := range n.Items {
		p.refuseCalculations(item, name)
	}
}

func (p *parser) parameter(parameter *workflow.Parameter, n *syntax.Node) {
	if !n.IsNull() && n.Kind != syntax.Mapping {
		p.Errorf(diag.BadStructure, n.At, "a parameter is a mapping of type, default, range and the like, not %s", n.Describe()).
			Notef("write {default: %s}, or put the name under defaults", diag.Shorten(n.At.Text(), 40))
		return
	}
	for i, key := range n.Keys {
		if p.isCustomKey(key, n.Items[i], workflow.ParameterKeys) {
			p.warnIfForeign(key, n.Items[i], workflow.ParameterKeys, foreignParameterKeys)
		}
	}
	if _, item := n.Entry("default"); item != nil {
		parameter.Default = p.initial(&syntax.Node{Text: parameter.Name, At: parameter.At}, item)
	}
	if item := n.Get("type"); item != nil {
		parameter.Type, parameter.TypeWritten = p.parameterType(item), true
	} else {
		parameter.Type = parameter.Expects()
	}
	if item := n.Get("range"); item != nil {
		parameter.Range = p.interval(item)
	}
	if item := n.Get("enum"); item != nil {
		parameter.Enum = p.enum(item, parameter.Type)
	}
	if item := n.Get("computed"); item != nil {
		parameter.Computed = p.expression(item, "computed", expr.RoleExpression)
	}
	if item := n.Get("depends_on"); item != nil {
		parameter.DependsOn = p.texts(item, "depends_on")
	}
	if item := n.Get("semantic_hints"); item != nil { // only the router reads them, so nothing in them is an error here
		parameter.Hints = (&decode.Reader{Diagnostics: new(diag.List)}).Data(item)
	}
	if item := n.Get("group"); item != nil {
		parameter.Group = item.Text
	}
	if item := n.Get("description"); item != nil {
		parameter.Description = p.text(item, "description")
	}
}

func (p *parser) parameterType(n *syntax.Node) workflow.Type {
	switch name := p.text(n, "type"); name {
	case "float", "int", "bool", "string", "list", "map":
		return workflow.Type(name)
	case "array":
		return workflow.TypeList
	case "json":
		return workflow.TypeMap
	}
	p.Errorf(diag.BadStructure, n.At, "unknown type %s", n.Describe()).Notef("the types are float, int, bool, string, list and map")
	return workflow.TypeAny
}

func (p *parser) interval(n *syntax.Node) *workflow.Interval {
	isEnd := func(end *syntax.Node) bool { return end.Value.IsNumber() && !math.IsNaN(end.Value.Float()) }
	if n.Kind != syntax.Sequence || len(n.Items) != 2 || !isEnd(n.Items[0]) || !isEnd(n.Items[1]) {
		p.Errorf(diag.BadStructure, n.At, "a parameter's range is two numbers, [min, max]")
		return nil
	}
	interval := &workflow.Interval{Min: n.Items[0].Value, Max: n.Items[1].Value}
	if interval.Min.Float() > interval.Max.Float() {
		p.Errorf(diag.BadStructure, n.At, "this range is empty: its minimum is above its maximum")
	}
	return interval
}

func (p *parser) enum(n *syntax.Node, of workflow.Type) value.Value {
	entries := []*syntax.Node{n}
	if n.Kind != syntax.Scalar && p.Expect(n, syntax.Sequence, "enum") {
		entries = n.Items
	}
	var choices []value.Value
	for _, entry := range entries {
		if of == workflow.TypeString && entry.Kind == syntax.Scalar {
			choices = append(choices, value.String(entry.Text))
		} else {
			choices = append(choices, p.Data(entry))
		}
	}
	if choices == nil {
		p.Errorf(diag.BadStructure, n.At, "this enum is empty, so no value could fit it")
		return value.Value{}
	}
	return value.List(choices...)
}

func (p *parser) modifiers(n *syntax.Node) {
	for i, phrase := range n.Keys {
		settings := n.Items[i]
		if settings.IsNull() || !p.Expect(settings, syntax.Mapping, "a modifier") {
			continue
		}
		modifier := workflow.Modifier{Phrase: phrase.Text}
		for j, key := range settings.Keys {
			switch {
			case key.Text == "negative_signals":
				// Wfc has never refused what stands here.
				modifier.NegativeSignals = (&decode.Reader{Diagnostics: new(diag.List)}).Data(settings.Items[j])
			case p.workflow.IsState(key.Text) && p.workflow.Parameter(key.Text) == nil:
				p.Report(workflow.StateIsNoParameter(key.Text, key.At))
			default:
				modifier.Settings = append(modifier.Settings, p.Setting(key, settings.Items[j]))
			}
		}
		p.workflow.AddModifier(modifier)
	}
}
