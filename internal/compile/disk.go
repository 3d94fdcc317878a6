package compile

import (
	"errors"
	"os"
	"path/filepath"

	"wfc/internal/parse"
)

// DiskRoot returns the root of the sub-workflows of the file at path.
func (l *Loader) DiskRoot(path string) (parse.Root, error) {
	folder, err := RealPath(filepath.Dir(path))
	if err != nil {
		return parse.Root{}, err
	}
	root := Repository(folder)
	if l.RootDir != "" {
		if root, err = RealPath(l.RootDir); err != nil {
			return parse.Root{}, err
		}
	} else if root == "" {
		root = folder
	}
	top, err := filepath.Rel(root, filepath.Join(folder, filepath.Base(path)))
	return parse.Root{
		Name: root, Top: filepath.ToSlash(top),
		Read: func(path string) ([]byte, error) { return readUnder(root, path) },
	}, err
}

// RealPath returns an absolute path without links.
func RealPath(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// Repository returns the top of the git work tree that holds an absolute folder, or "".
func Repository(folder string) string {
	for {
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err == nil {
			return folder
		}
		parent := filepath.Dir(folder)
		if parent == folder {
			return ""
		}
		folder = parent
	}
}

func readUnder(folder, path string) ([]byte, error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	if info, err := root.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	stream, err := root.Open(path)
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	file, err := parse.ReadFile(path, stream)
	return file.Data, err
}
