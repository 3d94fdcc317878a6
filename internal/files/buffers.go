package files

import (
	"context"
	"path/filepath"

	"wfc/internal/diag"
)

// Buffers is a System in which some paths have other content than the System
// below gives them, as the unsaved files of an editor do.
type Buffers struct {
	Below System
	// Content must not change while the Buffers are in use.
	Content map[string][]byte
	// Label starts the name of each file in diagnostics.
	Label string
}

// Read implements System.
func (b *Buffers) Read(ctx context.Context, path string) (File, error) {
	if data, found := b.find(path); found {
		return File{b.Label + path, data}, nil
	}
	file, err := b.Below.Read(ctx, path)
	file.Name = b.Label + file.Name
	return file, err
}

// Root implements System.
func (b *Buffers) Root(path, folder string) (Root, error) {
	root, err := b.Below.Root(path, folder)
	root.Label = b.Label + root.Label
	return root, err
}

// ReadUnder implements System.
func (b *Buffers) ReadUnder(ctx context.Context, root Root, path string) ([]byte, error) {
	if data, found := b.find(filepath.Join(root.Folder, path)); found {
		return data, nil
	}
	return b.Below.ReadUnder(ctx, root, path)
}

func (b *Buffers) find(path string) ([]byte, bool) {
	if data, found := b.Content[path]; found {
		return data, true
	}
	wanted := Canonical(path)
	for other, data := range b.Content {
		if filepath.Base(other) == filepath.Base(path) && Canonical(other) == wanted {
			return data, true
		}
	}
	return nil, false
}

// Canonical gives two spellings of a path one form. The file itself need not exist.
func Canonical(path string) string {
	if folder, err := RealPath(filepath.Dir(path)); err == nil {
		return filepath.Join(folder, filepath.Base(path))
	}
	return filepath.Clean(path)
}

// Position is where a range starts. Unlike a diag.Range, it is equal in all the workflows that have each loaded the same file.
type Position struct {
	Path   string
	Offset int
}

// PositionOf returns the start of a range.
func PositionOf(at diag.Range) Position { return Position{PathOf(at.Source), at.Start} }

// PathOf returns the canonical path of a source. For the value of a flag, which has no file, it returns that value.
func PathOf(source *diag.Source) string {
	if source.Inline {
		return source.Text
	}
	return Canonical(source.Name)
}
