package files

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
)

// A revision or a path reaches git only after --end-of-options, or on standard
// input, so neither can be taken for an option.

// Locate returns the system and the path that a user means: REV:PATH in git, unless the disk has a file of that very name.
func Locate(ctx context.Context, disk System, spec string) (System, string, error) {
	name, file, isRevision := splitRevision(spec)
	if _, err := os.Stat(spec); err == nil || !isRevision {
		return disk, spec, nil
	}
	tree, err := openRevision(ctx, name)
	return tree, file, err
}

// splitRevision cuts REV:PATH at the first colon outside braces, as git does.
func splitRevision(spec string) (revision, file string, ok bool) {
	depth := 0
	for i, r := range spec {
		switch {
		case r == '{':
			depth++
		case r == '}' && depth > 0:
			depth--
		case r == ':' && depth == 0:
			return spec[:i], spec[i+1:], true
		}
	}
	return "", "", false
}

// gitTree is the files of one revision of the working folder's repository.
type gitTree struct {
	revision string
	object   string // the tree's hash, or "" for the index
	top      string // the repository's folder
	prefix   string // the working folder, from top
	// lacking is the error of the first submodule that a read has led into, and whose commit is not on this machine.
	lacking atomic.Pointer[error]
}

// openRevision finds a revision. The empty one is the index.
func openRevision(ctx context.Context, revision string) (*gitTree, error) {
	places, err := git(ctx, "rev-parse", "--show-toplevel", "--show-prefix")
	if err != nil {
		return nil, err
	}
	t := &gitTree{revision: revision}
	t.top, t.prefix, _ = strings.Cut(places, "\n")
	if revision == "" {
		return t, nil
	}
	if t.object, err = git(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{tree}"); err != nil {
		return nil, cmp.Or(context.Cause(ctx), fmt.Errorf("git knows no revision %q", revision))
	}
	return t, nil
}

func git(ctx context.Context, args ...string) (string, error) {
	output, err := exec.CommandContext(ctx, "git", args...).Output()
	if ctx.Err() != nil {
		return "", context.Cause(ctx)
	}
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", fmt.Errorf("git: %s", bytes.TrimSpace(failure.Stderr))
	}
	if err != nil {
		return "", fmt.Errorf("reading a revision needs git: %w", err)
	}
	return strings.TrimSuffix(string(output), "\n"), nil
}

// fromTop reads a path as git does: from the top of the repository, unless it starts with ./ or ../.
func (t *gitTree) fromTop(file string) string {
	if strings.HasPrefix(file, "./") || strings.HasPrefix(file, "../") {
		return path.Join(t.prefix, file)
	}
	return path.Clean(file)
}

// Read implements System.
func (t *gitTree) Read(ctx context.Context, file string) (File, error) {
	data, err := t.read(ctx, t.fromTop(file))
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("there is no %s in %q", t.fromTop(file), t.revision)
		if _, nearby := t.read(ctx, path.Join(t.prefix, file)); nearby == nil {
			err = fmt.Errorf("%w; for a path from this folder, write %s:./%s", err, t.revision, file)
		}
	}
	return File{Name: t.revision + ":" + file, Data: data}, err
}

// Root implements System.
func (t *gitTree) Root(file, folder string) (Root, error) {
	root := t.top
	if folder != "" {
		var err error
		if root, err = RealPath(folder); err != nil {
			return Root{}, err
		}
	}
	top, err := filepath.Rel(root, filepath.Join(t.top, t.fromTop(file)))
	return Root{Folder: root, Top: filepath.ToSlash(top), Label: t.revision + ":"}, err
}

// ReadUnder implements System.
func (t *gitTree) ReadUnder(ctx context.Context, root Root, file string) ([]byte, error) {
	inRepository, err := filepath.Rel(t.top, filepath.Join(root.Folder, file))
	if err != nil {
		return nil, err
	}
	return t.read(ctx, filepath.ToSlash(inRepository))
}

