package toolset

import (
	"iter"
	"slices"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// CheckResults returns an error for each key that some sites of a file read from a result, and that the tool's output schema rules out.
func (s *Set) CheckResults(w *workflow.Workflow, sites iter.Seq[*workflow.Site]) (diagnostics []*diag.Diagnostic) {
	if w.Declares(expr.Results) {
		return nil
	}
	// A file that asks whether a key is there may be meant for other servers too.
	isTested := map[string]bool{}
	for tree := range treesOf(w.Sites()) {
		for n := range tree.Walk() {
			for i, operator := range n.Operators {
				if operator == "in" || operator == "not in" {
					isTested[n.Children[i].Literal.AsString()] = true
				}
			}
		}
	}
	var index workflow.IDIndex
	for tree, site := range treesOf(sites) {
		for _, read := range resultKeys(tree) {
			if diagnostic := s.checkResultKey(w, index.Find(w, read.ID), read); diagnostic != nil && !isTested[read.Key] &&
				!site.Binds(w, expr.Results) {
				diagnostics = append(diagnostics, diagnostic)
			}
		}
	}
	return diagnostics
}

func treesOf(sites iter.Seq[*workflow.Site]) iter.Seq2[expr.Tree, *workflow.Site] {
	return func(yield func(expr.Tree, *workflow.Site) bool) {
		for site := range sites {
			for facts := range site.Facts() {
				if slices.ContainsFunc(facts.Trees, func(tree expr.Tree) bool { return !yield(tree, site) }) {
					return
				}
			}
		}
	}
}

// resultKey is a key that is read from a call's result, as name is in results.found.files[0].name.
type resultKey struct {
	expr.Span // the key
	ID        string
	Path      []string // what stands between the two: files, anyItem
	Key       string
}

// anyItem stands in a path for an index, and for a key that is calculated.
const anyItem = ""

func resultKeys(tree expr.Tree) (all []resultKey) {
	for last := range tree.Walk() {
		if last.Kind == expr.NodeFor && last.Name == expr.Results { // then the name may mean an item of a comprehension
			return nil
		}
		var keys []string
		root := last
		for ; root.Kind == expr.NodeMember || root.Kind == expr.NodeIndex; root = root.Children[0] {
			keys = slices.Insert(keys, 0, root.Key())
		}
		if root.Kind != expr.NodeName || root.Name != expr.Results || len(keys) < 2 || last.Key() == anyItem {
			continue
		}
		at := expr.Span{Text: tree.Source, Start: last.End - len(last.Name), End: last.End}
		if last.Kind == expr.NodeIndex {
			at = tree.Span(last.Children[1])
		}
		all = append(all, resultKey{at, keys[0], keys[1 : len(keys)-1], last.Key()})
	}
	return all
}

// checkResultKey takes the steps that could have given the result. All must rule the key out.
func (s *Set) checkResultKey(w *workflow.Workflow, steps []workflow.Candidate, read resultKey) (diagnostic *diag.Diagnostic) {
	path, key := read.Path, read.Key
	if w.Gathered[read.ID] { // the result is a list of them
		if len(path) == 0 {
			return nil
		}
		path = path[1:]
	}
	// The result of a failure has only an error.
	if len(path) == 0 && key == "error" {
		return nil
	}
	for _, candidate := range steps {
		step := candidate.Step
		if step.Kind != workflow.KindCall || step.Broken || !step.Tool.Constant || !s.Has(step.Tool.Value.AsString()) {
			return nil
		}
		t := s.tools[step.Tool.Value.AsString()]
		keys, isClosed := keysOf(schemasAt(t.output, path))
		if !isClosed || t.namesake != nil || slices.Contains(keys, key) || key == "length" && keys == nil {
			return nil
		}
		diagnostic = diag.Errorf(diag.BadPath, read.Range(), "the result of %s has no key %q here", t.name, key)
		if keys != nil {
			expr.ListChoices(diagnostic, key, func() []string { return keys })
		}
	}
	return diagnostic
}

// schemasAt returns the alternatives for a part of a value. It has null for one of which the schema says nothing.
func schemasAt(root value.Value, path []string) []value.Value {
	schemas := alternatives(root, root, 0)
	for _, key := range path {
		var inner []value.Value
		for _, schema := range schemas {
			switch types := typesOf(schema); {
			case slices.Equal(types, []string{"null"}):
			case key != anyItem:
				inner = append(inner, alternatives(root, schema.Field("properties").Field(key), 0)...)
			case slices.Equal(types, []string{"array"}) && schema.Field("prefixItems").IsNull():
				inner = append(inner, alternatives(root, schema.Field("items"), 0)...)
			default:
				inner = append(inner, value.Value{})
			}
		}
		schemas = inner
	}
	return schemas
}

// keysOf lists the keys that some alternatives name, and reports whether they allow no others.
func keysOf(schemas []value.Value) (keys []string, isClosed bool) {
	for _, schema := range schemas {
		types := typesOf(schema)
		allowsOthers := !value.Identical(schema.Field("additionalProperties"), value.Bool(false)) ||
			!schema.Field("patternProperties").IsNull()
		if allowsOthers && (types == nil || slices.Contains(types, "object")) {
			return nil, false
		}
		keys = append(keys, schema.Field("properties").Keys()...)
	}
	return keys, schemas != nil
}
