package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"wfc/internal/diag"
	"wfc/internal/editor/schema"
	"wfc/internal/emit"
	"wfc/internal/mcp/serve"
)

func (a *app) schemaCommand() *cobra.Command {
	var o limitFlags
	command := &cobra.Command{
		Use:   "schema [FILE]",
		Short: "Print the JSON Schema of all workflows, or of one's parameters",
		Long: `Without a file, print the JSON Schema of workflow files, for editors.
With one, print the schema of its parameters, as wfc serve offers it without a server.`,
		Example: `  wfc schema table.yaml
  wfc schema > workflow.schema.json
  # then start each workflow with this comment:
  # yaml-language-server: $schema=workflow.schema.json`,
		ValidArgsFunction: completeWorkflows,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 && hasFlags(command) {
				return usageError(command, "these flags are about one workflow, so name its file")
			}
			if len(args) == 0 {
				return a.print(string(schema.JSON()))
			}
			if err := cmp.Or(oneFile(command, args), o.checkRoot()); err != nil {
				return err
			}
			var diagnostics diag.List
			w, err := o.compiler.Load(command.Context(), a.disk, args[0], &diagnostics)
			if err := cmp.Or(err, a.report(&diagnostics)); err != nil {
				return err
			}
			return a.print(emit.Report(serve.InputSchema(w, false)))
		},
	}
	o.register(command)
	return command
}