// read follows a path into submodules, at the commits that this revision has for them.
func (t *gitTree) read(ctx context.Context, file string) ([]byte, error) {
	if strings.ContainsAny(file, "\r\n") || !filepath.IsLocal(file) {
		return nil, fs.ErrNotExist
	}
	var repository []string // the options that make git look into a submodule
	for object, folder, rest := t.object, "", file; ; {
		data, err := readBlob(ctx, repository, object+":"+rest)
		if !errors.Is(err, fs.ErrNotExist) {
			return data, err
		}
		submodule, commit := submoduleAbove(ctx, repository, object, rest)
		if submodule == "" {
			return nil, cmp.Or(context.Cause(ctx), err)
		}
		object, folder, rest = commit, path.Join(folder, submodule), rest[len(submodule)+1:]
		repository = t.repositoryWith(ctx, folder, commit)
		if repository == nil {
			err = fmt.Errorf("%q has the submodule %s at the commit %.12s, which is not here; check it out with its history, "+
				"by git submodule update --init, or in GitHub Actions with submodules: recursive and fetch-depth: 0", t.revision, folder, commit)
			t.lacking.CompareAndSwap(nil, &err)
			return nil, err
		}
	}
}

// repositoryWith returns the options that make git look into a submodule, or nil if that lacks a commit.
// One that has been moved or removed since is still in the store of the outer repository.
func (t *gitTree) repositoryWith(ctx context.Context, folder, commit string) []string {
	stored, _ := git(ctx, "rev-parse", "--git-path", "modules/"+folder)
	for _, gitFolder := range []string{filepath.Join(t.top, folder, ".git"), stored} {
		options := []string{"--git-dir", gitFolder, "--work-tree", t.top}
		if _, err := git(ctx, append(options, "cat-file", "-e", commit)...); err == nil {
			return options
		}
	}
	return nil
}

// submoduleAbove returns the folder above a file that is a submodule in a tree, and its commit. It returns "" if there is none.
func submoduleAbove(ctx context.Context, repository []string, tree, file string) (folder, commit string) {
	for folder = path.Dir(file); folder != "."; folder = path.Dir(folder) {
		// The innermost folder that the tree has is a tree itself, a file, or else a submodule, whose commit is in another repository.
		if object, err := git(ctx, append(repository, "rev-parse", "--verify", "--quiet", "--end-of-options", tree+":"+folder)...); err == nil {
			if kind, _ := git(ctx, append(repository, "cat-file", "-t", object)...); kind != "tree" && kind != "blob" {
				return folder, object
			}
			break
		}
	}
	return "", ""
}

// readBlob takes a name such as TREE:PATH.
func readBlob(ctx context.Context, repository []string, name string) ([]byte, error) {
	command := exec.CommandContext(ctx, "git", append(repository, "cat-file", "--batch", "--follow-symlinks")...)
	command.Stdin = strings.NewReader(name + "\n")
	pipe, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return nil, err
	}
	defer func() {
		_ = pipe.Close() // ends git early if the file is too large to read whole
		_ = command.Wait()
	}()
	output := bufio.NewReader(pipe)
	header, _ := output.ReadString('\n')
	words := strings.Fields(header) // HASH blob SIZE
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case len(words) == 2 && words[0] == "symlink":
		return nil, ErrEscapes
	case len(words) != 3 || words[1] != "blob":
		return nil, fs.ErrNotExist
	}
	size, _ := strconv.ParseInt(words[2], 10, 64)
	data, err := readLimited(io.LimitReader(output, size))
	return data, cmp.Or(context.Cause(ctx), err)
}

// TextDiff writes git's own comparison of two files on disk.
func TextDiff(ctx context.Context, to io.Writer, oldPath, newPath string) {
	command := exec.CommandContext(ctx, "git", "--no-pager", "diff", "--no-index", "--no-ext-diff", "--", oldPath, newPath)
	command.Stdout = to
	_ = command.Run() // it exits 1 when the files differ
}
