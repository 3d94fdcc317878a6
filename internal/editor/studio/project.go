package studio

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"wfc/internal/adapt"
	"wfc/internal/analysis/sweep"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/files"
	"wfc/internal/lang/workflow"
)

// project is the files as they were read at one moment. It never changes.
type project struct {
	// revision is a hash of the files, and so changes whenever one of them does.
	revision string
	read     *reading
	wording  diag.Wording
	// job has the inputs from files. Its Workflow is nil if that cannot be read.
	job         compile.Job
	diagnostics []*diag.Diagnostic
	nodes       []*node // in the order of the files
	steps       []int   // the nodes of the top file's own list
}

// reading is a files.System that keeps what it has read.
type reading struct {
	files.Disk
	content map[string][]byte // by canonical path; nil for a file that could not be read
	again   []func(context.Context) bool
}

func (r *reading) keep(ctx context.Context, path string, read func(context.Context) ([]byte, error)) ([]byte, error) {
	data, err := read(ctx)
	r.content[files.Canonical(path)] = data
	r.again = append(r.again, func(ctx context.Context) bool {
		now, nowErr := read(ctx)
		return bytes.Equal(now, data) && (nowErr == nil) == (err == nil)
	})
	return data, err
}

// Read implements files.System.
func (r *reading) Read(ctx context.Context, path string) (files.File, error) {
	data, err := r.keep(ctx, path, func(ctx context.Context) ([]byte, error) {
		file, err := r.Disk.Read(ctx, path)
		return file.Data, err
	})
	return files.File{Name: path, Data: data}, err
}

// ReadUnder implements files.System.
func (r *reading) ReadUnder(ctx context.Context, root files.Root, path string) ([]byte, error) {
	return r.keep(ctx, filepath.Join(root.Folder, path), func(ctx context.Context) ([]byte, error) { return r.Disk.ReadUnder(ctx, root, path) })
}

// isCurrent reads the files again, which takes far less than parsing them, and cannot be misled by a clock.
func (r *reading) isCurrent(ctx context.Context) bool {
	return !slices.ContainsFunc(r.again, func(isSame func(context.Context) bool) bool { return !isSame(ctx) })
}

// load returns the project as it is on disk now.
func (s *Server) load(ctx context.Context) *project {
	ctx = context.WithoutCancel(ctx) // other requests share the result
	s.loading.Lock()
	defer s.loading.Unlock()
	if s.loaded == nil || !s.loaded.read.isCurrent(ctx) {
		s.loaded = s.readProject(ctx)
		s.watcher.Set(slices.Collect(maps.Keys(s.loaded.read.content)))
	}
	return s.loaded
}

func (s *Server) readProject(ctx context.Context) *project {
	p := &project{wording: s.Wording, read: &reading{content: map[string][]byte{}}, job: compile.Job{Compiler: s.Compiler}}
	var diagnostics diag.List
	var err error
	if p.job.Inputs, err = (compile.Inputs{MaxSteps: s.Inputs.MaxSteps}).WithFiles(ctx, p.read, s.Files, &diagnostics); err != nil {
		p.job.Inputs.Broken = true
		diagnostics.Add(diag.UnreadableFile(s.Path, err))
	}
	if p.job.Workflow, err = s.Compiler.Load(ctx, p.read, s.Path, &diagnostics); err != nil {
		diagnostics.Add(diag.UnreadableFile(s.Path, err).Notef("the page follows the file again as soon as it is back under this name"))
	} else {
		p.steps = p.grow(p.job.Workflow, p.job.Workflow.Steps, nil, []string{"steps"})
	}
	p.diagnostics = diagnostics.Sorted()
	hash := sha256.New()
	for _, path := range slices.Sorted(maps.Keys(p.read.content)) {
		fmt.Fprintf(hash, "%q %t %d %s", path, p.read.content[path] == nil, len(p.read.content[path]), p.read.content[path])
	}
	p.revision = fmt.Sprintf("%x", hash.Sum(nil)[:12])
	return p
}

func (p *project) canExpand() bool { return p.job.Workflow != nil && p.job.CanExpand() }

// Inputs are those that the page holds.
type Inputs struct {
	// Set has the text of each value, as --set would take it.
	Set        map[string]string `json:"set"`
	Prompt     string            `json:"prompt"`
	Confidence string            `json:"confidence"`
}

// with returns some inputs after some changes.
func (in Inputs) with(changes sweep.Changes) Inputs {
	set := map[string]string{}
	maps.Copy(set, in.Set)
	for _, argument := range changes.Arguments {
		set[argument.Name] = argument.Typed
	}
	if in.Set = set; changes.Prompt != nil {
		in.Prompt = *changes.Prompt
	}
	if changes.Confidence != nil {
		in.Confidence = changes.Confidence.String()
	}
	return in
}

func (s *Server) startingInputs() Inputs {
	return Inputs{}.with(sweep.Changes{Arguments: s.Inputs.Arguments, Prompt: &s.Inputs.Prompt, Confidence: &s.Inputs.Confidence})
}

// changes leaves out the values of names that the workflow does not take, or no longer does.
func (in Inputs) changes(w *workflow.Workflow) (changes sweep.Changes) {
	for _, name := range slices.Sorted(maps.Keys(in.Set)) {
		if w.Takes(name) {
			changes.Arguments = append(changes.Arguments, compile.Text(name, in.Set[name]))
		}
	}
	if in.Prompt != "" {
		changes.Prompt = &in.Prompt
	}
	if confidence, _ := adapt.ParseConfidence(in.Confidence); confidence != adapt.High {
		changes.Confidence = &confidence
	}
	return changes
}

// jobFor takes a project that can be expanded.
func (p *project) jobFor(ctx context.Context, in Inputs) (job compile.Job, err error) {
	job = p.job
	job.Inputs = job.Inputs.With(in.changes(job.Workflow).Arguments...)
	job.Inputs.Prompt = in.Prompt
	job.Inputs.Confidence, _ = adapt.ParseConfidence(in.Confidence) // an address with another word means high
	job.Inputs.Similarity, err = job.Compiler.Similarity(ctx, job.Inputs.Request, job.Workflow)
	return job, err
}
