package lint

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"wfc/internal/parse"
)

// Targets lists the files that paths name. A folder is searched in depth, except
// for hidden folders and node_modules; its files need not be workflows.
func Targets(paths []string, read func(path string) (parse.File, error)) []Target {
	var targets []Target
	add := func(path string, optional bool) {
		targets = append(targets, Target{Name: path, Optional: optional, Read: func() (parse.File, error) { return read(path) }})
	}
	for _, root := range paths {
		if info, err := os.Stat(root); err != nil || !info.IsDir() {
			add(root, false)
			continue
		}
		// The final separator makes the walk follow a root that is a link.
		top := filepath.Clean(root) + string(filepath.Separator)
		_ = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error { // it returns only what this function does
			switch {
			case err != nil:
				add(path, false) // reading it fails again, and becomes a finding
			case entry.IsDir() && path != top && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"):
				return fs.SkipDir
			case slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(path))):
				if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
					add(path, true)
				}
			}
			return nil
		})
	}
	return targets
}
