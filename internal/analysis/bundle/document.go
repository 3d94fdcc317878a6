package bundle

import (
	"path/filepath"
	"slices"

	"wfc/internal/analysis/symbolic/term"
	"wfc/internal/diag"
	"wfc/internal/emit"
	"wfc/internal/lang/syntax"
	"wfc/internal/lang/workflow"
	"wfc/internal/limit"
	"wfc/internal/value"
)

// write puts the bundle together: the source's own top level in its order, with new parameters and steps.
func (f *flattener) write(fixed value.Value) *listing {
	shared, root := f.share(), copyOf(f.top.Syntax.Root)
	root.Style = emit.Block
	root.Items = slices.DeleteFunc(root.Items, func(n *emit.Node) bool {
		return n.Key == "state" || workflow.TopKeys.Find(n.Key) != nil && f.top.Syntax.Root.Get(n.Key) == nil
	})
	if f.top.IsEdition2 {
		lowerToFirstEdition(root, f.top)
	}
	if !f.top.IsNamed {
		root.Insert(0, "name", text(f.top.Name))
	}
	for _, key := range []string{"trigger_keywords", "sample_prompts"} {
		if n := root.Get(key); n != nil && n.Kind == emit.Scalar {
			root.Put(key, data(f.top.About.Field(key)))
		}
	}
	f.declare(root, shared)
	dropFixed(root, fixed)
	steps, origins := shared.spellSteps()
	root.Put("steps", steps)
	f.warnOfStepLimit()
	return list(f.header(fixed), root, origins, f.top.Syntax)
}

func (f *flattener) header(fixed value.Value) []string {
	lines := []string{"Written by wfc bundle from " + filepath.Base(f.top.Source.Name) + ". Edit that file, and bundle it again."}
	for name, v := range fixed.Entries() {
		lines = append(lines, "Fixed: "+name+" = "+v.String())
	}
	return lines
}

// section returns the mapping under a top-level key, which it adds before some others if there is none.
func section(n *emit.Node, key string, before ...string) *emit.Node {
	if n.Get(key) == nil {
		n.Insert(slices.IndexFunc(n.Items, func(item *emit.Node) bool { return slices.Contains(before, item.Key) }), key,
			&emit.Node{Kind: emit.Mapping})
	}
	n.Get(key).Style = emit.Block
	return n.Get(key)
}

func (f *flattener) declare(root *emit.Node, shared *sharing) {
	parameters, defaults := section(root, "parameters", "steps"), section(root, "defaults", "parameters")
	stays := map[string]*parameter{}
	for _, p := range f.parameters {
		stays[p.Name] = p
	}
	parameters.Items = slices.DeleteFunc(parameters.Items, func(n *emit.Node) bool { return stays[n.Key] == nil })
	defaults.Items = slices.DeleteFunc(defaults.Items, func(n *emit.Node) bool { return stays[n.Key] == nil || stays[n.Key].formula != nil })
	for _, declared := range f.top.Parameters {
		p := stays[declared.Name]
		if p == nil {
			continue
		}
		// The router expands with what is under defaults, and looks at a parameter's own default only when it asks the user.
		if initial := p.Initial(); p.formula == nil && !p.IsRequired() && (p.Preset == nil || !value.Equal(p.Take(initial), initial.Value)) {
			defaults.Put(p.Name, data(p.Take(initial)))
		}
		if p.IsListed {
			f.complete(parameters.Get(p.Name), p, stays)
		}
	}
	for i, t := range shared.shared {
		n := flowOf(emit.Mapping)
		if i == 0 {
			n.Above = []string{"", "# What the steps calculate more than once"}
		}
		if t.IsFloat() {
			n.Add("type", text(string(workflow.TypeFloat)))
		}
		parameters.Add(shared.names[t], n.Add("computed", text(shared.definition(t))).
			Add("depends_on", data(value.Strings(shared.dependencies(t)))))
	}
	root.Items = slices.DeleteFunc(root.Items, func(n *emit.Node) bool { return (n == parameters || n == defaults) && len(n.Items) == 0 })
}

