package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestRealEditor needs Neovim 0.11 or later. make e2e installs it, and sets NEOVIM.
func TestRealEditor(t *testing.T) {
	nvim := os.Getenv("NEOVIM")
	if nvim == "" {
		t.Skip("make e2e runs this")
	}
	folder := t.TempDir()
	check(t, os.CopyFS(folder, os.DirFS(repository+"/testdata/edition1")))
	check(t, os.Mkdir(filepath.Join(folder, ".git"), 0o777))
	setup := regexp.MustCompile("(?s)```lua\n(.*?)```").FindStringSubmatch(readText(t, repository+"/docs/editors.md"))[1]
	check(t, os.WriteFile(filepath.Join(folder, "setup.lua"), []byte(setup), 0o666))
	script, err := filepath.Abs("testdata/neovim.lua")
	check(t, err)
	command := exec.CommandContext(t.Context(), nvim, "--clean", "--headless", "-n", "-i", "NONE", "-l", script)
	command.Dir, command.Env = folder, append(os.Environ(), "XDG_STATE_HOME="+t.TempDir())
	output, err := command.CombinedOutput()
	for _, want := range []string{
		`diagnostic: chest_widht: unknown name "chest_widht"; did you mean "chest_width"?`,
		`fixed:   - {tool: note, params: {text: "😀 {chest_width}"}}`,
		"completion: chest_width, chest_depth",
		"hover: chest_width = 0.8  from default",
	} {
		if err != nil || !strings.Contains(string(output), want) {
			t.Fatalf("%v: want %s in\n%s", err, want, output)
		}
	}
	for _, name := range []string{"chest.yaml", "parts/box.yaml", "parts/opening.yaml", "shed.yaml"} {
		if !strings.Contains(readText(t, filepath.Join(folder, name)), "floor_height") {
			t.Errorf("the rename has not reached %s", name)
		}
	}
	if said, _, code := wfc("diff", repository+"/testdata/edition1/shed.yaml", filepath.Join(folder, "shed.yaml")); code != 0 {
		t.Errorf("the rename has changed the calls:\n%s", said)
	}
}
