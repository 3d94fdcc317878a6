package parse

import (
	"context"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/files"
	"wfc/internal/lang/workflow"
)

// loader parses each sub-workflow once, however many steps include it.
type loader struct {
	Options
	diagnostics *diag.List
	context     context.Context
	topPath     string
	root        *files.Root // nil until a file includes another
	open        []string    // the paths of the files being parsed, outermost first
	loaded      map[string]loadedFile
	openParts   []*part // likewise, the parts that are written in place
	builtIn     *parser // nil until a shape is needed
}

type loadedFile struct {
	*workflow.Workflow
	height int
}

func (l *loader) load(written string, callers []diag.Range) (loadedFile, *diag.Diagnostic) {
	refuse := func(rule diag.Rule, format string, args ...any) *diag.Diagnostic {
		return diag.Errorf(rule, diag.Range{}, format, args...)
	}
	if l.root == nil {
		root, err := l.Files.Root(l.topPath, l.Root)
		if err != nil {
			return loadedFile{}, refuse(diag.BadInclude, "cannot open the root of sub-workflows: %v", err)
		}
		l.root, l.open = &root, []string{root.Top}
	}
	target := l.relative(path.Join(path.Dir(l.open[len(l.open)-1]), written), ".")
	switch file, isLoaded := l.loaded[target]; {
	case path.IsAbs(written) || filepath.IsAbs(written):
		return loadedFile{}, refuse(diag.BadInclude,
			"a sub-workflow's path is relative to this file, and lies under the root, %s", l.root.Folder)
	case !filepath.IsLocal(target):
		return loadedFile{}, refuse(diag.BadInclude, "%s lies outside the root, %s", written, l.root.Folder).Advise(diag.WidenRoot)
	case slices.Contains(l.open, target):
		var chain []string
		for _, open := range append(l.open[slices.Index(l.open, target):], target) {
			chain = append(chain, l.nameOf(open))
		}
		return loadedFile{}, refuse(diag.Cycle, "these files include each other: %s", strings.Join(chain, " -> "))
	case l.checkDepth(file) != nil:
		return loadedFile{}, l.checkDepth(file)
	case isLoaded:
		return file, nil
	}
	data, err := l.Files.ReadUnder(l.context, *l.root, target)
	if err != nil {
		return loadedFile{}, unreadable(l.nameOf(target), written, err)
	}
	l.open = append(l.open, target)
	file := l.parse(files.File{Name: l.nameOf(target), Data: data}, callers)
	l.open, l.loaded[target] = l.open[:len(l.open)-1], file
	return file, nil
}

// checkDepth returns an error, without a place, if including a file from here would go past the limit on depth.
func (l *loader) checkDepth(file loadedFile) *diag.Diagnostic {
	if max(len(l.open), 1)+len(l.openParts)+file.height <= l.MaxDepth {
		return nil
	}
	return diag.Errorf(diag.BadInclude, diag.Range{}, "sub-workflows go more than %s below the top file",
		diag.Count(max(l.MaxDepth, 0), "level")).Advise(diag.RaiseMaxDepth)
}

func unreadable(name, written string, err error) *diag.Diagnostic {
	diagnostic := diag.Errorf(diag.BadInclude, diag.Range{}, "cannot read %s: %v", name, files.Cause(err))
	switch {
	case errors.Is(err, files.ErrEscapes):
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
	fromTop := l.relative(target, path.Dir(l.root.Top))
	return l.root.Label + filepath.Join(filepath.Dir(l.topPath), fromTop)
}

// relative returns the shortest path to target from a folder. Both are paths from the root, and may lead out of it and back in.
func (l *loader) relative(target, folder string) string {
	shortest, err := filepath.Rel(filepath.Join(l.root.Folder, folder), filepath.Join(l.root.Folder, target))
	if err != nil {
		return target
	}
	return filepath.ToSlash(shortest)
}
