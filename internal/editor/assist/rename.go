package assist

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"

	"wfc/internal/analysis/diff"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/edit"
	"wfc/internal/files"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/syntax"
	"wfc/internal/lang/workflow"
)

// ErrNoSymbol is the error for renaming what has no name of the author's.
var ErrNoSymbol = errors.New("only a parameter, state, a loop's variable, a let name, a part or an id can be renamed")

// NameAt returns the place of the name that Rename would change.
func (w Workspace) NameAt(ctx context.Context, path string, offset int) (diag.Range, error) {
	if named, _, _ := w.lookUp(ctx, path, offset); named != nil {
		return named.at, nil
	}
	return diag.Range{}, ErrNoSymbol
}

// Renamed is the outcome of a rename.
type Renamed struct {
	// Changes are by file.
	Changes map[string][]diag.Edit
	// Left lists the tests' params and results files that have the old name as a key. Other workflows may share those, so they stay.
	Left []string
}

// Rename gives the symbol at an offset another name. It tries that on a copy
// first, and refuses if a name then means something else, or a sweep gives other calls.
func (w Workspace) Rename(ctx context.Context, path string, offset int, name string) (Renamed, error) {
	named, paths, before := w.lookUp(ctx, path, offset)
	if named == nil {
		return Renamed{}, ErrNoSymbol
	}
	r, places := renaming{Workspace: w, old: named.symbol, name: name}, before.of(named.symbol)
	if err := cmp.Or(r.checkName(before), r.checkShared(before, places)); err != nil {
		return Renamed{}, err
	}
	changes, renamed := map[string][]diag.Edit{}, w
	for _, o := range places {
		change := diag.Edit{At: o.at, Text: name}
		if o.isKeyToo {
			change.Text = o.name + ": " + name
		}
		changes[files.PathOf(o.at.Source)] = append(changes[files.PathOf(o.at.Source)], change)
	}
	for path := range changes {
		document := places[slices.IndexFunc(places, func(o occurrence) bool { return files.PathOf(o.at.Source) == path })].in
		changes[path] = edit.Respell(document, changes[path])
		renamed = renamed.With(path, []byte(edit.Apply(edit.Whole(document.Source), changes[path]...)))
	}
	after := renamed.family(ctx, paths)
	if err := r.checkBindings(before, after); err != nil {
		return Renamed{}, err
	}
	for i, top := range before.tops {
		if err := r.checkCalls(ctx, top, after.tops[i]); err != nil {
			return Renamed{}, err
		}
	}
	return Renamed{changes, r.withOldKey(ctx, before.inputs)}, context.Cause(ctx)
}

type renaming struct {
	Workspace
	old  symbol
	name string
}

func shortPlace(at diag.Range) string {
	return fmt.Sprintf("%s:%d", filepath.Base(at.Source.Name), at.From().Line)
}

// checkName looks at what can be told before any change is made.
func (r renaming) checkName(before *family) error {
	isID := (r.old.kind == idSymbol || r.old.kind == partSymbol) && regexp.MustCompile(`^[\pL\pN_-]+$`).MatchString(r.name)
	if !isID && !expr.IsName(r.name) {
		return fmt.Errorf("%q cannot be a name: that is letters, digits and _, does not start with a digit, and is no word of the language",
			r.name)
	}
	if found := before.diagnostics.OnlyErrors(); found != nil {
		return fmt.Errorf("the error at %s may hide a use of %s, so mend that first: %s", shortPlace(found[0].At), r.old.name, found[0].Text)
	}
	for _, top := range before.tops {
		own := find(top, r.old.path)
		if own == nil || r.old.kind == idSymbol || r.old.kind == partSymbol {
			continue
		}
		for _, pattern := range own.Patterns {
			if pattern.MayRead(r.old.name) {
				return fmt.Errorf("placeholders at %s build a name that may be %s, and no rename can follow that",
					shortPlace(pattern.Range()), r.old.name)
			}
		}
	}
	return nil
}

