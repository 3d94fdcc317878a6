package main

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// TestImportRules holds the packages to the layers of docs/architecture.md.
func TestImportRules(t *testing.T) {
	// A package imports only those in earlier rows, so no stage imports another, nor any command.
	layers := [][]string{
		{"value", "diag", "files/output"},
		{"blender", "lang/pymath"},
		{"lang/expr"},
		{"lang/workflow", "lang/js"},
		{"lang/scope"},
		{"lang/flow"},
		{"parse", "adapt", "expand", "eval", "emit"},
		{"compile"},
		{"analysis/sweep", "analysis/toolset", "analysis/outline", "files/revision"},
		{"analysis/lint", "analysis/diff", "analysis/explain", "analysis/graph", "mcp/run", "editor/schema", "fixture"},
	}
	soleImporters := map[string][]string{
		"gopkg.in/yaml.v3": {"parse"}, "github.com/Knetic/govaluate": {"lang/expr"}, "github.com/dop251/goja": {"lang/js"},
		"github.com/fatih/color": {"diag"}, "github.com/spf13/cobra": nil, "github.com/modelcontextprotocol": {"mcp/run", "fixture"},
		"unsafe": {"value"}, "wfc/internal/expand": {"compile"}, "wfc/internal/eval": {"compile"},
	}
	layerOf := func(name string) int {
		return slices.IndexFunc(layers, func(row []string) bool { return slices.Contains(row, name) })
	}
	t.Chdir(repository + "/internal")
	check(t, filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || path == "." || strings.Contains(path, "testdata") {
			return err
		}
		pkg, err := build.ImportDir(path, 0)
		if len(pkg.GoFiles) == 0 {
			return nil // a folder that only groups packages
		}
		name := filepath.ToSlash(path)
		if layerOf(name) < 0 {
			t.Errorf("%s is in no layer", name)
		}
		for _, imported := range pkg.Imports {
			if ours, ok := strings.CutPrefix(imported, "wfc/internal/"); ok && layerOf(ours) >= layerOf(name) {
				t.Errorf("%s may not import %s", name, ours)
			}
			for library, importers := range soleImporters {
				if strings.HasPrefix(imported, library) && !slices.Contains(importers, name) {
					t.Errorf("%s may not import %s", name, imported)
				}
			}
		}
		return err
	}))
}
