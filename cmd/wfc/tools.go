package main

import (
	"context"

	"wfc/internal/emit"
	"wfc/internal/mcp/client"
	"wfc/internal/value"

	"github.com/spf13/cobra"
)

func (a *app) toolsCommand() *cobra.Command {
	var server serverFlags
	command := &cobra.Command{
		Use:   "tools (-- SERVER COMMAND... | --url URL)",
		Short: "Print the tools of an MCP server, for lint --tools",
		Example: `  wfc tools -- mcp-server-filesystem . > tools.json
  wfc tools --url http://localhost:8000/mcp`,
		RunE: func(command *cobra.Command, args []string) error {
			if err := server.splitAlone(command, args); err != nil {
				return err
			}
			return a.withServer(command.Context(), &server, func(_ context.Context, s *client.Server) error {
				return a.print(emit.Report(map[string]value.Value{"tools": s.Tools}))
			})
		},
	}
	server.register(command)
	return command
}
