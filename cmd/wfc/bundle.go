package main

import (
	"context"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"wfc/internal/analysis/bundle"
	"wfc/internal/analysis/sweep"
	"wfc/internal/diag"
	"wfc/internal/emit"
)

type bundleOptions struct {
	inputFlags
	output string
	check  bool
}

func (a *app) bundleCommand() *cobra.Command {
	o := &bundleOptions{inputFlags: inputFlags{confidence: "high"}}
	command := &cobra.Command{
		Use:   "bundle FILE",
		Short: "Write a workflow in the router's own language, with its parameters kept",
		Long: `Write a workflow in the router's own language, with its parameters kept.

Parts, blocks, let and state are written out. The result is checked before it is
written: it must hold nothing that the router lacks, and diff --sweep must find it the same.`,
		Example: `  wfc bundle table.yaml -o router/table.yaml
  wfc bundle chest.yaml --params three-drawers.yaml -o router/chest.yaml
  wfc bundle table.yaml -o router/table.yaml --check`,
		Args: oneFile,
		RunE: func(command *cobra.Command, args []string) error {
			if o.check && (o.output == "" || o.output == "-") {
				return usageError(command, "--check needs the file to compare with: -o FILE")
			}
			if format, isKnown := emit.FormatOf(o.output); isKnown && format != emit.YAML || refuseOtherFormat(o.output) != nil {
				return fmt.Errorf("a bundle is YAML, so the name of its file cannot end in %s", filepath.Ext(o.output))
			}
			return a.bundle(command.Context(), o, args[0])
		},
		ValidArgsFunction: completeWorkflows,
	}
	flags := command.Flags()
	flags.StringVarP(&o.output, "output", "o", "", "replace `FILE` in one step")
	flags.BoolVar(&o.check, "check", false, "write nothing, and fail if the file of -o is out of date")
	flags.StringArrayVar(&o.sets, "set", nil, "fix a parameter, which then leaves the bundle, as `NAME=VALUE` (repeatable)")
	flags.StringArrayVar(&o.files.Params, "params", nil, "fix the parameters in a YAML or JSON `FILE` (repeatable)")
	flags.StringVar(&o.variant, "variant", "", "fix the parameters that the variant `NAME` gives")
	o.limitFlags.register(command)
	complete(command, "variant", completeVariants)
	complete(command, "set", completeParameters)
	return command
}

func (a *app) bundle(ctx context.Context, o *bundleOptions, path string) error {
	defer o.compiler.Close()
	j, err := a.open(ctx, &o.inputFlags, path)
	if err == nil {
		err = j.checkNotAnInput(o.output)
	}
	if err != nil {
		return err
	}
	made, err := bundle.Make(ctx, j.Job, sweepOptions(sweep.DefaultSamples), j.diagnostics)
	if err == nil {
		err = a.report(j.diagnostics)
	}
	if err != nil {
		return err
	}
	if o.check {
		return a.checkBundle(ctx, o.output, made)
	}
	for _, note := range made.Notes {
		a.note(note)
	}
	return a.writeWhole(ctx, o.output, func(_ context.Context, to io.Writer) error {
		_, err := io.WriteString(to, made.Text)
		return err
	})
}

func (a *app) checkBundle(ctx context.Context, path string, made *bundle.Bundle) error {
	const advice = "run the same command without --check"
	file, err := a.disk.Read(ctx, path)
	if err != nil {
		a.complain(fmt.Errorf("%w\nto write it, %s", err, advice))
		return exitFailed
	}
	if stale := made.Compare(file); stale != nil {
		a.show([]*diag.Diagnostic{stale.Notef("to bring it up to date, %s", advice)})
		return exitFailed
	}
	return nil
}
