package main

import (
	"cmp"
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"wfc/internal/mcp/client"

	"github.com/spf13/cobra"
)

// serverFlags name the MCP server of run and tools.
type serverFlags struct {
	client.Address
	timeout time.Duration
}

func (f *serverFlags) register(command *cobra.Command) {
	command.Flags().StringVar(&f.URL, "url", "", "reach the server at `URL`, over streamable HTTP")
	command.Flags().DurationVar(&f.timeout, "connect-timeout", client.DefaultConnectTimeout, "how long the server may take to start and list its tools")
}

// split takes the server's command from after "--", and returns the arguments before it.
func (f *serverFlags) split(command *cobra.Command, args []string) ([]string, error) {
	if dash := command.ArgsLenAtDash(); dash >= 0 && dash < len(args) {
		args, f.Command = args[:dash], args[dash:]
	}
	if (f.Command == nil) == (f.URL == "") {
		return nil, usageError(command, "name one server: its command after --, or --url URL")
	}
	return args, nil
}

// withServer calls work with a connection, and then ends the server. A signal ends work's context.
func (f *serverFlags) withServer(ctx context.Context, work func(context.Context, *client.Server) error) error {
	ctx, stop := untilSignal(ctx)
	defer stop()
	// A closed standard output must not end wfc before it has ended the server.
	closedPipes := make(chan os.Signal, 1)
	signal.Notify(closedPipes, syscall.SIGPIPE)
	defer signal.Stop(closedPipes)

	number, _ := versionAndCommit()
	server, err := client.Connect(ctx, f.Address, client.Options{Timeout: f.timeout, Version: number, Wording: flagWording})
	if err == nil {
		err = work(ctx, server)
		server.Close(ctx.Err() == nil)
	}
	return cmp.Or(context.Cause(ctx), err)
}
