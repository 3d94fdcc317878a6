package workflow

import (
	"maps"
	"slices"

	"wfc/internal/lang/expr"
)

// Finish works out what expansions need to know about the whole file. The parser
// calls it once, after it has finished the sub-workflows.
func (w *Workflow) Finish() {
	w.readNames, w.globalNames, w.gathered = map[string]bool{}, map[string]bool{}, map[string]bool{}
	for site := range w.Sites() {
		for read := range site.FreeReads() {
			w.noteRead(read)
		}
		step := site.Step
		if step == nil || step.Kind != KindCall || site.Node != step.Params || !site.Locals.InLoop() {
			continue
		}
		if step.ID != nil && step.ID.Constant {
			w.gathered[step.ID.Value.AsString()] = true
		}
		for _, part := range []*Node{step.Tool, step.Params, step.Fields} {
			if part != nil && w.hoist(part, site.Locals) {
				w.assignSlot(part)
			}
		}
	}
	for step := range All(w.Steps) {
		if child := step.Child; child != nil && !slices.Contains(w.children, child) {
			w.children = append(w.children, child)
			maps.Copy(w.globalNames, child.globalNames)
		}
	}
	maps.Copy(w.readNames, w.globalNames)
}

func (w *Workflow) noteRead(read expr.Read) {
	w.reads = append(w.reads, read)
	switch {
	case read.Name == "*":
		w.readsAnyName = true
	case read.Certainty == expr.Built:
		w.patterns = append(w.patterns, read)
	case read.Name == expr.Global:
		w.globalNames[read.Member] = true
	case expr.IsParameterPrefix(read.Name):
		w.readNames[read.Member] = true
	}
	w.readNames[read.Name] = true
}

// hoist reports whether n is the same in every iteration. If it is not, its
// largest parts that are get a slot each.
func (w *Workflow) hoist(n *Node, locals *Locals) bool {
	if n.Constant {
		return true
	}
	if n.Formula != nil {
		return w.isInvariant(n.Formula.Facts(), locals)
	}
	var invariant []*Node
	for _, item := range n.Items {
		if w.hoist(item, locals) {
			invariant = append(invariant, item)
		}
	}
	if len(invariant) == len(n.Items) {
		return true
	}
	for _, item := range invariant {
		w.assignSlot(item)
	}
	return false
}

func (w *Workflow) isInvariant(facts *expr.Facts, locals *Locals) bool {
	return !facts.Varies && !slices.ContainsFunc(facts.Reads, func(read expr.Read) bool {
		if read.Certainty != expr.Named || locals.Find(read.Name) != nil || w.IsState(read.Name) {
			return true
		}
		isFixedPrefix := read.Name == expr.Inputs || read.Name == expr.Scene ||
			read.Name == expr.This && w.Parameter(read.Member) != nil
		return expr.IsPrefix(read.Name) && !isFixedPrefix
	})
}

func (w *Workflow) assignSlot(n *Node) {
	if n.Constant {
		return
	}
	w.Slots++
	n.Slot = w.Slots
	for leaf := range n.Formulas() {
		leaf.Within = w.Slots
	}
}
