package main

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"wfc/internal/compile"
	"wfc/internal/emit"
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
			calls := compile.Start(j.workflow, j.inputs, compile.Taps{}, j.diagnostics).Calls()
			err = emit.Write(to, format, j.workflow, calls, j.diagnostics)
		} else if o.stage.value != string(compile.StageParse) || !j.diagnostics.Failed() {
			dump := compile.Dump(compile.Stage(o.stage.value), j.workflow, j.inputs, j.diagnostics)
			_, err = to.Write(emit.Document(format, dump))
		}
		if err != nil {
			return err
		}
		return a.report(j.diagnostics)
	})
}
