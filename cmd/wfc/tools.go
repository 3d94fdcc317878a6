package main

import (
	"context"

	"wfc/internal/mcp/client"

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
			rest, err := server.split(command, args)
			if err == nil && len(rest) > 0 {
				err = usageError(command, "the server's command goes after --")
			}
			if err != nil {
				return err
			}
			return server.withServer(command.Context(), func(_ context.Context, s *client.Server) error { return a.print(string(s.Tools)) })
		},
	}
	server.register(command)
	return command
}
