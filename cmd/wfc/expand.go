package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/emit"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

type expandOptions struct {
	inputFlags
	format, stage choice
	outputFlags
}

func (a *app) expandCommand() *cobra.Command {
	o := new(expandOptions)
	command := &cobra.Command{
		Use:   "expand FILE",
		Short: "Write the tool calls that a workflow stands for",
		Long: `Write the tool calls that a workflow stands for.

If anything is wrong, each error is shown at its place and nothing is written.`,
		Example: `  wfc expand table.yaml --set plank_count=8
  wfc expand table.yaml --params big.yaml -o calls.jsonl
  wfc expand panel.yaml --context scene.json --prompt "with rivets" --confidence medium
  wfc expand table.yaml --stage interpolate --format yaml`,
		Args: oneFile,
		RunE: func(command *cobra.Command, args []string) error {
			if format, known := emit.FormatOf(o.output); known && !command.Flags().Changed("format") {
				o.format.value = string(format)
			}
			if err := refuseOtherFormat(o.output); err != nil && !command.Flags().Changed("format") {
				return fmt.Errorf("%w; for the calls, end the name in .json, .jsonl or .yaml", err)
			}
			return a.expand(command.Context(), o, args[0])
		},
	}
	o.register(command)
	o.format.register(command, command.Flags(), "format", "how to write the calls", emit.Formats()...)
	o.stage.register(command, command.Flags(), "stage", "show what leaves a stage instead", append([]string{""}, compile.Stages()...)...)
	o.registerOutput(command)
	return command
}

func (a *app) expand(ctx context.Context, o *expandOptions, path string) error {
	defer o.compiler.Close()
	format, stage := emit.Format(o.format.value), compile.Stage(o.stage.value)
	if stage != "" && format == emit.Workflow {
		return errors.New("--stage goes with --format json, jsonl or yaml")
	}
	j, err := a.open(ctx, &o.inputFlags, path)
	if err != nil {
		return err
	}
	return a.writeOutput(ctx, o.outputFlags, j, func(ctx context.Context, j job, to io.Writer) (err error) {
		if stage == "" {
			expansion := j.Expand(ctx, compile.Taps{}, j.diagnostics)
			err = cmp.Or(emit.Write(to, format, j.Workflow, expansion.Calls(), j.diagnostics), expansion.Err())
		} else if stage != compile.StageParse || !j.diagnostics.Failed() {
			var dump value.Value
			dump, err = j.Dump(ctx, stage, j.diagnostics)
			if err == nil && !j.diagnostics.Failed() {
				_, err = to.Write(emit.Document(format, dump))
			}
		}
		if err != nil {
			return err
		}
		err = a.report(j.diagnostics)
		if err == nil && format == emit.Workflow {
			a.noteFrozenInputs(j.Workflow)
		}
		return err
	})
}

func (a *app) noteFrozenInputs(w *workflow.Workflow) {
	var dropped []string
	if len(w.Parameters) > 0 {
		dropped = append(dropped, diag.Count(len(w.Parameters), "parameter"))
	}
	if len(w.Modifiers) > 0 {
		dropped = append(dropped, diag.Count(len(w.Modifiers), "modifier"))
	}
	if dropped != nil {
		a.note("a flat workflow holds the calls for these inputs only, and drops " + strings.Join(dropped, " and "))
	}
}
