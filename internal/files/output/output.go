// Package output holds a command's output back until it is known to be whole.
package output

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
)

// Draft is output that nobody sees before Commit.
type Draft interface {
	io.Writer
	Commit() error
	// Discard drops what is not committed.
	Discard()
}

// IsReplaceable reports whether ForFile would write a temporary file, and not to a device or a pipe.
func IsReplaceable(path string) bool {
	old, err := os.Stat(path)
	return err != nil || old.Mode().IsRegular()
}

// ForFile returns a draft that replaces the file at path in one step, and keeps its permissions.
func ForFile(path string) (Draft, error) { return forFile(path, false) }

// Private is the permissions of a file that only its owner may read.
const Private = 0o600

// ForPrivateFile is ForFile for content that only the file's owner may read.
func ForPrivateFile(path string) (Draft, error) { return forFile(path, true) }

func forFile(path string, isPrivate bool) (Draft, error) {
	path, err := followLinks(path)
	if err != nil {
		return nil, err
	}
	old, err := os.Stat(path)
	switch {
	case err == nil && old.IsDir():
		return nil, &fs.PathError{Op: "write", Path: path, Err: errors.New("is a directory")}
	case err == nil && !old.Mode().IsRegular(): // a device or a pipe cannot be replaced
		device, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return nil, err
		}
		return ForStream(device), nil
	}
	// os.CreateTemp would not give a new file the permissions that the umask allows.
	name := filepath.Join(filepath.Dir(path), ".wfc-"+strconv.FormatUint(rand.Uint64(), 36)+".tmp")
	permissions := fs.FileMode(0o666)
	if isPrivate {
		permissions = Private
	}
	temporary, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, permissions)
	if err != nil {
		return nil, err
	}
	draft := &replacement{File: temporary, target: path}
	if old != nil && !isPrivate {
		if err := temporary.Chmod(old.Mode().Perm()); err != nil {
			draft.Discard()
			return nil, err
		}
	}
	return draft, nil
}

// followLinks returns the file that writing to a path would reach. Unlike filepath.EvalSymlinks, it need not exist yet.
func followLinks(path string) (string, error) {
	const mostLinks = 40 // as in Linux
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target, nil
	}
	if _, err := os.Stat(path); err == nil { // a link that names no file, such as /dev/fd/3 for a pipe
		return path, nil
	}
	for range mostLinks {
		target, err := os.Readlink(path)
		if err != nil {
			return path, nil //nolint:nilerr // It is no link.
		}
		if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil && !filepath.IsAbs(target) {
			target = filepath.Join(folder, target)
		}
		path = target
	}
	return "", errors.New("too many levels of symbolic links")
}

type replacement struct {
	*os.File
	target string
	// isStillWanted, if set, is asked just before the rename.
	isStillWanted func() bool
}

func (r *replacement) Commit() error {
	if err := errors.Join(r.Sync(), r.Close()); err != nil {
		return err
	}
	if r.isStillWanted != nil && !r.isStillWanted() {
		return ErrChanged
	}
	return os.Rename(r.Name(), r.target)
}

func (r *replacement) Discard() {
	_ = r.Close()
	_ = os.Remove(r.Name())
}

// ErrChanged is the error for a file that someone else has written meanwhile.
var ErrChanged = errors.New("it has changed on disk meanwhile")

// Replace gives a file new content in one step, if it still has the old. That is nil for a file that is not there.
// It looks after the slow part of the writing, so that only the moment of a rename is left for another save to slip into.
func Replace(path string, old, content []byte) error {
	draft, err := ForFile(path)
	if err != nil {
		return err
	}
	defer draft.Discard()
	if _, err := draft.Write(content); err != nil {
		return err
	}
	if r, isFile := draft.(*replacement); isFile {
		r.isStillWanted = func() bool {
			now, err := os.ReadFile(path)
			return bytes.Equal(now, old) && errors.Is(err, fs.ErrNotExist) == (old == nil)
		}
	}
	return draft.Commit()
}
