package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"wfc/internal/files/output"
)

// checkNotAnInput refuses to write over a file that the command reads.
func (f *inputFlags) checkNotAnInput(path string, j job) error {
	target, err := os.Stat(path)
	if err != nil || !target.Mode().IsRegular() {
		return nil //nolint:nilerr // A file that is not there is no input.
	}
	inputs := append([]string{f.context, f.results}, f.params...)
	for _, file := range j.workflow.Files() {
		inputs = append(inputs, file.Source.Name)
	}
	for _, input := range inputs {
		if input == "-" || input == stdinName {
			input = "/dev/stdin"
		}
		if info, err := os.Stat(input); err == nil && os.SameFile(info, target) {
			return fmt.Errorf("cannot write %s: it is one of this command's inputs", path)
		}
	}
	return nil
}

// writeWhole lets the output of write reach a file, or standard output, only if write succeeds.
func (a *app) writeWhole(path string, write func(io.Writer) error) (err error) {
	draft, name := output.ForStream(a.stdout), "standard output"
	if path != "" && path != "-" && !isSameFile(path, a.stdout) {
		// The signals are caught from before the temporary file exists.
		interrupts := make(chan os.Signal, 1)
		signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
		defer close(interrupts)
		defer signal.Stop(interrupts)
		if draft, err = output.ForFile(path); err != nil {
			return describeFileError("write", path, err)
		}
		name = path
		go discardOnSignal(draft, interrupts)
	}
	defer draft.Discard()
	if err = write(draft); err == nil {
		err = draft.Commit()
	}
	if _, reported := errors.AsType[exit](err); reported {
		return err
	}
	return describeFileError("write", name, err)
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

func discardOnSignal(draft output.Draft, interrupts <-chan os.Signal) {
	if number, ok := (<-interrupts).(syscall.Signal); ok {
		draft.Discard()
		os.Exit(128 + int(number))
	}
}
