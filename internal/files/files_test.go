package files_test

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/files"
	"wfc/internal/fixture"
)

func writeTree(t *testing.T, content map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for path, text := range content {
		fixture.Check(t, os.MkdirAll(filepath.Dir(path), 0o777))
		fixture.Check(t, os.WriteFile(path, []byte(text), 0o666))
	}
}

func TestUnsavedBuffersHideTheDisk(t *testing.T) {
	writeTree(t, map[string]string{
		"top.yaml":     "steps: [{tool: saved}]",
		"parts/a.yaml": "steps: [{tool: saved_a}]",
		"parts/b.yaml": "steps: [{tool: saved_b}]",
	})
	from := &files.Snapshot{System: &files.Buffers{Below: new(files.Disk), Content: map[string][]byte{
		"./top.yaml":     []byte("steps: [{workflow: parts/a.yaml}, {workflow: parts/b.yaml}, {workflow: parts/new.yaml}, {workflow: absent.yaml}]"),
		"parts/a.yaml":   []byte("steps: [{tool: typed_a}]"),
		"parts/new.yaml": []byte("steps: [{tool: never_saved}]"),
	}}}
	var diagnostics diag.List
	w, err := new(compile.Compiler).Load(t.Context(), from, "top.yaml", &diagnostics)
	fixture.Check(t, err)
	var got []string
	for call := range fixture.Expand(t, w, compile.Inputs{}, &diagnostics) {
		got = append(got, call.Tool())
	}
	for _, path := range from.Paths() {
		got = append(got, filepath.Base(path))
	}
	if want := "typed_a saved_b never_saved absent.yaml a.yaml b.yaml new.yaml top.yaml"; strings.Join(got, " ") != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestALinkCannotLeaveTheRoot(t *testing.T) {
	writeTree(t, map[string]string{"root/top.yaml": "", "outside.yaml": ""})
	if err := os.Symlink("../outside.yaml", "root/link.yaml"); err != nil {
		t.Skip("this system makes no links")
	}
	var disk files.Disk
	root, err := disk.Root("root/top.yaml", "root")
	fixture.Check(t, err)
	for path, want := range map[string]error{"top.yaml": nil, "link.yaml": files.ErrEscapes, "absent.yaml": fs.ErrNotExist} {
		if _, err := disk.ReadUnder(t.Context(), root, path); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", path, err, want)
		}
	}
}

func TestGitStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := files.Locate(ctx, new(files.Disk), "HEAD:a.yaml"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestASnapshotNoticesEveryChangeOfContent(t *testing.T) {
	longAgo := time.Now().Add(-time.Hour)
	write := func(path, text string) { fixture.Check(t, os.WriteFile(path, []byte(text), 0o666)) }
	for _, c := range []struct {
		what      string
		change    func()
		isCurrent bool
	}{
		{"nothing", func() {}, true},
		{"the same content is saved", func() { write("old.yaml", "a") }, true},
		{"other content of the same size", func() { write("old.yaml", "b") }, false},
		{"a new file changes within one tick of the clock", func() {
			info, _ := os.Stat("new.yaml")
			write("new.yaml", "b")
			fixture.Check(t, os.Chtimes("new.yaml", info.ModTime(), info.ModTime()))
		}, false},
		{"a file is deleted", func() { fixture.Check(t, os.Remove("old.yaml")) }, false},
		{"a missing file appears, empty", func() { write("absent.yaml", "") }, false},
	} {
		writeTree(t, map[string]string{"old.yaml": "a", "new.yaml": "a"})
		fixture.Check(t, os.Chtimes("old.yaml", longAgo, longAgo))
		read := func() *files.Snapshot {
			from := &files.Snapshot{System: new(files.Disk)}
			for _, path := range []string{"old.yaml", "new.yaml", "absent.yaml"} {
				_, _ = from.Read(t.Context(), path)
			}
			return from
		}
		before := read()
		c.change()
		if before.IsCurrent(t.Context()) != c.isCurrent || (before.Digest() == read().Digest()) != c.isCurrent || string(before.Content("./old.yaml")) != "a" {
			t.Errorf("%s: the snapshot should be current: %t", c.what, c.isCurrent)
		}
	}
}
