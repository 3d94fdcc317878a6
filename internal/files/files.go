// Package files is where wfc's input comes from: the disk, a git revision, or an
// editor's unsaved buffers. The compiler reads all of them through System.
package files

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"wfc/internal/limit"
)

// System is a source of files. Implementations are safe for concurrent use.
type System interface {
	// Read reads a file that the user named. Its error is a whole sentence for that user.
	Read(ctx context.Context, path string) (File, error)
	// Root finds the folder that the sub-workflows of the file at path must lie under.
	// That is folder if it is not empty, else the file's git repository, else its own folder.
	Root(path, folder string) (Root, error)
	// ReadUnder reads a file by its path from a root. It fails with ErrEscapes if a link leads out of the root.
	ReadUnder(ctx context.Context, root Root, path string) ([]byte, error)
}

// File is the bytes of a workflow, params, context, results or tools file.
type File struct {
	Name string // as diagnostics show it; one that ends in .json is read as JSON
	Data []byte
}

// Root is the folder that sub-workflows must lie under. Paths from it use slashes.
type Root struct {
	Folder string // its absolute path
	Top    string // the top file's path from the root
	// Label starts the name of each file in diagnostics: "HEAD:" for a git revision.
	Label string
}

// ErrEscapes is the error for a link that is absolute, or leads out of the root.
var ErrEscapes = errors.New("path escapes from parent")

// readLimited reads no more of a stream than it takes to see that it is too large.
func readLimited(from io.Reader) ([]byte, error) {
	return io.ReadAll(io.LimitReader(from, int64(limit.FileSize.Max())+1))
}

// Cause strips the system call and the path from an error of the file system.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// Describe returns "cannot VERB PATH: CAUSE", which names the user's path and not
// a temporary file. It returns nil if err is nil.
func Describe(verb, path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot %s %s: %w", verb, path, Cause(err))
}
