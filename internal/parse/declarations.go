package parse

import (
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/decode"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/syntax"
	"wfc/internal/lang/workflow"
)

// declarations reads defaults, parameters, state, modifiers and variants.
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
			if w.IsEdition2 {
				parameter.Units = unitsOf(parameter, item)
			}
			parameter.Preset = p.initial(key, item, parameter)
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
		p.refuseEquals(item, "the first value of state", "start the steps with set: {"+key.Text+": ...}")
		w.DeclareState(p.Setting(key, item))
	}
	if len(state.Keys) > 0 {
		p.Extension(stateKey.At, "state")
	}
	p.modifiers(p.section(root, "modifiers"))
	if w.IsEdition2 {
		p.variants(p.section(root, "variants"))
	}
}

func (p *parser) declare(key, item *syntax.Node, read func(*workflow.Parameter, *syntax.Node)) {
	parameter, before := p.workflow.Parameter(key.Text), p.Errors
	read(parameter, item)
	parameter.Broken = parameter.Broken || item.Broken || p.Errors > before
}

func (p *parser) initial(key, item *syntax.Node, parameter *workflow.Parameter) *workflow.Setting {
	p.refuseCalculations(item, key.Text)
	p.refuseEquals(item, "a default", "for a formula, write "+key.Text+": =... under parameters")
	return new(p.SettingFor(key, item, decode.Declaring(parameter)))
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
