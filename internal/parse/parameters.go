package parse

import (
	"math"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// declarations reads defaults, parameters, modifiers and state.
func (p *parser) declarations(root *node) {
	w := p.workflow
	for i, key := range root.keys { // in the file's order, which is the order that explain shows
		if key.text != "defaults" && key.text != "parameters" || root.items[i].kind != mapping {
			continue
		}
		for _, name := range root.items[i].keys {
			w.Declare(name.text, name.at)
		}
	}
	defaults, parameters := p.section(root, "defaults"), p.section(root, "parameters")
	for i, key := range defaults.keys {
		p.declare(key, defaults.items[i], func(parameter *workflow.Parameter, item *node) {
			parameter.Preset = p.initial(key, item)
		})
	}
	for i, key := range parameters.keys {
		p.declare(key, parameters.items[i], func(parameter *workflow.Parameter, item *node) {
			parameter.At = key.at
			p.parameter(parameter, item)
		})
	}
	state := p.section(root, "state")
	for i, key := range state.keys {
		item := state.items[i]
		name := expr.LeadingName(strings.TrimPrefix(item.text, "$"))
		if item.isString() && (expr.IsCalculation(item.text) || item.text == "$"+name && w.Parameter(name) != nil) {
			p.errorf(diag.BadValue, item.at, "the first value of state is data, and is never evaluated").
				Notef("start the steps with set: {%s: ...}", key.text)
		}
		w.DeclareState(p.setting(key, item))
	}
	if key, _ := root.entry("state"); len(state.keys) > 0 {
		p.extension(key.at, "state")
	}
	p.modifiers(p.section(root, "modifiers"))
}

func (p *parser) declare(key, item *node, read func(*workflow.Parameter, *node)) {
	parameter, before := p.workflow.Parameter(key.text), p.errors
	read(parameter, item)
	parameter.Broken = parameter.Broken || item.broken || p.errors > before
}

func (p *parser) initial(key, item *node) *workflow.Setting {
	p.refuseCalculations(item, key.text)
	return new(p.setting(key, item))
}

func (p *parser) refuseCalculations(n *node, name string) {
	if n.isString() && expr.IsCalculation(n.text) {
		p.errorf(diag.BadValue, n.at, "this value is data, and is never calculated").
			Notef(`for a formula, write parameters: {%s: {computed: "..."}}`, name)
	}
	for _, item := range n.items {
		p.refuseCalculations(item, name)
	}
}

func (p *parser) parameter(parameter *workflow.Parameter, n *node) {
	if !n.isNull() && n.kind != mapping {
		p.errorf(diag.BadStructure, n.at, "a parameter is a mapping of type, default, range and the like, not %s", n.describe()).
			Notef("write {default: %s}, or put the name under defaults", diag.Shorten(n.at.Text(), 40))
		return
	}
	for i, key := range n.keys {
		p.isOwnKey(key, n.items[i], ParameterKeys())
	}
	if _, item := n.entry("default"); item != nil {
		parameter.Default = p.initial(&node{text: parameter.Name, at: parameter.At}, item)
	}
	if item := n.get("type"); item != nil {
		parameter.Type, parameter.TypeWritten = p.parameterType(item), true
	} else {
		parameter.Type = parameter.Expects()
	}
	if item := n.get("range"); item != nil {
		parameter.Range = p.interval(item)
	}
	if item := n.get("enum"); item != nil {
		parameter.Enum = p.enum(item, parameter.Type)
	}
	if item := n.get("computed"); item != nil {
		parameter.Computed = p.expression(item, "computed", expr.RoleExpression)
	}
	if item := n.get("depends_on"); item != nil {
		parameter.DependsOn = p.texts(item, "depends_on")
	}
	if item := n.get("description"); item != nil {
		parameter.Description = p.text(item, "description")
	}
}

func (p *parser) parameterType(n *node) workflow.Type {
	switch name := p.text(n, "type"); name {
	case "float", "int", "bool", "string", "list", "map":
		return workflow.Type(name)
	case "array":
		return workflow.TypeList
	case "json":
		return workflow.TypeMap
	}
	p.errorf(diag.BadStructure, n.at, "unknown type %s", n.describe()).Notef("the types are float, int, bool, string, list and map")
	return workflow.TypeAny
}

func (p *parser) interval(n *node) *workflow.Interval {
	isEnd := func(end *node) bool { return end.value.IsNumber() && !math.IsNaN(end.value.Float()) }
	if n.kind != sequence || len(n.items) != 2 || !isEnd(n.items[0]) || !isEnd(n.items[1]) {
		p.errorf(diag.BadStructure, n.at, "a parameter's range is two numbers, [min, max]")
		return nil
	}
	interval := &workflow.Interval{Min: n.items[0].value, Max: n.items[1].value}
	if interval.Min.Float() > interval.Max.Float() {
		p.errorf(diag.BadStructure, n.at, "this range is empty: its minimum is above its maximum")
	}
	return interval
}

func (p *parser) enum(n *node, of workflow.Type) []value.Value {
	entries := []*node{n}
	if n.kind != scalar && p.expect(n, sequence, "enum") {
		entries = n.items
	}
	var choices []value.Value
	for _, entry := range entries {
		if of == workflow.TypeString && entry.kind == scalar {
			choices = append(choices, value.String(entry.text))
		} else {
			choices = append(choices, p.data(entry))
		}
	}
	if choices == nil {
		p.errorf(diag.BadStructure, n.at, "this enum is empty, so no value could fit it")
	}
	return choices
}

// checkModifiers follows Finish, which knows what the file reads.
func (p *parser) checkModifiers() {
	for _, modifier := range p.workflow.Modifiers {
		for _, setting := range modifier.Settings {
			if !p.workflow.Takes(setting.Name) {
				p.report(diag.Warningf(diag.UnknownParameter, setting.NameAt, "this modifier sets %q, which the workflow neither declares nor reads", setting.Name).
					Suggest(setting.Name, p.workflow.ParameterNames))
			}
		}
	}
}

func (p *parser) modifiers(n *node) {
	for i, phrase := range n.keys {
		settings := n.items[i]
		if settings.isNull() || !p.expect(settings, mapping, "a modifier") {
			continue
		}
		modifier := workflow.Modifier{Phrase: phrase.text}
		for j, key := range settings.keys {
			switch {
			case key.text == "negative_signals":
			case p.workflow.IsState(key.text) && p.workflow.Parameter(key.text) == nil:
				p.errorf(diag.UnknownParameter, key.at, "%q is state, not a parameter: only set changes it", key.text)
			default:
				modifier.Settings = append(modifier.Settings, p.setting(key, settings.items[j]))
			}
		}
		p.workflow.Modifiers = append(p.workflow.Modifiers, modifier)
	}
}