// checkShared refuses to change a place that means a second thing too: in another caller of its part, or through an alias.
func (r renaming) checkShared(before *family, places []occurrence) error {
	isChanged := map[files.Position]bool{}
	for _, o := range places {
		isChanged[files.PositionOf(o.at)] = true
	}
	for _, o := range before.occurrences {
		if o.symbol != r.old && o.name == r.old.name && isChanged[files.PositionOf(o.at)] {
			return fmt.Errorf("the %s at %s also stands for a %s of %s, which would keep its name",
				o.name, shortPlace(o.at), o.kind, filepath.Base(o.path))
		}
	}
	for _, top := range before.tops {
		for _, file := range top.Files() {
			for step := range workflow.All(file.Steps) {
				if step.Kind == workflow.KindCall && hasKey(step.Syntax.Get("params"), func(key *syntax.Node) bool {
					return key.Text == r.old.name && isChanged[files.PositionOf(content(key))]
				}) {
					return fmt.Errorf("the call at %s shares the key %s through an alias, so its argument would be renamed too",
						shortPlace(step.Syntax.At), r.old.name)
				}
			}
		}
	}
	return nil
}

// hasKey looks at the keys of a node at any depth.
func hasKey(n *syntax.Node, isIt func(key *syntax.Node) bool) bool {
	return n != nil && (slices.ContainsFunc(n.Keys, isIt) ||
		slices.ContainsFunc(n.Items, func(item *syntax.Node) bool { return hasKey(item, isIt) }))
}

func (r renaming) withOldKey(ctx context.Context, paths []string) []string {
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(paths))), func(path string) bool {
		file, err := r.files().Read(ctx, path)
		return err != nil || !hasKey(syntax.Read(path, file.Data, func(*diag.Diagnostic) {}).Root, func(key *syntax.Node) bool {
			return key.Text == r.old.name
		})
	})
}

// checkBindings returns an error if the rename introduces a compile error or makes any name refer to a different symbol, for example
// when a parameter gets the name of a loop variable that hides it. The check is static, so it also covers branches that no sweep
// reaches.
func (r renaming) checkBindings(before, after *family) error {
	if found := after.diagnostics.OnlyErrors(); found != nil {
		return fmt.Errorf("this would give an error at %s: %s", shortPlace(found[0].At), found[0].Text)
	}
	// The two lists are in the same order. Each symbol of one must go with exactly one of the other.
	forward, backward := map[symbol]symbol{}, map[symbol]symbol{}
	for i, now := range after.occurrences {
		if i == len(before.occurrences) {
			return r.clash(now)
		}
		was := before.occurrences[i]
		if _, isPaired := forward[was.symbol]; !isPaired && backward[now.symbol] == (symbol{}) {
			forward[was.symbol], backward[now.symbol] = now.symbol, was.symbol
		}
		if forward[was.symbol] != now.symbol || was.name != now.name && now.name != r.name {
			return r.clash(now)
		}
	}
	if len(after.occurrences) < len(before.occurrences) || len(after.tops) < len(before.tops) {
		return r.clash(before.occurrences[len(before.occurrences)-1])
	}
	return nil
}

func (r renaming) clash(at occurrence) error {
	return fmt.Errorf("the name at %s would then mean something else, since %s is taken there", shortPlace(at.at), r.name)
}

// checkCalls sweeps the workflow before and after the rename. That catches the uses which the index of symbols cannot see,
// such as a name that is pasted into a formula as text, or a key that a script builds.
func (r renaming) checkCalls(ctx context.Context, before, after *workflow.Workflow) error {
	rewrite := diff.Rewrite{
		Before: compile.Job{Compiler: r.Compiler, Workflow: before, Inputs: compile.Inputs{MaxSteps: r.MaxSteps}},
		After:  after, Options: diff.Options{AllFields: true},
	}
	if change := (diff.Renaming{Old: r.old.name, New: r.name}); r.old.kind == idSymbol {
		rewrite.ID = change
	} else if r.old.kind == parameterSymbol && r.old.declaredAt == 0 && files.PathOf(before.Source) == r.old.path {
		rewrite.Parameter = change
	}
	verdict, err := rewrite.Check(ctx, r.Sweep)
	if err == nil && verdict.Mismatch != nil {
		return fmt.Errorf("%s would then make other calls, since it reads %s in a way that no rename can follow",
			filepath.Base(before.Source.Name), r.old.name)
	}
	return err
}
