package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"wfc/internal/files"
	"wfc/internal/files/output"
)

// checkNotAnInput refuses to write over a file that the command reads.
func (j job) checkNotAnInput(path string) error {
	target, err := os.Stat(path)
	if err != nil || !target.Mode().IsRegular() {
		return nil //nolint:nilerr // A file that is not there is no input.
	}
	for _, input := range j.read.Paths() {
		if input == files.StdinPath {
			input = "/dev/stdin"
		}
		if info, err := os.Stat(input); err == nil && os.SameFile(info, target) {
			return fmt.Errorf("cannot write %s: it is one of this command's inputs", path)
		}
	}
	return nil
}

// refuseOtherFormat returns an error if the ending of a path names a format that calls are not written in.
func refuseOtherFormat(path string) error {
	switch ending := strings.ToLower(filepath.Ext(path)); ending {
	case ".png", ".glb", ".stl":
		return fmt.Errorf("wfc preview writes %s files", ending)
	case ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".svg", ".gltf", ".obj",
		".fbx", ".blend", ".csv", ".tsv", ".xml", ".toml", ".html", ".pdf", ".py":
		return fmt.Errorf("wfc writes no %s files", ending)
	}
	return nil
}

// writeWhole lets the output of write reach a file, or standard output, only if write succeeds.
func (a *app) writeWhole(ctx context.Context, path string, write func(context.Context, io.Writer) error) (err error) {
	draft, name := output.ForStream(a.stdout), "standard output"
	if path != "" && path != "-" && !isSameFile(path, a.stdout) {
		if output.IsReplaceable(path) {
			// The signals are caught from before the temporary file exists until it is gone.
			var stop func()
			ctx, stop = untilSignal(ctx)
			defer stop()
		}
		if draft, err = output.ForFile(path); err != nil {
			return files.Describe("write", path, err)
		}
		name = path
	}
	defer draft.Discard()
	err = cmp.Or(write(ctx, draft), context.Cause(ctx))
	if err == nil {
		err = draft.Commit()
	}
	if _, reported := errors.AsType[exit](err); reported {
		return err
	}
	return files.Describe("write", name, err)
}

// isSameFile reports whether a stream is the file at path, as standard output is /dev/stdout.
func isSameFile(path string, stream io.Writer) bool {
	file, isFile := stream.(*os.File)
	if !isFile {
		return false
	}
	opened, openedErr := file.Stat()
	named, namedErr := os.Stat(path)
	return openedErr == nil && namedErr == nil && os.SameFile(opened, named)
}
