package bundle

import (
	"wfc/internal/emit"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// lowerToFirstEdition rewrites the copy of a file of edition 2, but for its steps: its units become plain numbers,
// its short parameters declarations, and the keys that the router lacks go.
func lowerToFirstEdition(root *emit.Node, w *workflow.Workflow) {
	for _, key := range workflow.TopKeys {
		if key.IsEdition2 {
			root.Remove(key.Name)
		}
	}
	for key, v := range w.About.Entries() {
		if workflow.TopKeys.Find(key) == nil {
			root.Put(key, data(v))
		}
	}
	for _, p := range w.Parameters {
		if p.Preset != nil {
			root.Get("defaults").Put(p.Name, data(p.Take(p.Preset)))
		}
		if p.IsListed {
			lowerDeclaration(root.Get("parameters").Get(p.Name), p)
		}
	}
	for _, modifier := range w.Modifiers {
		for _, setting := range modifier.Settings {
			root.Get("modifiers").Get(modifier.Phrase).Put(setting.Name, data(setting.Value))
		}
	}
}

func lowerDeclaration(n *emit.Node, p *workflow.Parameter) {
	if n.Kind != emit.Mapping {
		*n = emit.Node{Kind: emit.Mapping, Style: emit.FlowIfFits, Key: n.Key, From: n.From}
	}
	if p.Unit() != "" {
		n.Remove("type").Insert(0, "type", text(string(workflow.TypeFloat)))
	}
	if p.Default != nil {
		n.Put("default", data(p.Take(p.Default)))
	}
	if p.Computed != nil {
		n.Put("computed", data(p.Computed.Written()))
	}
	if p.Range != nil && n.Get("range") != nil {
		for i, end := range []value.Value{p.Range.Min, p.Range.Max} {
			if written := n.Get("range").Items[i]; written.Value.Kind() == value.KindString {
				written.Value = end
			}
		}
	}
	n.Remove("fields")
}
