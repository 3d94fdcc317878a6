package main

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"wfc/internal/emit"
	"wfc/internal/mcp/client"
	"wfc/internal/mcp/run"
)

func (a *app) sceneCommand() *cobra.Command {
	var server serverFlags
	command := &cobra.Command{
		Use:   "scene (-- SERVER COMMAND... | --url URL)",
		Short: "Print the live scene of blender-ai-mcp, for --context",
		Example: `  wfc scene --url http://localhost:8000/mcp > scene.json
  wfc expand recess.yaml --context scene.json`,
		RunE: func(command *cobra.Command, args []string) error {
			if err := server.splitAlone(command, args); err != nil {
				return err
			}
			return a.withServer(command.Context(), &server, func(ctx context.Context, s *client.Server) error {
				scene, err := (&run.Runner{Server: s, Options: run.Options{Timeout: time.Duration(server.timeout)}}).LiveScene(ctx)
				if err != nil {
					a.complain(err)
					return exitFailed
				}
				return a.print(string(emit.Document(emit.JSON, scene)))
			})
		},
	}
	server.register(command)
	return command
}
