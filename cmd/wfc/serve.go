package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/files"
	"wfc/internal/mcp/client"
	"wfc/internal/mcp/serve"
)

type serveOptions struct {
	limitFlags
	send      sendFlags
	context   string
	noPicture bool
}

func (a *app) serveCommand() *cobra.Command {
	o := new(serveOptions)
	command := &cobra.Command{
		Use:   "serve PATH... [-- SERVER COMMAND... | --url URL]",
		Short: "Offer workflows as tools to an agent",
		Long: `Be an MCP server on standard input and output, with one tool for each workflow.

With a server of its own, a tool runs its workflow there. Without one, it returns the calls.`,
		Example: `  wfc serve workflows/
  wfc serve table.yaml shed.yaml --live-scene --url http://localhost:8000/mcp`,
		ValidArgsFunction: completeWorkflows,
		RunE: func(command *cobra.Command, args []string) error {
			paths, err := o.send.server.split(command, args, true)
			if err != nil {
				return err
			}
			if len(paths) == 0 {
				return usageError(command, "name the workflows to offer, or a folder of them")
			}
			for _, name := range []string{"live-scene", "allow-router", "error-pattern", "skip-tool-checks", "timeout", "connect-timeout", "header"} {
				if command.Flags().Changed(name) && !o.send.server.isGiven() {
					return usageError(command, "--"+name+" needs a server: its command after --, or --url URL")
				}
			}
			return a.serve(command.Context(), o, paths)
		},
	}
	o.register(command)
	o.send.register(command)
	command.Flags().StringVar(&o.context, "context", "", "read the scene from a YAML or JSON `FILE`")
	command.Flags().BoolVar(&o.noPicture, "no-picture", false, "leave the picture out of the answer for a Blender workflow")
	return command
}

func (a *app) serve(ctx context.Context, o *serveOptions, paths []string) error {
	defer o.compiler.Close()
	sending, err := a.sendOptions(&o.send, o.context)
	if err := cmp.Or(err, o.checkRoot()); err != nil {
		return err
	}
	for _, path := range paths {
		if _, err := os.Stat(path); err != nil {
			return files.Describe("read", path, err)
		}
	}
	options := serve.Options{
		Compiler: &o.compiler, Paths: paths, NoPicture: o.noPicture, Warn: a.warn,
		Report: a.show,
	}
	options.Version, _ = versionAndCommit()
	var diagnostics diag.List
	options.Inputs, err = compile.Inputs{MaxSteps: o.maxSteps}.WithFiles(ctx, new(files.Disk), compile.InputFiles{Context: o.context},
		&diagnostics)
	if err := cmp.Or(err, a.report(&diagnostics)); err != nil {
		return err
	}
	if o.send.server.isGiven() {
		// Its errors go to the agent, which has no flags.
		connect := func(ctx context.Context) (*client.Server, error) { return a.connect(ctx, &o.send.server, nil) }
		options.Upstream = serve.NewUpstream(connect, sending, o.send.liveScene)
	}
	server := serve.New(ctx, options)
	if names := server.Names(); names == nil {
		a.warn("there is no workflow to offer yet in " + strings.Join(paths, ", "))
	} else {
		a.note(fmt.Sprintf("offering %s on standard input and output: %s", diag.Count(len(names), "tool"), diag.Some(names)))
	}
	return untilSignalWithChild(ctx, func(ctx context.Context) error { return server.Serve(ctx, a.disk.Stdin, a.stdout) })
}