// complete writes into a parameter's declaration what the router does not work out by itself.
func (f *flattener) complete(n *emit.Node, p *parameter, stays map[string]*parameter) {
	n.Kind = emit.Mapping // it may have been left empty
	kind := p.Type
	if p.formula != nil && p.formula.Type != term.Number {
		kind = map[term.Type]workflow.Type{term.Bool: workflow.TypeBool, term.String: workflow.TypeString}[p.formula.Type]
	}
	if !p.TypeWritten && (kind == workflow.TypeBool || kind == workflow.TypeString) { // the router would take it for a float
		n.Remove("type").Insert(0, "type", text(string(kind)))
	}
	if p.Default != nil && p.Type == workflow.TypeString {
		n.Put("default", data(p.Take(p.Default)))
	}
	if !p.Enum.IsNull() {
		n.Put("enum", data(p.Enum))
	}
	if p.formula == nil {
		n.Remove("depends_on")
		return
	}
	dependencies, isPortable := portableReads(p.Computed, stays)
	if !isPortable {
		// The terms that the steps share may depend on this parameter, so its formula names none of them.
		alone := &sharing{flattener: f}
		f.At = p.Computed.At
		n.Put("computed", text(alone.expression(p.formula)))
		dependencies = alone.dependencies(p.formula)
	}
	if written := n.Get("depends_on"); written == nil || written.Kind == emit.Scalar ||
		!slices.Equal(slices.Sorted(slices.Values(p.DependsOn)), dependencies) {
		n.Remove("depends_on").Insert(slices.Index(n.Items, n.Get("computed"))+1, "depends_on", data(value.Strings(dependencies)))
	}
}

// portableReads returns the sorted names in a formula, and reports whether it can stay as it was written.
func portableReads(formula *workflow.Node, stays map[string]*parameter) (names []string, isPortable bool) {
	if formula.Formula == nil || formula.Formula.Facts().Extensions != nil {
		return nil, false
	}
	for _, read := range formula.Formula.Facts().Reads {
		names = append(names, read.Name)
		if read.InPlaceholder() || stays[read.Name] == nil {
			return nil, false
		}
	}
	slices.Sort(names)
	return slices.Compact(names), true
}

// dropFixed takes the fixed parameters out of the modifiers, and drops a modifier that is left with nothing to set.
func dropFixed(root *emit.Node, fixed value.Value) {
	modifiers := root.Get("modifiers")
	if modifiers == nil {
		return
	}
	modifiers.Items = slices.DeleteFunc(modifiers.Items, func(modifier *emit.Node) bool {
		before := len(modifier.Items)
		modifier.Items = slices.DeleteFunc(modifier.Items, func(n *emit.Node) bool { return fixed.KeyIndex(n.Key) >= 0 })
		return len(modifier.Items) < before && !slices.ContainsFunc(modifier.Items, func(n *emit.Node) bool {
			return n.Key != "negative_signals"
		})
	})
	if len(modifiers.Items) == 0 {
		root.Remove("modifiers")
	}
}

// warnOfStepLimit counts as the router does: every step in every iteration, before it looks at conditions.
func (f *flattener) warnOfStepLimit() {
	total := 0.0
	for _, s := range f.steps {
		count := 1.0
		for i := 0; s.loop != nil && i < len(s.loop.spans); i++ {
			symbol := s.loop.spans[i].variable.Symbol
			if symbol.Choices != nil {
				count *= float64(len(symbol.Choices))
				continue
			}
			ends := symbol.Range
			if !ends.IsBounded() {
				return
			}
			count *= ends.High - ends.Low + 1
		}
		total += count
		if total > float64(limit.RouterSteps.Max()) {
			s.stack.Report(f.diagnostics, diag.Warningf(diag.Limit, s.source.At,
				"at the ends of the ranges, the bundle may pass the router's %s steps here", limit.RouterSteps).
				Notef("it counts each step in each iteration, also where the condition is false, and a call can take a step for each of its cases").
				Notef("narrow the ranges, or fix a parameter that chooses between texts"))
			return
		}
	}
}

// copyOf returns a piece of the source as it is to be written again.
func copyOf(source *syntax.Node) *emit.Node {
	n := &emit.Node{Value: source.Value, From: source.At}
	switch source.Kind {
	case syntax.Sequence:
		n.Kind = emit.List
	case syntax.Mapping:
		n.Kind = emit.Mapping
	default:
		if source.Value.IsNumeric() && source.Style == syntax.Plain && !source.DiffersInPyYAML() {
			n.Typed = source.Text
		}
	}
	if len(source.Items) > 0 && source.Items[0].InFlow && source.At.From().Line == source.At.To().Line {
		n.Style = emit.FlowIfFits
	}
	for i, item := range source.Items {
		n.Add("", copyOf(item))
		if n.Kind == emit.Mapping {
			n.Items[i].Key, n.Items[i].From = source.Keys[i].Text, source.Keys[i].At
		}
	}
	return n
}
