package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"wfc/internal/analysis/graph"
	"wfc/internal/analysis/outline"
)

func (a *app) graphCommand() *cobra.Command {
	var inputs inputFlags
	var format choice
	command := &cobra.Command{
		Use:   "graph FILE",
		Short: "Draw a workflow's steps, loops, branches and dependencies",
		Example: `  wfc graph chest.yaml
  wfc graph chest.yaml --format dot | dot -Tsvg > chest.svg`,
		Args: oneFile,
		RunE: func(command *cobra.Command, args []string) error {
			defer inputs.compiler.Close()
			j, err := a.open(command.Context(), &inputs, args[0])
			if err != nil {
				return err
			}
			steps, err := outline.Build(command.Context(), j.Job, j.diagnostics, nil)
			if err := cmp.Or(err, a.report(j.diagnostics)); err != nil {
				return err
			}
			if format.value == "dot" {
				return a.print(graph.New(steps).DOT())
			}
			return a.print(graph.New(steps).Mermaid())
		},
	}
	inputs.register(command)
	format.register(command, command.Flags(), "format", "the language to draw in", "mermaid", "dot")
	return command
}
