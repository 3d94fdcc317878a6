// Package parse is the first stage: it turns the bytes of a file into a checked
// workflow, in which every string is compiled and knows its place. No later
// stage sees YAML.
package parse

import (
	"path/filepath"
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// Options is what parsing needs beyond the file itself.
type Options struct {
	// Root finds the folder that sub-workflows are read from. It is called only for a file that has one.
	Root     func() (Root, error)
	MaxDepth int
	// Scripts returns the syntax of a file with syntax: js. missing is nil without that key.
	Scripts func(missing *string) expr.Syntax
}

// Workflow parses a file and its sub-workflows, and adds their faults to messages.
// After a fault the result is Broken, and holds what could be read.
func Workflow(file File, options Options, diagnostics *diag.List) *workflow.Workflow {
	l := &loader{Options: options, diagnostics: diagnostics, topName: file.Name, loaded: map[string]loadedFile{}}
	return l.parse(file, nil).Workflow
}

// parser reads the tree of one workflow file.
type parser struct {
	document
	loader   *loader
	workflow *workflow.Workflow
	syntax   expr.Syntax
	compiled map[compilation]compiled
	height   int // levels of sub-workflows below this file
}

func (l *loader) parse(file File, callers []diag.Range) loadedFile {
	w := &workflow.Workflow{Name: strings.TrimSuffix(filepath.Base(file.Name), filepath.Ext(file.Name))}
	p := &parser{document: document{diagnostics: l.diagnostics, callers: callers}, loader: l, workflow: w, compiled: map[compilation]compiled{}}
	if root := p.read(file); root != nil {
		p.top(root)
		w.Ignores = p.ignores(root)
	}
	w.Source, w.Extensions, w.Broken = p.source, p.extensions, p.errors > 0
	w.Finish()
	if !w.Broken {
		p.checkModifiers()
	}
	return loadedFile{w, p.height}
}

func (p *parser) top(root *node) {
	const advice = "a workflow is a mapping with a list under steps:"
	if root.isNull() && !root.broken {
		p.errorf(diag.BadStructure, root.at, "this file is empty").Notef(advice)
		return
	}
	if !p.expect(root, mapping, "a workflow") {
		return
	}
	before := p.errors
	p.about(root)
	hasSlip := p.errors > before
	p.chooseSyntax(root)
	p.declarations(root)
	switch key, steps := root.entry("steps"); {
	case key == nil && hasSlip:
	case key == nil:
		p.errorf(diag.BadStructure, p.source.Range(root.at.Start, root.at.Start), "this file has no steps").Notef(advice)
	case steps.isNull() && !steps.broken || steps.kind == sequence && len(steps.items) == 0:
		p.errorf(diag.BadStructure, key.at, "steps is empty")
	case hasSlip || p.errors > before && p.workflow.Parameters == nil:
		// With a section lost, every name in it would be reported as unknown.
		p.steps(steps)
	default:
		p.workflow.Steps = p.steps(steps)
	}
}

// about reads the keys that only describe the workflow.
func (p *parser) about(root *node) {
	var about value.MapBuilder
	for i, key := range root.keys {
		item := root.items[i]
		switch {
		case p.isOwnKey(key, item, TopKeys()):
			about.Add(key.text, p.data(item))
		case item.isNull():
		case key.text == "name":
			p.workflow.Name = p.text(item, key.text)
		case key.text == "trigger_keywords" || key.text == "sample_prompts":
			about.Add(key.text, value.Strings(p.texts(item, key.text)))
		case slices.Contains([]string{"description", "category", "author", "version", "trigger_pattern"}, key.text):
			about.Add(key.text, value.String(p.text(item, key.text)))
		}
	}
	p.workflow.About = about.Map()
	if root.get("name") == nil {
		p.extension(p.source.Range(root.at.Start, root.at.Start), "a workflow without a name")
	}
}

func (p *parser) chooseSyntax(root *node) {
	p.syntax = expr.Native{Declared: func(name string) bool { return p.workflow.Parameter(name) != nil }}
	syntax, missing := root.get("syntax"), root.get("missing")
	switch {
	case syntax == nil && missing != nil:
		p.errorf(diag.BadStructure, missing.at, "missing: applies only to a file with syntax: js")
	case syntax == nil:
	case syntax.text != "js":
		p.errorf(diag.BadStructure, syntax.at, "unknown syntax %s", syntax.describe()).
			Notef("write syntax: js, or leave the key out for the default")
	default:
		var fallback *string
		if missing != nil {
			fallback = new(p.text(missing, "missing"))
		}
		p.syntax, p.workflow.Scripted = p.loader.Scripts(fallback), true
		p.extension(syntax.at, "syntax: js")
	}
}

// text reads a field that is text, whatever YAML would make of it.
func (p *parser) text(n *node, what string) string {
	p.expect(n, scalar, what)
	return n.text
}

// textNodes reads a list of strings, for which one string may stand.
func (p *parser) textNodes(n *node, what string) []*node {
	if n.kind == scalar {
		p.extension(n.at, "one string in the place of a list")
		return []*node{n}
	}
	var entries []*node
	if p.expect(n, sequence, what) {
		for _, item := range n.items {
			if p.expect(item, scalar, "an entry of "+what) {
				entries = append(entries, item)
			}
		}
	}
	return entries
}

func (p *parser) texts(n *node, what string) []string {
	var texts []string
	for _, entry := range p.textNodes(n, what) {
		texts = append(texts, entry.text)
	}
	return texts
}

// section returns a mapping under a key. If that is absent, empty or wrong, it has no entries.
func (p *parser) section(parent *node, key string) *node {
	if n := parent.get(key); n != nil && p.expect(n, mapping, key) {
		return n
	}
	return &node{kind: mapping, at: parent.at}
}
