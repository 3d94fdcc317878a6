// Package watch tells when some files have changed on disk.
//
// It watches their folders, since many editors save by renaming another file over
// the old one, which ends a watch on the file itself.
package watch

import (
	"errors"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"wfc/internal/files"
)

// quiet is how long the files must stay as they are before a change is told. A save is often several writes.
const quiet = 20 * time.Millisecond

// Watcher is safe for concurrent use.
type Watcher struct {
	notices *fsnotify.Watcher
	done    chan struct{}

	mutex sync.Mutex
	paths map[string]bool
}

// New returns a watcher that calls changed, on one goroutine, when a file is written, created, renamed or deleted.
func New(changed func()) (*Watcher, error) {
	notices, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &Watcher{notices: notices, done: make(chan struct{})}
	go w.listen(changed)
	return w, nil
}

// Close ends the watch, and waits for a call of changed that is under way.
func (w *Watcher) Close() {
	_ = w.notices.Close() // nothing is lost if that fails
	<-w.done
}

// Set replaces the files to watch. They need not exist, and nor need their folders.
func (w *Watcher) Set(paths []string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.paths = map[string]bool{}
	for _, path := range paths {
		w.paths[files.Canonical(path)] = true
		if target, err := files.RealPath(path); err == nil {
			w.paths[target] = true
		}
	}
	needed := map[string]bool{}
	for path := range w.paths {
		// For a folder that is missing, the nearest one above it tells when it appears.
		for folder := filepath.Dir(path); !needed[folder] && folder != path; path, folder = folder, filepath.Dir(folder) {
			if w.notices.Add(folder) == nil {
				needed[folder] = true
				break
			}
		}
	}
	for _, folder := range w.notices.WatchList() {
		if !needed[folder] {
			_ = w.notices.Remove(folder) // it fails only if the folder is gone, and its watch with it
		}
	}
}

// matters reports whether a path is one of the files, or a folder above one.
func (w *Watcher) matters(changed string) bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for path := range w.paths {
		if path == changed || strings.HasPrefix(path, changed+string(filepath.Separator)) {
			return true
		}
	}
	return false
}

func (w *Watcher) listen(changed func()) {
	defer close(w.done)
	var settled <-chan time.Time
	for {
		select {
		case event, isOpen := <-w.notices.Events:
			if !isOpen {
				return
			}
			if event.Op != fsnotify.Chmod && w.matters(event.Name) {
				settled = time.After(quiet)
			}
		case err := <-w.notices.Errors:
			if errors.Is(err, fsnotify.ErrEventOverflow) { // one of the lost events may have mattered
				settled = time.After(quiet)
			}
		case <-settled:
			changed()
		}
	}
}
