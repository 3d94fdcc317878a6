package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"wfc/internal/analysis/diff"
	"wfc/internal/diag"
	"wfc/internal/files"
)

// git calls a diff driver with
//
//	PATH OLD-FILE OLD-HASH OLD-MODE NEW-FILE NEW-HASH NEW-MODE [NEW-PATH HEADER]
//
// or with PATH alone for a file that has a merge conflict. It stops at any exit code but 0.

func isFromGit(args []string) bool {
	isMode := func(word string) bool { return word == "." || len(word) == 6 && strings.Trim(word, "01234567") == "" }
	if len(args) == 7 || len(args) == 9 {
		return isMode(args[3]) && isMode(args[6]) // and not seven files from a glob
	}
	return len(args) == 1 && os.Getenv("GIT_DIFF_PATH_COUNTER") != ""
}

// protectGitArguments puts "--" before git's arguments, since a path may start with a dash.
func protectGitArguments(args []string) []string {
	for _, count := range []int{9, 7} {
		if start := len(args) - count; start > 0 && args[0] == "diff" && args[start-1] != "--" && isFromGit(args[start:]) {
			return slices.Insert(slices.Clone(args), start, "--")
		}
	}
	return args
}

func (a *app) diffForGit(ctx context.Context, o *diffOptions, args []string) {
	oldPath, newPath := args[0], args[0]
	if len(args) == 1 {
		fmt.Fprintf(a.stdout, "%s has a merge conflict\n", diag.Printable(oldPath))
		return
	}
	if len(args) == 9 {
		newPath = args[7]
	}
	folder := folderCutOff(newPath, args[4])
	oldPath, newPath = folder+oldPath, folder+newPath
	before, oldErr := a.versionFromGit(ctx, "a/", oldPath, args[1])
	after, newErr := a.versionFromGit(ctx, "b/", newPath, args[4])
	err := errors.Join(oldErr, newErr)
	var result *diff.Result
	o.IsReview = true
	if err == nil {
		result, err = a.compare(ctx, o, diff.Request{Old: before.Version, New: after.Version, OnlyWorkflows: true})
	}
	for _, version := range []gitVersion{before, after} {
		if version.read != nil && len(version.read.Paths()) > 1 {
			a.note("git does not tell a diff driver the revision, so the sub-workflows of " + version.name + " come from the work tree")
		}
	}
	if err == nil && result.Differs() && result.Unshown == nil {
		return
	}
	heading := diag.Printable(newPath) + ", as text:\n"
	switch _, reported := errors.AsType[exit](err); {
	case err == nil: // the result has said what it does not show
		heading = ""
	case !errors.Is(err, diff.ErrNoWorkflow):
		heading = "a side of " + diag.Printable(newPath) + " does not expand, so here it is as text:\n"
		if !reported {
			a.complain(err)
		}
	}
	// A reviewer must not miss a change only because it leaves the calls as they were, or wfc cannot expand it.
	if o.format.value == "text" {
		fmt.Fprint(a.stdout, heading)
		files.TextDiff(ctx, a.stdout, args[1], args[4])
	} else if err != nil {
		a.note(newPath + " has changed too, but only --format text can show how")
	}
}

// folderCutOff returns what git diff --relative has taken from the front of a path, or "".
// The driver still runs at the top of the work tree, so it needs that to find sub-workflows.
func folderCutOff(path, content string) string {
	if folder, isInWorkTree := strings.CutSuffix(content, path); isInWorkTree && filepath.IsLocal(content) {
		return folder
	}
	folder := os.Getenv("GIT_PREFIX") // where the user ran git
	_, fromTop := os.Stat(path)
	if _, fromFolder := os.Stat(folder + path); fromTop != nil && fromFolder == nil {
		return folder
	}
	return ""
}

// gitVersion is one side that git hands to a driver.
type gitVersion struct {
	diff.Version
	name string
	read *files.Snapshot // nil unless its content is a temporary copy from some revision
}

func (a *app) versionFromGit(ctx context.Context, label, path, content string) (gitVersion, error) {
	if content == "/dev/null" {
		return gitVersion{Version: diff.Version{Path: content}}, nil
	}
	file, err := new(files.Disk).Read(ctx, content)
	version := gitVersion{name: label + path}
	version.Path, version.Files = path, &files.Buffers{Below: a.disk, Content: map[string][]byte{path: file.Data}, Label: label}
	if content != path {
		version.read = &files.Snapshot{System: version.Files}
		version.Files = version.read
	}
	return version, err
}
