package assist

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/files"
	"wfc/internal/lang/syntax"
	"wfc/internal/lang/workflow"
	"wfc/internal/parse"
)

// family holds the workflows that can refer to a symbol: the file that declares it, and the files that include that file directly or
// indirectly. It also holds every occurrence of a symbol in those workflows and in their tests.
type family struct {
	tops        []*workflow.Workflow
	occurrences []occurrence // one that several workflows share is there for each
	diagnostics diag.List
	inputs      []string // the params and results files of their tests
}

func (w Workspace) family(ctx context.Context, paths []string) *family {
	all := new(family)
	for _, path := range paths {
		top := w.load(ctx, path, &all.diagnostics)
		if top == nil || !workflow.IsWorkflow(top.Syntax) {
			continue
		}
		x := index(top)
		all.inputs = append(all.inputs, w.indexTests(ctx, x, path)...)
		if len(w.Callers.of(path)) > 0 { // what it reads through global. is its callers'
			x.found = slices.DeleteFunc(x.found, func(o occurrence) bool { return o.isGlobal && !top.Declares(o.name) })
		}
		all.tops, all.occurrences = append(all.tops, top), append(all.occurrences, x.found...)
	}
	return all
}

// indexTests adds what the tests of a workflow set and assert, and returns the params and results files that they read.
func (w Workspace) indexTests(ctx context.Context, x *indexer, path string) (inputs []string) {
	for _, testPath := range w.Callers.testsOf(path) {
		file, err := w.files().Read(ctx, testPath)
		if err != nil {
			continue
		}
		x.in = syntax.Read(file.Name, file.Data, func(*diag.Diagnostic) {})
		for _, test := range parse.Tests(file, new(diag.List)).Tests {
			x.test(test)
			for _, input := range append(slices.Clip(test.Params), test.Results) {
				if input.Typed != "" {
					inputs = append(inputs, filepath.Join(filepath.Dir(testPath), input.Typed))
				}
			}
		}
	}
	return inputs
}

func (x *indexer) test(test *workflow.Test) {
	for _, setting := range test.Set {
		name, _ := x.top.SplitField(setting.Name)
		if key := x.in.ScalarAt(setting.NameAt.End); key != nil && strings.HasPrefix(key.Text, name) {
			x.add(x.fileSymbol(x.top, name), key.LocatedText().Locate(0, len(name)), false)
		}
	}
	for _, text := range test.Assertions {
		for leaf := range parse.Assertion(text, x.top, new(diag.List)).Formulas() {
			for _, spelling := range leaf.Formula.Facts().Spellings() {
				if spelling.MemberAt.Source != nil || x.top.Declares(spelling.Name) {
					x.read(x.top, spelling, nil)
				}
			}
		}
	}
}

// at returns the occurrence at an offset of a file, or nil.
func (all *family) at(path string, offset int) *occurrence {
	for i, o := range all.occurrences {
		if syntax.Touches(o.at, offset) && files.PathOf(o.at.Source) == path {
			return &all.occurrences[i]
		}
	}
	return nil
}

// of lists the places of a symbol, once each.
func (all *family) of(s symbol) (found []occurrence) {
	isFound := map[files.Position]bool{}
	for _, o := range all.occurrences {
		if o.symbol != s {
			continue
		}
		if at := files.PositionOf(o.at); !isFound[at] {
			isFound[at], found = true, append(found, o)
		}
	}
	return found
}

// lookUp returns the symbol at an offset, or nil, and all the workflows that can name it.
func (w Workspace) lookUp(ctx context.Context, path string, offset int) (o *occurrence, paths []string, all *family) {
	w.Survey(ctx, true)
	paths = append([]string{path}, w.Callers.of(path)...)
	all = w.family(ctx, paths)
	o = all.at(path, offset)
	if o != nil && o.path != path {
		paths = append([]string{o.path}, w.Callers.of(o.path)...)
		all = w.family(ctx, paths)
	}
	if o == nil {
		return nil, paths, all
	}
	// A part that reads the symbol through global. may have other callers, which a change to it would affect.
	known := len(paths)
	for _, cursor := range all.of(o.symbol) {
		if cursor.isGlobal {
			paths = append(paths, slices.DeleteFunc(w.Callers.of(files.PathOf(cursor.at.Source)), func(caller string) bool {
				return slices.Contains(paths, caller)
			})...)
		}
	}
	if len(paths) > known {
		all = w.family(ctx, paths)
	}
	return o, paths, all
}

// References lists the places of the parameter, state, variable, part or id at an offset, in all files.
func (w Workspace) References(ctx context.Context, path string, offset int, withDeclarations bool) (places []diag.Range) {
	if named, _, all := w.lookUp(ctx, path, offset); named != nil {
		for _, o := range all.of(named.symbol) {
			if withDeclarations || !o.isDeclaration {
				places = append(places, o.at)
			}
		}
	}
	return places
}

// Definition returns where the thing at an offset is declared or made. That may also be a part, an object or a material.
func (w Workspace) Definition(ctx context.Context, path string, offset int) (places []diag.Range) {
	f := w.openWorkflow(ctx, path)
	if f == nil {
		return nil
	}
	f.narrowTo(offset)
	switch p := f.cursorAt(offset); {
	case p.step != nil && p.step.Child != nil && (p.is("workflow") || p.isAtPartName() && !p.step.Child.IsInline()):
		return []diag.Range{p.step.Child.Source.Range(0, 0)}
	case p.step == nil && p.is("parts", "*"):
		if part, _ := f.FindPart(p.path[1]); part != nil && part.Workflow != nil {
			return []diag.Range{part.Workflow.Source.Range(0, 0)}
		}
	}
	all := family{occurrences: index(f.top).found}
	if named := all.at(path, offset); named != nil {
		for _, o := range all.of(named.symbol) {
			if o.isDeclaration {
				return []diag.Range{o.at}
			}
		}
		return nil
	}
	return f.creation(ctx, offset)
}

// creation returns the step that makes the object or material which the value at an offset names.
func (f *file) creation(ctx context.Context, offset int) []diag.Range {
	leaf, _ := f.leafAt(offset)
	if leaf == nil {
		return nil
	}
	o := f.observe(ctx)
	for _, v := range o.namesAt(leaf, offset) {
		for _, object := range o.model.Objects() {
			// An object that a part makes is better known by the step of this file that includes the part.
			if i := slices.IndexFunc(object.CallSite.Callers(), func(at diag.Range) bool { return at.Source == f.Source }); i >= 0 &&
				object.Name == v.AsString() {
				return object.CallSite.Callers()[i : i+1]
			}
		}
		for _, created := range []map[string]diag.Range{o.model.CreatedObjects, o.model.CreatedMaterials} {
			if at, found := created[v.AsString()]; found {
				return []diag.Range{at}
			}
		}
	}
	return nil
}
