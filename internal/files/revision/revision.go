// Package revision reads files from git. A revision reaches git only after
// --end-of-options, and a path only on standard input, so neither can be an option.
package revision

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"wfc/internal/compile"
	"wfc/internal/parse"
)

// Split cuts REV:PATH at the first colon outside braces, as git does.
func Split(spec string) (revision, file string, ok bool) {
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

// Tree is the files of one revision of the working folder's repository.
type Tree struct {
	revision string
	object   string // the tree's hash, or "" for the index
	top      string // the repository's folder
	prefix   string // the working folder, from top
}

// Open finds a revision. The empty one is the index.
func Open(revision string) (*Tree, error) {
	places, err := git("rev-parse", "--show-toplevel", "--show-prefix")
	if err != nil {
		return nil, err
	}
	t := &Tree{revision: revision}
	t.top, t.prefix, _ = strings.Cut(places, "\n")
	if revision == "" {
		return t, nil
	}
	if t.object, err = git("rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{tree}"); err != nil {
		return nil, fmt.Errorf("git knows no revision %q", revision)
	}
	return t, nil
}

func git(args ...string) (string, error) {
	output, err := exec.Command("git", args...).Output()
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", fmt.Errorf("git: %s", bytes.TrimSpace(failure.Stderr))
	}
	if err != nil {
		return "", fmt.Errorf("REV:PATH needs git: %w", err)
	}
	return strings.TrimSuffix(string(output), "\n"), nil
}

// fromTop reads a path as git does: from the top of the repository, unless it starts with ./ or ../.
func (t *Tree) fromTop(file string) string {
	if strings.HasPrefix(file, "./") || strings.HasPrefix(file, "../") {
		return path.Join(t.prefix, file)
	}
	return path.Clean(file)
}

// File reads the file that REV:PATH names.
func (t *Tree) File(file string) (parse.File, error) {
	data, err := t.read(t.fromTop(file))
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("there is no %s in %q", t.fromTop(file), t.revision)
		if _, nearby := t.read(path.Join(t.prefix, file)); nearby == nil {
			err = fmt.Errorf("%w; for a path from this folder, write %s:./%s", err, t.revision, file)
		}
	}
	return parse.File{Name: t.revision + ":" + file, Data: data}, err
}

// Root returns the root of a file's sub-workflows in this revision: the repository, or a folder in it.
func (t *Tree) Root(file, folder string) (parse.Root, error) {
	name := t.top
	if folder != "" {
		var err error
		if name, err = compile.RealPath(folder); err != nil {
			return parse.Root{}, err
		}
	}
	top, topErr := filepath.Rel(name, filepath.Join(t.top, t.fromTop(file)))
	return parse.Root{Name: name, Top: filepath.ToSlash(top), Label: t.revision + ":", Read: func(part string) ([]byte, error) {
		inRepository, err := filepath.Rel(t.top, filepath.Join(name, part))
		if err != nil {
			return nil, err
		}
		return t.read(filepath.ToSlash(inRepository))
	}}, topErr
}

func (t *Tree) read(file string) ([]byte, error) {
	if strings.ContainsAny(file, "\r\n") || !filepath.IsLocal(file) {
		return nil, fs.ErrNotExist
	}
	command := exec.Command("git", "cat-file", "--batch", "--follow-symlinks")
	command.Stdin = strings.NewReader(t.object + ":" + file + "\n")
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
	case len(words) == 2 && words[0] == "symlink":
		return nil, errors.New("a link escapes from the repository")
	case len(words) != 3 || words[1] != "blob":
		return nil, fs.ErrNotExist
	}
	size, _ := strconv.ParseInt(words[2], 10, 64)
	content, err := parse.ReadFile(file, io.LimitReader(output, size))
	return content.Data, err
}

// TextDiff writes git's own comparison of two files on disk.
func TextDiff(to io.Writer, oldPath, newPath string) {
	command := exec.Command("git", "--no-pager", "diff", "--no-index", "--no-ext-diff", "--", oldPath, newPath)
	command.Stdout = to
	_ = command.Run() // it exits 1 when the files differ
}
