package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"wfc/internal/compile"
	"wfc/internal/emit"
	"wfc/internal/output"
)

type expandOptions struct {
	inputFlags
	format, stage choice
	output        string
}

func (a *app) expandCommand() *cobra.Command {
	o := new(expandOptions)
	command := &cobra.Command{
		Use:   "expand FILE",
		Short: "Write the tool calls that a workflow stands for",
		Long: `Write the tool calls that a workflow stands for.

If anything is wrong, each fault is shown at its place and nothing is written.`,
		Example: `  wfc expand table.yaml --set plank_count=8
  wfc expand table.yaml --params big.yaml -o calls.jsonl
  wfc expand panel.yaml --context scene.json --prompt "with rivets" --confidence medium
  wfc expand table.yaml --stage interpolate --format yaml`,
		Args: oneFile,
		RunE: func(command *cobra.Command, args []string) error {
			if format, known := emit.FormatOf(o.output); known && !command.Flags().Changed("format") {
				o.format.value = string(format)
			}
			return a.expand(o, args[0])
		},
	}
	o.register(command)
	o.format.register(command, command.Flags(), "format", "how to write the calls", emit.Formats()...)
	o.stage.register(command, command.Flags(), "stage", "show what leaves a stage instead", append([]string{""}, compile.Stages()...)...)
	command.Flags().StringVarP(&o.output, "output", "o", "", "replace `FILE` in one step; its ending chooses the format")
	return command
}

func (a *app) expand(o *expandOptions, path string) error {
	defer o.loader.Close()
	format := emit.Format(o.format.value)
	if o.stage.value != "" && format == emit.Workflow {
		return errors.New("--stage goes with --format json, jsonl or yaml")
	}
	j, err := o.open(a, path)
	if err != nil {
		return err
	}
	if err := o.checkNotAnInput(o.output, j); err != nil {
		return err
	}
	return a.writeWhole(o.output, func(to io.Writer) error {
		var err error
		if o.stage.value == "" {
			calls := compile.Start(j.workflow, j.inputs, compile.Taps{}, j.messages).Calls()
			err = emit.Write(to, format, j.workflow, calls, j.messages)
		} else if o.stage.value != string(compile.StageParse) || !j.messages.Failed() {
			dump := compile.Dump(compile.Stage(o.stage.value), j.workflow, j.inputs, j.messages)
			_, err = to.Write(emit.Document(format, dump))
		}
		if err != nil {
			return err
		}
		return a.report(j.messages)
	})
}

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
		if info, err := os.Stat(input); err == nil && os.SameFile(info, target) {
			return fmt.Errorf("cannot write %s: it is one of this command's inputs", path)
		}
	}
	return nil
}

// writeWhole lets the output of write reach a file, or standard output, only if write succeeds.
func (a *app) writeWhole(path string, write func(io.Writer) error) (err error) {
	draft, name := output.ForStream(a.stdout), "standard output"
	if path != "" && path != "-" {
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

func discardOnSignal(draft output.Draft, interrupts <-chan os.Signal) {
	if number, ok := (<-interrupts).(syscall.Signal); ok {
		draft.Discard()
		os.Exit(128 + int(number))
	}
}
