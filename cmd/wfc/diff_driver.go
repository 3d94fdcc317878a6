package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/files/revision"
	"wfc/internal/parse"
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

func (a *app) diffForGit(o *diffOptions, args []string) {
	oldPath, newPath := args[0], args[0]
	if len(args) == 1 {
		fmt.Fprintf(a.stdout, "%s has a merge conflict\n", diag.Printable(oldPath))
		return
	}
	if len(args) == 9 {
		newPath = args[7]
	}
	before, oldErr := a.readFromGit(o, "a/", oldPath, args[1])
	after, newErr := a.readFromGit(o, "b/", newPath, args[4])
	err := errors.Join(oldErr, newErr)
	if err == nil && (parse.IsWorkflow(before.file) || parse.IsWorkflow(after.file)) {
		if _, err = a.compare(o, before, after); err == nil {
			return
		}
	}
	if _, reported := errors.AsType[exit](err); err != nil && !reported {
		a.complain(err)
	}
	// A reviewer must not miss a change only because wfc cannot expand it.
	if o.format.value == "text" {
		fmt.Fprintf(a.stdout, "%s, as text:\n", diag.Printable(newPath))
		revision.TextDiff(a.stdout, args[1], args[4])
	} else {
		a.remark(newPath + " has changed too, but only --format text can show how")
	}
}

func (a *app) readFromGit(o *diffOptions, label, path, content string) (fileVersion, error) {
	if content == "/dev/null" {
		return fileVersion{file: parse.File{Name: content}}, nil
	}
	file, err := readFile(content)
	file.Name = label + path
	return fileVersion{file, func() (parse.Root, error) {
		if content != path {
			a.remark("git does not tell a diff driver the revision, so the sub-workflows of " + file.Name + " come from the work tree")
		}
		root, err := o.loader.DiskRoot(path)
		root.Label = label
		return root, err
	}}, err
}
