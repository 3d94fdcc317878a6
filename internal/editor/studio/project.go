package studio

import (
	"context"
	"maps"

	"wfc/internal/analysis/outline"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/files"
	"wfc/internal/lang/syntax"
	"wfc/internal/lang/workflow"
)

// project is the files as they were read at one moment. It never changes.
type project struct {
	// revision is a hash of the files, and so changes whenever one of them does.
	revision string
	read     *files.Snapshot
	wording  diag.Wording
	// job has the inputs from files. Its Workflow is nil if that cannot be read.
	job         compile.Job
	diagnostics []*diag.Diagnostic
	nodes       []*node          // in the order of the files
	outline     *outline.Outline // of the nodes, in which nothing has happened
	nodeOf      map[*outline.Step]*node
	steps       []int // the nodes of the top file's own list
}

// load returns the project as it is on disk now.
func (s *Server) load(ctx context.Context) *project {
	ctx = context.WithoutCancel(ctx) // other requests share the result
	s.loading.Lock()
	defer s.loading.Unlock()
	if s.loaded == nil || !s.loaded.read.IsCurrent(ctx) {
		s.loaded = s.readProject(ctx)
		if s.loaded.isReadable() {
			s.lastReadable = s.loaded
		}
		s.watcher.Set(s.loaded.read.Paths())
	}
	return s.loaded
}

func (s *Server) readProject(ctx context.Context) *project {
	p := &project{wording: s.Wording, read: &files.Snapshot{System: new(files.Disk)}, job: compile.Job{Compiler: s.Compiler}}
	var diagnostics diag.List
	var err error
	if p.job.Inputs, err = (compile.Inputs{MaxSteps: s.Inputs.MaxSteps}).WithFiles(ctx, p.read, s.Files, &diagnostics); err != nil {
		p.job.Inputs.Broken = true
		diagnostics.Add(diag.UnreadableFile(s.Path, err))
	}
	if p.job.Workflow, err = s.Compiler.Load(ctx, p.read, s.Path, &diagnostics); err != nil {
		diagnostics.Add(diag.UnreadableFile(s.Path, err).Notef("the page follows the file again as soon as it is back under this name"))
	} else if p.isReadable() {
		identities := map[*workflow.Step]int{}
		for _, file := range p.job.Workflow.Files() {
			maps.Copy(identities, s.identities.recognise(file))
		}
		p.addNodes(identities)
	}
	p.diagnostics, p.revision = diagnostics.Sorted(), p.read.Digest()
	return p
}

// isReadable reports whether the top file is a mapping of valid YAML, so that its steps can be shown.
func (p *project) isReadable() bool { return p.job.Workflow != nil && !isUnreadable(p.job.Workflow) }

func isUnreadable(w *workflow.Workflow) bool {
	return w.Syntax.Root == nil || w.Syntax.Partial || w.Syntax.Root.Kind != syntax.Mapping
}

// shown returns the project whose steps the page shows, which is an earlier one while the file is broken. It may be nil.
func (s *Server) shown() *project {
	s.loading.Lock()
	defer s.loading.Unlock()
	return s.lastReadable
}

func (p *project) canExpand() bool { return p.job.Workflow != nil && p.job.CanExpand() }
