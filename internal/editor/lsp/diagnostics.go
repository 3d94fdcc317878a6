package lsp

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"wfc/internal/diag"
	"wfc/internal/editor/assist"
)

const (
	// pause is how long the typing must stop before the sweep starts.
	pause = 150 * time.Millisecond
	// mostDiagnostics is how many one file shows. An editor is slow with more, and nobody reads them.
	mostDiagnostics = 500
)

func (s *server) checkAll() {
	for _, d := range s.documents {
		s.check(d)
	}
}

// check ends a document's last check, and starts another: first of its text, and after a pause the sweep.
func (s *server) check(d *document) {
	if d.stopCheck != nil {
		d.stopCheck()
	}
	var ctx context.Context
	ctx, d.stopCheck = context.WithCancel(s.context)
	w, path, isFirst := s.workspace, d.path, d.read == nil
	run := func(sweeps bool) (err error) {
		defer diag.Recover(&err)
		if sweeps || isFirst {
			w.Survey(ctx, !sweeps)
		}
		report, err := w.Check(ctx, path, sweeps)
		if err == nil {
			s.publishReport(ctx, d, w, report)
		}
		if sweeps && len(report.Read) > 1 {
			s.refreshHints()
		}
		return err
	}
	s.working.Go(func() {
		err := d.withWorkSlot(ctx, func() error { return run(false) })
		select {
		case <-time.After(pause):
			err = cmp.Or(err, run(true))
		case <-ctx.Done():
		}
		if err != nil && ctx.Err() == nil {
			s.log(err)
		}
	})
}

// refreshHints has the editor ask again, since the hints of one file depend on others.
func (s *server) refreshHints() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.canRefreshHints && !s.isShutDown {
		s.refreshes++
		s.send(jsonrpc2.NewCall(jsonrpc2.NewNumberID(s.refreshes), protocol.MethodWorkspaceInlayHintRefresh, nil))
	}
}

// publishReport stores the diagnostics of a check and sends them to the editor, unless the check has been cancelled. A new check cancels
// the previous one while holding s.mutex, and this method tests ctx under the same lock, so an old report never replaces a newer one.
func (s *server) publishReport(ctx context.Context, d *document, w assist.Workspace, report assist.Report) {
	converted, read := map[string][]protocol.Diagnostic{}, map[string]bool{}
	for path, found := range report.ByFile {
		for _, diagnostic := range found[:min(len(found), mostDiagnostics)] {
			converted[path] = append(converted[path], convert(w, path, diagnostic))
		}
	}
	for _, path := range report.Read {
		read[path] = true
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if ctx.Err() != nil || s.isShutDown {
		return
	}
	d.found, d.hasFound = report.ByFile[d.path], true
	for path := range read { // an open part may have gained this file as a caller
		if part := s.documents[path]; part != nil && part != d && !d.read[path] && part.read != nil && !part.read[d.path] {
			s.check(part)
		}
	}
	if !maps.Equal(read, d.read) {
		d.read = read
		s.watch()
	}
	s.show(d, converted)
}

// show publishes what a document's check has found. An open file shows what its own check finds. One
// that is not open, such as the caller of an open part, shows what the checks of all open files find in it.
func (s *server) show(d *document, found map[string][]protocol.Diagnostic) {
	s.notify(protocol.MethodTextDocumentPublishDiagnostics, protocol.PublishDiagnosticsParams{
		URI: d.uri, Version: protocol.NewOptional(d.version), Diagnostics: append([]protocol.Diagnostic{}, found[d.path]...),
	})
	paths := slices.AppendSeq(slices.Collect(maps.Keys(d.shown)), maps.Keys(found))
	slices.Sort(paths)
	d.shown = found
	for _, path := range slices.Compact(paths) {
		if path != d.path && s.documents[path] == nil {
			s.notify(protocol.MethodTextDocumentPublishDiagnostics, protocol.PublishDiagnosticsParams{
				URI: uri.File(path), Diagnostics: s.foundIn(path),
			})
		}
	}
}

func (s *server) foundIn(path string) []protocol.Diagnostic {
	all := []protocol.Diagnostic{}
	for _, d := range s.documents {
		for _, found := range d.shown[path] {
			if !slices.ContainsFunc(all, func(other protocol.Diagnostic) bool {
				return other.Range == found.Range && other.Code == found.Code
			}) {
				all = append(all, found)
			}
		}
	}
	return all
}

// watch follows the files on disk that the diagnostics depend on.
func (s *server) watch() {
	var paths []string
	for _, d := range s.documents {
		paths = slices.AppendSeq(paths, maps.Keys(d.read))
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return s.documents[path] != nil })
	if s.settings.Tools != "" {
		paths = append(paths, s.toolsPath())
	}
	if s.watcher != nil {
		s.watcher.Set(paths)
	}
}

func convert(w assist.Workspace, path string, d *diag.Diagnostic) protocol.Diagnostic {
	converted := protocol.Diagnostic{
		Range: rangeIn(w, path, d.At), Severity: protocol.DiagnosticSeverityError,
		Code: protocol.String(d.Rule), Source: protocol.NewOptional("wfc"),
		Message: protocol.String(shortenPaths(strings.Join(append([]string{d.Text}, d.Details()...), "\n"), path)),
	}
	if d.Severity == diag.Warning {
		converted.Severity = protocol.DiagnosticSeverityWarning
	}
	return converted
}

// shortenPaths makes the paths in a text relative to the folder of a file, or to the one above that.
func shortenPaths(text, path string) string {
	const separator = string(filepath.Separator)
	folder := filepath.Dir(path)
	if above := filepath.Dir(folder); above != filepath.Dir(above) {
		text = strings.NewReplacer(folder+separator, "", above+separator, ".."+separator).Replace(text)
	}
	return strings.ToValidUTF8(text, "\ufffd")
}
