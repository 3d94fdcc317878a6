package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

// TestNoMutableGlobals allows package-level variables only as read-only tables:
// nothing may assign to one, or to a part of one.
func TestNoMutableGlobals(t *testing.T) {
	t.Chdir(repository)
	packages, positions := map[string][]*ast.File{}, token.NewFileSet()
	for _, top := range []string{"cmd", "internal"} {
		check(t, filepath.WalkDir(top, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") {
				return err
			}
			file, err := parser.ParseFile(positions, path, nil, 0)
			packages[filepath.Dir(path)] = append(packages[filepath.Dir(path)], file)
			return err
		}))
	}
	for _, all := range packages {
		for _, name := range changedGlobals(positions, all) {
			t.Errorf("%s changes the package-level variable %s", positions.Position(name.Pos()), name)
		}
	}
}

func TestChangedGlobalsAreFound(t *testing.T) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "", "package p; var n int; var m map[int]int; func f() { n++; m[1] = 2; n := 0; n = 1; _ = n }", 0)
	check(t, err)
	if got := fmt.Sprint(changedGlobals(positions, []*ast.File{file})); got != "[n m]" {
		t.Errorf("got %s", got)
	}
}

func changedGlobals(positions *token.FileSet, all []*ast.File) (changed []*ast.Ident) {
	// Imports are not loaded, which makes type errors but still tells a package's own names apart.
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
	pkg, _ := (&types.Config{Error: func(error) {}}).Check("", positions, all, info)
	var note func(target ast.Expr)
	note = func(target ast.Expr) {
		switch target := target.(type) {
		case *ast.IndexExpr:
			note(target.X)
		case *ast.SelectorExpr:
			note(target.X)
		case *ast.Ident:
			if variable, ok := info.Uses[target].(*types.Var); ok && variable.Parent() == pkg.Scope() {
				changed = append(changed, target)
			}
		}
	}
	for _, file := range all {
		for n := range ast.Preorder(file) {
			switch n := n.(type) {
			case *ast.IncDecStmt:
				note(n.X)
			case *ast.AssignStmt:
				for _, target := range n.Lhs {
					note(target)
				}
			}
		}
	}
	return changed
}
