package parse

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/workflow"
)

// Root is the folder that sub-workflows must lie under. Its paths use slashes.
type Root struct {
	Name string // its absolute path
	Top  string // the top file's path from the root
	// Label starts the name of each file in messages: "HEAD:" for a git revision.
	Label string
	// Read refuses a link that leads out of the root.
	Read func(path string) ([]byte, error)
}

// relative returns the shortest path to target from a folder. Both may lead out of the root and back in.
func (r *Root) relative(target, folder string) string {
	shortest, err := filepath.Rel(filepath.Join(r.Name, folder), filepath.Join(r.Name, target))
	if err != nil {
		return target
	}
	return filepath.ToSlash(shortest)
}

// loader parses each sub-workflow once, however many steps include it.
type loader struct {
	Options
	diagnostics *diag.List
	topName     string
	root        *Root
	open        []string // the paths of the files being parsed, outermost first
	loaded      map[string]loadedFile
}

type loadedFile struct {
	*workflow.Workflow
	height int
}

func (p *parser) include(n *node, step *workflow.Step) {
	step.Params = p.arguments(n, step)
	target := n.get("workflow")
	step.Path = p.text(target, "workflow")
	if target.kind == scalar {
		file, diagnostic := p.loader.load(step.Path, append([]diag.Range{step.At}, p.callers...))
		if diagnostic != nil {
			p.report(diagnostic.Place(step.At))
		}
		step.Child, p.height = file.Workflow, max(p.height, file.height+1)
	}
	if step.Child != nil {
		typeArguments(p.section(n, "params"), step)
	}
	outputs := p.section(n, "outputs")
	for i, key := range outputs.keys {
		p.checkState(key)
		from := outputs.items[i]
		step.Outputs = append(step.Outputs, workflow.Output{State: key.text, From: p.text(from, "an output"), At: from.at})
		if child := step.Child; child != nil && !child.Broken && child.Parameter(from.text) == nil && !child.IsState(from.text) {
			names := append(child.ParameterNames(), child.StateNames()...)
			p.errorf(diag.UnknownName, from.at, "%s has no parameter or state %q", child.Source.Name, from.text).
				Notef("an output is a bare name; it has %s", diag.Some(names))
		}
	}
}

// typeArguments reads each literal scalar as --set would read its text, by the
// sub-workflow's type: 1.10 stays "1.10" for a string, and 010 is ten for a number.
func typeArguments(written *node, step *workflow.Step) {
	arguments := step.Params
	for i, item := range written.items {
		parameter := step.Child.Parameter(written.keys[i].text)
		if item.kind != scalar || item.isNull() || !arguments.Items[i].Constant || parameter.Expects() == workflow.TypeAny {
			continue
		}
		if v, ok := typed(item.text, parameter); ok {
			arguments.Items[i] = workflow.Literal(item.at, v)
		}
	}
	step.Params = workflow.Collection(arguments.At, arguments.Keys, arguments.KeyAt, arguments.Items)
}

func (l *loader) load(written string, callers []diag.Range) (loadedFile, *diag.Diagnostic) {
	refuse := func(rule diag.Rule, format string, args ...any) *diag.Diagnostic {
		return diag.Errorf(rule, diag.Range{}, format, args...)
	}
	if l.root == nil {
		root, err := l.Root()
		if err != nil {
			return loadedFile{}, refuse(diag.BadInclude, "cannot open the root of sub-workflows: %v", err)
		}
		l.root, l.open = &root, []string{root.Top}
	}
	target := l.root.relative(path.Join(path.Dir(l.open[len(l.open)-1]), written), ".")
	switch file, isLoaded := l.loaded[target]; {
	case path.IsAbs(written) || filepath.IsAbs(written):
		return loadedFile{}, refuse(diag.BadInclude, "a sub-workflow's path is relative to this file, and lies under the root, %s", l.root.Name)
	case !filepath.IsLocal(target):
		return loadedFile{}, refuse(diag.BadInclude, "%s lies outside the root, %s", written, l.root.Name).
			Notef("pass --root DIR to allow a wider folder")
	case slices.Contains(l.open, target):
		var chain []string
		for _, open := range append(l.open[slices.Index(l.open, target):], target) {
			chain = append(chain, l.nameOf(open))
		}
		return loadedFile{}, refuse(diag.Cycle, "these files include each other: %s", strings.Join(chain, " -> "))
	case len(l.open)+file.height > l.MaxDepth:
		return loadedFile{}, refuse(diag.BadInclude, "sub-workflows go more than %s below the top file", diag.Count(l.MaxDepth, "level")).
			Notef("if that is meant, raise the limit with --max-depth")
	case isLoaded:
		return file, nil
	}
	data, err := l.root.Read(target)
	if err != nil {
		return loadedFile{}, unreadable(l.nameOf(target), written, err)
	}
	l.open = append(l.open, target)
	file := l.parse(File{l.nameOf(target), data}, callers)
	l.open, l.loaded[target] = l.open[:len(l.open)-1], file
	return file, nil
}

func unreadable(name, written string, err error) *diag.Diagnostic {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	diagnostic := diag.Errorf(diag.BadInclude, diag.Range{}, "cannot read %s: %v", name, err)
	switch {
	case strings.Contains(err.Error(), "escapes"):
		diagnostic.Notef("a link may not be absolute, nor lead out of the root")
	case strings.ContainsAny(written, "{$"):
		diagnostic.Notef("a sub-workflow's path is literal text; choose between files with a condition")
	case strings.Contains(written, `\`):
		diagnostic.Notef("write the path with /, which works on every system")
	}
	return diagnostic
}

// nameOf names a file in the way that the user named the top one.
func (l *loader) nameOf(target string) string {
	fromTop := l.root.relative(target, path.Dir(l.root.Top))
	return l.root.Label + filepath.Join(filepath.Dir(strings.TrimPrefix(l.topName, l.root.Label)), fromTop)
}
