package lsp

import (
	"context"
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"wfc/internal/diag"
	"wfc/internal/files"
)

// document is a file that the editor has open.
type document struct {
	snapshot
	// read holds the files that its diagnostics depend on, and shown what its last check found in each.
	read  map[string]bool
	shown map[string][]protocol.Diagnostic
	// stopCheck ends the check that is under way.
	stopCheck context.CancelFunc
	// workSlots is a semaphore that limits how many requests and quick checks run on this document at once. YAML parsing cannot be
	// cancelled, so without the limit every keystroke in a very large file would start another concurrent parse.
	workSlots chan struct{}
}

// snapshot is one version of a document.
type snapshot struct {
	path    string
	uri     uri.URI
	version int32
	// source is the text without its byte order mark, as the parser has it.
	source *diag.Source
	// found holds the diagnostics of this version, once hasFound is set.
	found    []*diag.Diagnostic
	hasFound bool
}

const byteOrderMark = "\ufeff"

// withWorkSlot waits for a free slot in the document's semaphore and then calls work. If ctx is cancelled first, it returns the
// context's error without calling work. A panic in work is returned as an error.
func (d *document) withWorkSlot(ctx context.Context, work func() error) (err error) {
	select {
	case d.workSlots <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { <-d.workSlots }()
	defer diag.Recover(&err)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return work()
}

// pathOf gives a document that is no file, such as a new one, a path that no file has.
func (s *server) pathOf(document uri.URI) string {
	if document.IsFile() {
		return files.Canonical(document.FsPath())
	}
	return filepath.Join(s.folder(), fmt.Sprintf("unsaved-%08x.yaml", crc32.ChecksumIEEE([]byte(document))))
}

// folder returns the one that relative paths start from.
func (s *server) folder() string {
	if len(s.workspace.Folders) > 0 {
		return s.workspace.Folders[0]
	}
	working, _ := os.Getwd() // without one, paths stay relative
	return realFolder(working)
}

func realFolder(path string) string {
	return filepath.Dir(files.Canonical(filepath.Join(path, "file")))
}

func (s *server) uris() map[string]uri.URI {
	all := make(map[string]uri.URI, len(s.documents))
	for path, d := range s.documents {
		all[path] = d.uri
	}
	return all
}

func (s *server) didOpen(params *protocol.DidOpenTextDocumentParams) error {
	const atOnce = 2 // a request, and the check of the edit before it
	opened := params.TextDocument
	path := s.pathOf(opened.URI)
	if s.documents[path] == nil {
		s.documents[path] = &document{snapshot: snapshot{path: path, uri: opened.URI}, workSlots: make(chan struct{}, atOnce)}
	}
	s.store(s.documents[path], opened.Version, opened.Text)
	return nil
}

func (s *server) didChange(params *protocol.DidChangeTextDocumentParams) error {
	d := s.documents[s.pathOf(params.TextDocument.URI)]
	if d == nil {
		return fmt.Errorf("%s is not open", params.TextDocument.URI)
	}
	text := string(s.workspace.Buffers[d.path])
	for _, change := range params.ContentChanges {
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			text = change.Text
		case *protocol.TextDocumentContentChangePartial:
			source := diag.NewSource("", text)
			start := offsetOf(source, change.Range.Start)
			text = text[:start] + change.Text + text[max(start, offsetOf(source, change.Range.End)):]
		}
	}
	s.store(d, params.TextDocument.Version, text)
	return nil
}

// store gives a document a new text, and has all that depends on it checked.
func (s *server) store(d *document, version int32, text string) {
	d.snapshot = snapshot{path: d.path, uri: d.uri, version: version, source: diag.NewSource(d.path, strings.TrimLeft(text, byteOrderMark))}
	s.workspace = s.workspace.With(d.path, []byte(text))
	s.cancel(protocol.ErrContentModified, func(r *request) bool {
		return r.path == d.path || r.method == protocol.MethodTextDocumentRename
	})
	for _, other := range s.documents {
		if other == d || other.read[d.path] || d.read[other.path] {
			s.check(other)
		}
	}
}

func (s *server) didClose(params *protocol.DidCloseTextDocumentParams) error {
	d := s.documents[s.pathOf(params.TextDocument.URI)]
	if d == nil {
		return nil
	}
	d.stopCheck()
	delete(s.documents, d.path)
	s.workspace.Buffers = maps.Clone(s.workspace.Buffers)
	delete(s.workspace.Buffers, d.path)
	s.show(d, nil)
	s.watch()
	s.checkAll() // the file on disk counts again
	return nil
}
