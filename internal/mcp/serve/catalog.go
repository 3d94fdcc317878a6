package serve

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/files"
	"wfc/internal/lang/workflow"
	"wfc/internal/parse"
)

// entry is one file as it was last read. It never changes; a new one takes its place.
type entry struct {
	files.Match
	stamps     stamps
	isWorkflow bool
	job        compile.Job // has no workflow if the file is broken
	// problems are its errors and warnings. A broken file keeps the name and the parts that it last had.
	problems []*diag.Diagnostic
	name     string
	parts    []string // their absolute paths
}

func (e *entry) isBroken() bool { return e.job.Workflow == nil }

// stamps has what is known of each file that was read without reading it again. That of a missing file is nil.
type stamps map[string]fs.FileInfo

func (s stamps) areStale() bool {
	for path, was := range s {
		now, _ := os.Stat(path)
		if (was == nil) != (now == nil) || was != nil && (!os.SameFile(was, now) || was.Size() != now.Size() || !was.ModTime().Equal(now.ModTime())) {
			return true
		}
	}
	return false
}

// stamper is a files.System that stamps each file before it is read, so that a change during the reading is noticed too.
type stamper struct {
	files.Disk
	stamps stamps
}

// Read implements files.System.
func (s *stamper) Read(ctx context.Context, path string) (files.File, error) {
	s.stamps[path], _ = os.Stat(path)
	return s.Disk.Read(ctx, path)
}

// ReadUnder implements files.System.
func (s *stamper) ReadUnder(ctx context.Context, root files.Root, path string) ([]byte, error) {
	whole := filepath.Join(root.Folder, filepath.FromSlash(path))
	s.stamps[whole], _ = os.Stat(whole)
	return s.Disk.ReadUnder(ctx, root, path)
}

// load reads a file. last is its entry so far, or nil.
func (s *Server) load(ctx context.Context, match files.Match, last *entry) *entry {
	e, disk := &entry{Match: match}, &stamper{stamps: stamps{}}
	var diagnostics diag.List
	w, err := s.Compiler.Load(ctx, disk, match.Path, &diagnostics)
	e.stamps = disk.stamps
	if err != nil {
		diagnostics.Add(diag.UnreadableFile(match.Path, err))
	} else {
		e.isWorkflow, e.name = parse.IsWorkflow(w.Syntax), toolName(w)
		for _, part := range w.Files()[1:] {
			e.parts = append(e.parts, realPath(part.Source.Name))
		}
	}
	e.isWorkflow = e.isWorkflow || !match.InFolder || last != nil && last.isWorkflow
	if !diagnostics.Failed() {
		e.job = compile.Job{Compiler: s.Compiler, Workflow: w, Inputs: s.Inputs}
		if e.isWorkflow && e.job.CanExpand() {
			e.job.Warn(&diagnostics)
		}
	}
	e.problems = diagnostics.Sorted()
	if e.isBroken() && last != nil {
		e.name, e.parts = last.name, slices.Compact(slices.Sorted(slices.Values(slices.Concat(e.parts, last.parts))))
	}
	return e
}

// cloneAll is for diagnostics that are kept, since putting one into a caller's words changes it.
func cloneAll(diagnostics []*diag.Diagnostic) []*diag.Diagnostic {
	clones := make([]*diag.Diagnostic, len(diagnostics))
	for i, d := range diagnostics {
		clones[i] = d.Clone()
	}
	return clones
}

func realPath(path string) string {
	resolved, _ := files.RealPath(path)
	return resolved
}

// toolName keeps to the names that all clients take, which are fewer than the specification allows.
func toolName(w *workflow.Workflow) string {
	const longest = 64
	isOther := func(r rune) bool {
		return !strings.ContainsRune("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-", r)
	}
	clean := func(name string) string { return strings.Join(strings.FieldsFunc(name, isOther), "_") }
	file := filepath.Base(w.Source.Name)
	name := cmp.Or(clean(w.Name), clean(strings.TrimSuffix(file, filepath.Ext(file))), "workflow")
	return name[:min(len(name), longest)]
}

// scan reads the files that are new or have changed, and reports whether there are any, or any are gone.
func (s *Server) scan(ctx context.Context) (hasChanged bool) {
	entries := map[string]*entry{}
	for _, match := range files.Search(s.Paths) {
		path, _ := filepath.Abs(match.Path)
		if known := entries[path]; known != nil && (match.InFolder || !known.InFolder) {
			continue
		}
		e := s.entries[path]
		if e == nil || e.stamps.areStale() || e.InFolder && !match.InFolder {
			e, hasChanged = s.load(ctx, match, e), true
			if e.isWorkflow && len(e.problems) > 0 {
				s.Report(cloneAll(e.problems))
			}
			if e.isWorkflow && e.isBroken() {
				s.Warn(e.Path + " is not offered until it is mended")
			}
		}
		entries[path] = e
	}
	hasChanged = hasChanged || len(entries) != len(s.entries)
	s.entries = entries
	return hasChanged
}

// choose returns the entry for each tool's name. A file keeps its name against a newcomer.
func (s *Server) choose() map[string]*entry {
	isPart := map[string]bool{}
	for _, e := range s.entries {
		for _, part := range e.parts {
			isPart[part] = true
		}
	}
	var candidates []*entry
	for _, path := range slices.Sorted(maps.Keys(s.entries)) {
		if e := s.entries[path]; e.isWorkflow && e.name != "" && (!e.InFolder || !isPart[realPath(path)] || e.answersRequests()) {
			candidates = append(candidates, e)
		}
	}
	rank := func(e *entry) int {
		if holder := s.tools[e.name]; holder != nil && holder.Path == e.Path {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(candidates, func(a, b *entry) int { return rank(a) - rank(b) })
	tools := map[string]*entry{}
	for _, e := range candidates {
		if first := tools[e.name]; first != nil {
			s.Warn(fmt.Sprintf("%s is not offered, since %s has the name %s too", e.Path, first.Path, e.name))
			continue
		}
		tools[e.name] = e
	}
	return tools
}

// answersRequests reports whether a workflow says which requests it is for. It is then more than a part, whoever includes it.
func (e *entry) answersRequests() bool {
	return !e.isBroken() && slices.ContainsFunc([]string{"trigger_keywords", "trigger_pattern", "sample_prompts"}, func(key string) bool {
		return e.job.Workflow.About.Field(key).Truth()
	})
}
