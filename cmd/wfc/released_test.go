package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/testscript"
)

// TestReleased holds this build to what a release printed for the files in
// testdata/released. Calls must be the same to the byte. A JSON report may gain
// keys and reword its prose, but must keep every other key and value.
func TestReleased(t *testing.T) {
	t.Chdir(repository + "/testdata/released")
	for line := range strings.Lines(readText(t, "cases.txt")) {
		words := strings.Fields(line)
		if len(words) == 0 || words[0] == "#" {
			continue
		}
		name, wantCode, args := words[0], words[1], words[2:]
		want := readText(t, filepath.Join("output", name))
		got, stderr, code := wfc(args...)
		if strconv.Itoa(code) != wantCode {
			t.Errorf("%s: exit %d, want %s\n%s", name, code, wantCode, stderr)
		}
		if args[0] == "expand" {
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("%s (-released +now):\n%s", name, diff)
			}
			continue
		}
		var wantReport, gotReport any
		check(t, json.Unmarshal([]byte(want), &wantReport))
		check(t, json.Unmarshal([]byte(got), &gotReport))
		for _, loss := range losses(name, wantReport, gotReport) {
			t.Error(loss)
		}
	}
}

func TestStoredFilesStillOpen(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/released",
		Setup: func(env *testscript.Env) error {
			return os.CopyFS(env.WorkDir, os.DirFS(repository+"/testdata/released/stored"))
		},
	})
}

// losses lists the parts of a released report that the present one lacks or has changed.
func losses(path string, released, now any) []string {
	var all []string
	switch released := released.(type) {
	case map[string]any:
		entries, _ := now.(map[string]any)
		for key, item := range released {
			if _, kept := entries[key]; !kept || !slices.Contains([]string{"message", "summary", "reasons"}, key) {
				all = append(all, losses(path+"."+key, item, entries[key])...)
			}
		}
	case []any:
		items, isList := now.([]any)
		if !isList || len(items) != len(released) {
			return []string{fmt.Sprintf("%s had %d items, and is now %v", path, len(released), now)}
		}
		for i, item := range released {
			all = append(all, losses(fmt.Sprintf("%s[%d]", path, i), item, items[i])...)
		}
	default:
		if released != now {
			return []string{fmt.Sprintf("%s was %v, and is now %v", path, released, now)}
		}
	}
	return all
}
