package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// TestGolden holds what leaves each of the five stages to the files in testdata/golden.
func TestGolden(t *testing.T) {
	t.Chdir(repository)
	cases := map[string]string{
		"table-8-planks":  "workflows/table.yaml --set plank_count=8",
		"table-0.73-m":    "workflows/table.yaml --params workflows/table.params.yaml",
		"grid":            "workflows/grid.yaml --set rows=2 --set columns=2",
		"stool-adapted":   "workflows/stool.yaml --prompt bar --confidence medium",
		"recess":          "workflows/recess.yaml --context workflows/recess.context.yaml",
		"chest":           "workflows/chest.yaml",
		"chest-edition-1": "testdata/edition1/chest.yaml",
		"frames":          "testdata/edition2/frames.yaml",
		"signpost":        "workflows/signpost.yaml",
	}
	outputs := map[string]string{
		"1-parse.yaml":        "--stage parse --format yaml",
		"2-expand.jsonl":      "--stage expand --format jsonl",
		"3-interpolate.jsonl": "--stage interpolate --format jsonl",
		"4-eval.jsonl":        "--stage eval --format jsonl",
		"5-emit.json":         "--format json",
		"5-emit.yaml":         "--format workflow",
	}
	const folder = "testdata/golden"
	if updating() {
		check(t, os.RemoveAll(folder))
	}
	expected := map[string]bool{}
	for name, inputs := range cases {
		for file, flags := range outputs {
			path := filepath.Join(folder, name, file)
			expected[path] = true
			got, diagnostics, code := wfc(strings.Fields("expand " + inputs + " " + flags)...)
			if code != 0 || diagnostics != "" && !strings.HasPrefix(diagnostics, "note: a flat workflow") {
				t.Errorf("%s: exit %d\n%s", path, code, diagnostics)
			}
			compareWithFile(t, path, got)
		}
	}
	check(t, filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !expected[path] {
			t.Errorf("%s belongs to no case; make golden removes it", path)
		}
		return err
	}))
}

func compareWithFile(t *testing.T, path, got string) {
	t.Helper()
	if updating() {
		check(t, os.MkdirAll(filepath.Dir(path), 0o777))
		check(t, os.WriteFile(path, []byte(got), 0o666))
	}
	if diff := cmp.Diff(readText(t, path), got); diff != "" {
		t.Errorf("%s is out of date; if the change is meant, run make golden (-want +got):\n%s", path, diff)
	}
}

func readText(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return string(data)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// TestGoldenBundles holds each example to its bundle, or to the reason why it has none.
func TestGoldenBundles(t *testing.T) {
	t.Chdir(repository)
	for example, flags := range map[string]string{
		"table": "", "stool": "", "grid": "", "recess": "", "shed": "", "signpost": "", "dining": "",
		"../testdata/edition1/chest": "--params testdata/edition1/chest.params.yaml", "filesystem/notes": "--set topics=[oak]",
	} {
		bundle, diagnostics, code := wfc(strings.Fields("bundle workflows/" + example + ".yaml " + flags)...)
		if path := "testdata/bundles/" + filepath.Base(example); code == 0 {
			compareWithFile(t, path+".yaml", bundle)
		} else {
			compareWithFile(t, path+".refused", diagnostics)
		}
	}
}

func TestExamplesBuildTheSameInBothEditions(t *testing.T) {
	t.Chdir(repository)
	for _, name := range []string{"shed.yaml", "chest.yaml"} {
		if said, _, _ := wfc("diff", "--geometry", "--sweep", "testdata/edition1/"+name, "workflows/"+name); !strings.Contains(said, "no difference in") {
			t.Error(said)
		}
	}
}
