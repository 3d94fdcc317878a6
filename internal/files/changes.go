package files

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"
)

// Changes is how the work tree of the working folder's repository differs from an earlier commit.
type Changes struct {
	base *gitTree
	Top  string // the repository's folder
	// Changed lists the files that were added, removed, renamed or changed, and Present all that git does not ignore.
	// A submodule counts as one file.
	Changed []Change
	Present []string
}

// Change is one file's two paths from the top of the repository. That of a side which lacks it is "".
type Change struct {
	Old, New string
}

// ChangesSince compares the work tree with the merge base of a revision and HEAD, as a pull request into that revision would.
func ChangesSince(ctx context.Context, revision string) (*Changes, error) {
	base, err := mergeBase(ctx, revision)
	if err != nil {
		return nil, err
	}
	tree, err := openRevision(ctx, base)
	if err != nil {
		return nil, err
	}
	tree.revision = revision
	changes := &Changes{base: tree, Top: filepath.FromSlash(tree.top)}
	list := func(args ...string) []string {
		output, listErr := git(ctx, append([]string{"-C", tree.top}, args...)...)
		err = cmp.Or(err, listErr)
		return strings.FieldsFunc(output, func(r rune) bool { return r == 0 })
	}
	changes.addStatuses(list("diff", "--name-status", "--find-renames", "--no-ext-diff", "--no-textconv",
		"--ignore-submodules=none", "-z", base, "--"))
	untracked := list("ls-files", "--others", "--exclude-standard", "-z")
	changes.addUntracked(untracked)
	changes.Present = append(list("ls-files", "--deduplicate", "-z"), untracked...)
	return changes, err
}

// Base returns the files of the earlier commit, by their paths from Top.
func (c *Changes) Base() System { return c.base }

// Err says why Base is not whole, if a read has led into a submodule whose commit is missing.
func (c *Changes) Err() error {
	if err := c.base.lacking.Load(); err != nil {
		return *err
	}
	return nil
}

func mergeBase(ctx context.Context, revision string) (string, error) {
	isShallow, err := git(ctx, "rev-parse", "--is-shallow-repository")
	if err != nil {
		return "", err
	}
	advice := "; a branch that is not checked out is named like origin/main, once it is fetched"
	if isShallow == "true" {
		advice = "; this clone is shallow, so fetch its history with git fetch --unshallow, or in GitHub Actions with fetch-depth: 0"
	}
	commit, err := git(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
	if err != nil {
		return "", cmp.Or(context.Cause(ctx), fmt.Errorf("git knows no revision %q%s", revision, advice))
	}
	base, err := git(ctx, "merge-base", commit, "HEAD")
	if isShallow != "true" {
		advice = "; name a branch or commit that this one has grown from"
	}
	if err != nil {
		return "", cmp.Or(context.Cause(ctx), fmt.Errorf("%q and HEAD have no commit in common%s", revision, advice))
	}
	return base, nil
}

// addStatuses reads what git diff --name-status gives: a letter, and then a path or, for a rename, two.
func (c *Changes) addStatuses(words []string) {
	for len(words) >= 2 {
		status, change := words[0][0], Change{words[1], words[1]}
		words = words[2:]
		switch {
		case status == 'A':
			change.Old = ""
		case status == 'D':
			change.New = ""
		case status == 'R' && len(words) > 0:
			change.New, words = words[0], words[1:]
		}
		c.Changed = append(c.Changed, change)
	}
}

// addUntracked takes a file that git no longer tracks, but that is still there, for a changed one.
func (c *Changes) addUntracked(paths []string) {
	removed := map[string]int{}
	for i, change := range c.Changed {
		if change.New == "" {
			removed[change.Old] = i
		}
	}
	for _, path := range paths {
		if i, wasTracked := removed[path]; wasTracked {
			c.Changed[i].New = path
		} else {
			c.Changed = append(c.Changed, Change{New: path})
		}
	}
}
