package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"wfc/internal/analysis/explain"
	"wfc/internal/diag"
	"wfc/internal/emit"
)

type explainOptions struct {
	inputFlags
	format choice
	call   string
}

func (a *app) explainCommand() *cobra.Command {
	o := new(explainOptions)
	command := &cobra.Command{
		Use:   "explain FILE",
		Short: "Show where each value came from, and why each step gave the calls it did",
		Example: `  wfc explain table.yaml --set plank_count=8
  wfc explain table.yaml --call 4
  wfc explain table.yaml --call Plank_3 --format json`,
		Args: oneFile,
		RunE: func(command *cobra.Command, args []string) error {
			if command.Flags().Changed("call") && o.call == "" {
				return errors.New("--call needs a number, an id or an object's name")
			}
			return a.explain(command.Context(), o, args[0])
		},
	}
	o.register(command)
	o.format.register(command, command.Flags(), "format", "how to write the answer", "text", "json")
	command.Flags().StringVar(&o.call, "call", "", "trace the arguments of one call: its number from 1, or the `NAME` of its id or object")
	return command
}

// answer is an explanation in either of its two kinds.
type answer interface {
	Text(top string, palette diag.Palette) string
}

func (a *app) explain(ctx context.Context, o *explainOptions, path string) error {
	defer o.compiler.Close()
	j, err := a.open(ctx, &o.inputFlags, path)
	if err != nil {
		return err
	}
	var result answer
	if o.call == "" {
		result, err = explain.Workflow(ctx, j.Job, j.diagnostics)
	} else if result, err = explain.Calls(ctx, j.Job, o.call, j.diagnostics); err != nil {
		err = fmt.Errorf("--call: %w", err)
	}
	if err := cmp.Or(a.report(j.diagnostics), err); err != nil {
		return err
	}
	if o.format.value == "json" {
		return a.print(emit.Report(result))
	}
	return a.print(result.Text(j.Workflow.Source.Name, a.palette(a.stdout)))
}
