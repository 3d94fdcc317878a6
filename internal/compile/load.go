package compile

import (
	"wfc/internal/diag"
	"wfc/internal/lang/js"
	"wfc/internal/lang/workflow"
	"wfc/internal/parse"
)

// Loader parses workflows. It is safe for concurrent use.
type Loader struct {
	// RootDir is the folder that sub-workflows must lie under. If it is empty, that
	// is the top file's git repository, or else the top file's folder.
	RootDir  string
	MaxDepth int

	scripts js.Engine
}

// Close ends the process that runs scripts, if a workflow has needed it.
func (l *Loader) Close() { l.scripts.Close() }

// Load parses a file whose sub-workflows are on disk, beside the path that is its name.
func (l *Loader) Load(file parse.File, diagnostics *diag.List) *workflow.Workflow {
	return l.LoadUnder(func() (parse.Root, error) { return l.DiskRoot(file.Name) }, file, diagnostics)
}

// LoadUnder parses a file whose sub-workflows come from the given root.
func (l *Loader) LoadUnder(root func() (parse.Root, error), file parse.File, diagnostics *diag.List) *workflow.Workflow {
	return parse.Workflow(file, parse.Options{Root: root, MaxDepth: l.MaxDepth, Scripts: l.scripts.Syntax}, diagnostics)
}
