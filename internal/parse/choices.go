package parse

import (
	"wfc/internal/diag"
	"wfc/internal/lang/decode"
	"wfc/internal/lang/syntax"
	"wfc/internal/lang/workflow"
)

// This file reads the sets of values that a user chooses: a modifier by the prompt, and a variant by its name.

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
				modifier.Settings = append(modifier.Settings, p.chosenValue(key, settings.Items[j], "a modifier"))
			}
		}
		p.workflow.AddModifier(modifier)
	}
}

func (p *parser) variants(n *syntax.Node) {
	for i, name := range n.Keys {
		variant, settings := workflow.Variant{Name: name.Text, At: name.At}, n.Items[i]
		if name.Text == "" {
			p.Errorf(diag.BadStructure, name.At, "a variant needs a name")
		}
		if !settings.IsNull() && p.Expect(settings, syntax.Mapping, "a variant") {
			for j, key := range settings.Keys {
				variant.Settings = append(variant.Settings, p.chosenValue(key, settings.Items[j], "a variant"))
			}
		}
		p.workflow.Variants = append(p.workflow.Variants, variant)
	}
}

func (p *parser) chosenValue(key, item *syntax.Node, what string) workflow.Setting {
	before := p.Errors
	if p.refuseEquals(item, what, "give a parameter here, and work the rest out from it under parameters"); p.Errors > before {
		return workflow.Setting{Name: key.Text, NameAt: key.At, At: item.At}
	}
	if p.workflow.IsEdition2 {
		p.refuseCalculations(item, key.Text)
	}
	parameter := p.workflow.Parameter(key.Text)
	setting := p.SettingFor(key, item, decode.Giving(parameter))
	if p.Errors > before && parameter != nil && parameter.Initial() != nil { // so that the steps do not report the mistake again
		setting.Value = parameter.Initial().Value
	}
	return setting
}
