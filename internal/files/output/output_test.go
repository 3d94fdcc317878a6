package output_test

import (
	"bytes"
	"errors"
	"os"
	"runtime"
	"strings"
	"testing"

	"wfc/internal/files/output"
	"wfc/internal/fixture"
)

// startFolder makes a folder with one file, out.json, and goes there.
func startFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	fixture.Check(t, os.WriteFile("out.json", []byte("old"), 0o640))
}

func checkFolder(t *testing.T, want string) {
	t.Helper()
	entries, _ := os.ReadDir(".")
	if got, _ := os.ReadFile("out.json"); string(got) != want || len(entries) != 1 {
		t.Errorf("got %q among %v, want only %q", got, entries, want)
	}
}

func TestAFileIsReplacedWholeOrNotAtAll(t *testing.T) {
	for _, want := range []string{"old", "new"} {
		startFolder(t)
		before, _ := os.Stat("out.json")
		draft, err := output.ForFile("out.json")
		fixture.Check(t, err)
		_, err = draft.Write([]byte("new"))
		fixture.Check(t, err)
		if want == "new" {
			fixture.Check(t, draft.Commit())
		}
		draft.Discard()
		checkFolder(t, want)
		if after, _ := os.Stat("out.json"); after.Mode() != before.Mode() {
			t.Errorf("the mode %v has become %v", before.Mode(), after.Mode())
		}
	}
}

func TestAPrivateFileIsForItsOwnerAlone(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("this system has no such modes")
	}
	startFolder(t)
	draft, err := output.ForPrivateFile("out.json")
	fixture.Check(t, err)
	fixture.Check(t, draft.Commit())
	if info, _ := os.Stat("out.json"); info.Mode().Perm() != output.Private {
		t.Errorf("got %v", info.Mode())
	}
}

func TestReplaceKeepsAnotherSave(t *testing.T) {
	startFolder(t)
	for _, seen := range [][]byte{nil, []byte("older")} {
		if err := output.Replace("out.json", seen, []byte("new")); !errors.Is(err, output.ErrChanged) {
			t.Errorf("after %q: got %v", seen, err)
		}
	}
	checkFolder(t, "old")
	fixture.Check(t, output.Replace("out.json", []byte("old"), []byte("new")))
	checkFolder(t, "new")
}

func TestAStreamGetsNothingBeforeTheCommit(t *testing.T) {
	for _, lines := range []int{1, 3000} { // the second is more than is held in memory
		var stream bytes.Buffer
		draft, line := output.ForStream(&stream), strings.Repeat("x", 999)+"\n"
		for range lines {
			_, err := draft.Write([]byte(line))
			fixture.Check(t, err)
		}
		early := stream.Len()
		fixture.Check(t, draft.Commit())
		draft.Discard()
		if early > 0 || stream.String() != strings.Repeat(line, lines) {
			t.Errorf("of %d lines, %d bytes come early, and %d in all", lines, early, stream.Len())
		}
	}
}
