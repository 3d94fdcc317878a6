package bundle

import (
	"path/filepath"
	"slices"

	"wfc/internal/analysis/symbolic/term"
	"wfc/internal/diag"
	"wfc/internal/lang/syntax"
	"wfc/internal/lang/workflow"
	"wfc/internal/limit"
	"wfc/internal/value"
)

// write puts the bundle together: the source's own top level in its order, with new parameters and steps.
func (f *flattener) write(fixed value.Value) *listing {
	shared, root := f.share(), copyOf(f.top.Syntax.Root)
	root.isFlow = false
	root.items = slices.DeleteFunc(root.items, func(n *node) bool {
		return n.key == "state" || workflow.TopKeys.Find(n.key) != nil && f.top.Syntax.Root.Get(n.key) == nil
	})
	if !f.top.IsNamed {
		root.insert(0, "name", text(f.top.Name))
	}
	for _, key := range []string{"trigger_keywords", "sample_prompts"} {
		if n := root.get(key); n != nil && n.scalar != "" {
			root.put(key, data(f.top.About.Field(key)))
		}
	}
	f.declare(root, shared)
	dropFixed(root, fixed)
	root.put("steps", &node{items: shared.spellSteps()})
	f.warnOfStepLimit()
	return list(f.header(fixed), root, f.top.Syntax)
}

func (f *flattener) header(fixed value.Value) []string {
	lines := []string{"Written by wfc bundle from " + filepath.Base(f.top.Source.Name) + ". Edit that file, and bundle it again."}
	for name, v := range fixed.Entries() {
		lines = append(lines, "Fixed: "+name+" = "+v.String())
	}
	return lines
}

// section returns the mapping under a top-level key, which it adds before some others if there is none.
func (n *node) section(key string, before ...string) *node {
	if n.get(key) == nil {
		n.insert(slices.IndexFunc(n.items, func(item *node) bool { return slices.Contains(before, item.key) }), key, &node{isMap: true})
	}
	n.get(key).isFlow = false
	return n.get(key)
}

func (f *flattener) declare(root *node, shared *sharing) {
	parameters, defaults := root.section("parameters", "steps"), root.section("defaults", "parameters")
	stays := map[string]*parameter{}
	for _, p := range f.parameters {
		stays[p.Name] = p
	}
	parameters.items = slices.DeleteFunc(parameters.items, func(n *node) bool { return stays[n.key] == nil })
	defaults.items = slices.DeleteFunc(defaults.items, func(n *node) bool { return stays[n.key] == nil || stays[n.key].formula != nil })
	for _, declared := range f.top.Parameters {
		p := stays[declared.Name]
		if p == nil {
			continue
		}
		// The router expands with what is under defaults, and looks at a parameter's own default only when it asks the user.
		if initial := p.Initial(); p.formula == nil && !p.IsRequired() && (p.Preset == nil || !value.Equal(p.Take(initial), initial.Value)) {
			defaults.put(p.Name, data(p.Take(initial)))
		}
		if p.IsListed {
			f.complete(parameters.get(p.Name), p, stays)
		}
	}
	for i, t := range shared.shared {
		n := &node{isMap: true, isFlow: true}
		if i == 0 {
			n.comment = "What the steps calculate more than once"
		}
		if t.IsFloat() {
			n.add("type", text(string(workflow.TypeFloat)))
		}
		parameters.add(shared.names[t], n.add("computed", text(shared.definition(t))).add("depends_on", data(value.Strings(shared.dependencies(t)))))
	}
	root.items = slices.DeleteFunc(root.items, func(n *node) bool { return (n == parameters || n == defaults) && len(n.items) == 0 })
}

// complete writes into a parameter's declaration what the router does not work out by itself.
func (f *flattener) complete(n *node, p *parameter, stays map[string]*parameter) {
	if n.scalar != "" { // it was left empty
		n.scalar, n.isMap = "", true
	}
	kind := p.Type
	if p.formula != nil && p.formula.Type != term.Number {
		kind = map[term.Type]workflow.Type{term.Bool: workflow.TypeBool, term.String: workflow.TypeString}[p.formula.Type]
	}
	if !p.TypeWritten && (kind == workflow.TypeBool || kind == workflow.TypeString) { // the router would take it for a float
		n.remove("type").insert(0, "type", text(string(kind)))
	}
	if p.Default != nil && p.Type == workflow.TypeString {
		n.put("default", data(p.Take(p.Default)))
	}
	if !p.Enum.IsNull() {
		n.put("enum", data(p.Enum))
	}
	if p.formula == nil {
		n.remove("depends_on")
		return
	}
	dependencies, isPortable := portableReads(p.Computed, stays)
	if !isPortable {
		// The terms that the steps share may depend on this parameter, so its formula names none of them.
		alone := &sharing{flattener: f}
		f.At = p.Computed.At
		n.put("computed", text(alone.expression(p.formula)))
		dependencies = alone.dependencies(p.formula)
	}
	if written := n.get("depends_on"); written == nil || written.scalar != "" || !slices.Equal(slices.Sorted(slices.Values(p.DependsOn)), dependencies) {
		n.remove("depends_on").insert(slices.Index(n.items, n.get("computed"))+1, "depends_on", data(value.Strings(dependencies)))
	}
}

// portableReads returns the sorted names in a formula, and reports whether it can stay as it was written.
func portableReads(formula *workflow.Node, stays map[string]*parameter) (names []string, isPortable bool) {
	if formula.Constant || formula.Formula.Facts().Extensions != nil {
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
func dropFixed(root *node, fixed value.Value) {
	modifiers := root.get("modifiers")
	if modifiers == nil {
		return
	}
	modifiers.items = slices.DeleteFunc(modifiers.items, func(modifier *node) bool {
		before := len(modifier.items)
		modifier.items = slices.DeleteFunc(modifier.items, func(n *node) bool { return fixed.KeyIndex(n.key) >= 0 })
		return len(modifier.items) < before && !slices.ContainsFunc(modifier.items, func(n *node) bool {
			return n.key != "negative_signals"
		})
	})
	if len(modifiers.items) == 0 {
		root.remove("modifiers")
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
			s.frame.Report(f.diagnostics, diag.Warningf(diag.Limit, s.source.At, "at the ends of the ranges, the bundle may pass the router's %s steps here", limit.RouterSteps).
				Notef("it counts each step in each iteration, also where the condition is false, and a call can take a step for each of its cases").
				Notef("narrow the ranges, or fix a parameter that chooses between texts"))
			return
		}
	}
}

// copyOf returns a piece of the source as it is to be written again.
func copyOf(source *syntax.Node) *node {
	if source.Kind == syntax.Scalar {
		if source.Value.IsNumeric() && source.Style == syntax.Plain && !source.DiffersInPyYAML() {
			return &node{scalar: source.Text, at: source.At} // 0.10 stays 0.10
		}
		n := data(source.Value)
		n.at = source.At
		return n
	}
	isFlow := len(source.Items) > 0 && source.Items[0].InFlow && source.At.From().Line == source.At.To().Line
	n := &node{isMap: source.Kind == syntax.Mapping, isFlow: isFlow, at: source.At}
	for i, item := range source.Items {
		inner := copyOf(item)
		n.items = append(n.items, inner)
		if n.isMap {
			inner.key, inner.at = source.Keys[i].Text, source.Keys[i].At
		}
	}
	return n
}
