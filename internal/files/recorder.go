package files

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"sync"
)

// Recorder is a System that tells which files were asked for. Those that could not
// be read count too, since a watcher must notice when they appear.
type Recorder struct {
	System

	mutex sync.Mutex
	paths map[string]bool
}

// Read implements System.
func (r *Recorder) Read(ctx context.Context, path string) (File, error) {
	r.record(path)
	return r.System.Read(ctx, path)
}

// ReadUnder implements System.
func (r *Recorder) ReadUnder(ctx context.Context, root Root, path string) ([]byte, error) {
	r.record(filepath.Join(root.Folder, path))
	return r.System.ReadUnder(ctx, root, path)
}

func (r *Recorder) record(path string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.paths == nil {
		r.paths = map[string]bool{}
	}
	r.paths[path] = true
}

// Paths lists the files so far, sorted: named ones as they were named, and sub-workflows by their absolute paths.
func (r *Recorder) Paths() []string {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return slices.Sorted(maps.Keys(r.paths))
}
