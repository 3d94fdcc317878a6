package main

import (
	"github.com/spf13/cobra"

	"wfc/internal/editor/schema"
)

func (a *app) schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "schema",
		Short: "Print the JSON Schema of a workflow, for editors",
		Example: `  wfc schema > workflow.schema.json
  # then start each workflow with this comment:
  # yaml-language-server: $schema=workflow.schema.json`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return a.print(string(schema.JSON())) },
	}
}
