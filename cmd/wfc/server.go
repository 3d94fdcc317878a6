package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/signal"
	"regexp"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"wfc/internal/diag"
	"wfc/internal/mcp/client"
	"wfc/internal/mcp/run"
)

// serverFlags name the MCP server that a command talks to.
type serverFlags struct {
	client.Address
	headers []string
	timeout seconds
}

func (f *serverFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.URL, "url", "", "reach the server at `URL`, over streamable HTTP")
	flags.StringArrayVar(&f.headers, "header", nil,
		"with --url, send the header `'NAME: VALUE'` (repeatable); a token can come from WFC_BEARER_TOKEN")
	f.timeout = seconds(client.DefaultConnectTimeout)
	flags.Var(&f.timeout, "connect-timeout", "how long the server may take to start and list its tools")
}

func (f *serverFlags) isGiven() bool { return f.Command != nil || f.URL != "" }

// split takes the server's command from after "--", and returns the arguments before it.
func (f *serverFlags) split(command *cobra.Command, args []string, isOptional bool) ([]string, error) {
	if dash := command.ArgsLenAtDash(); dash >= 0 && dash < len(args) {
		args, f.Command = args[:dash], args[dash:]
	}
	isMissing := !f.isGiven() && (!isOptional || command.Flags().Changed("url"))
	switch {
	case isMissing || f.Command != nil && f.URL != "":
		return nil, usageError(command, "name one server: its command after --, or --url URL")
	case f.headers != nil && f.URL == "":
		return nil, usageError(command, "--header goes with --url")
	case f.URL != "" && !strings.Contains(f.URL, "://"):
		return nil, errors.New("--url starts with http:// or https://")
	}
	return args, f.readHeaders()
}

// splitAlone is split for a command that takes nothing but a server.
func (f *serverFlags) splitAlone(command *cobra.Command, args []string) error {
	rest, err := f.split(command, args, false)
	if err == nil && len(rest) > 0 {
		return usageError(command, "the server's command goes after --")
	}
	return err
}

// readHeaders does not repeat a wrong header in its error, since that may hold a secret.
func (f *serverFlags) readHeaders() error {
	const inName = "!#$%&'*+-.^_`|~0123456789abcdefghijklmnopqrstuvwxyz"
	f.Header = http.Header{}
	for i, header := range f.headers {
		name, text, found := strings.Cut(header, ":")
		text = strings.TrimSpace(text)
		if !found || name == "" || strings.Trim(strings.ToLower(name), inName) != "" || strings.ContainsAny(text, "\r\n\x00") {
			return fmt.Errorf("--header number %d is not of the form 'NAME: VALUE', on one line", i+1)
		}
		f.Header.Add(name, text)
	}
	return nil
}

// connect reaches the server. On a terminal it says so if that takes a while.
func (a *app) connect(ctx context.Context, f *serverFlags, wording diag.Wording) (*client.Server, error) {
	address := f.Address
	if token := strings.TrimSpace(a.secrets.bearerToken); token != "" && f.URL != "" && f.Header.Get("Authorization") == "" {
		address.Header = f.Header.Clone()
		address.Header.Set("Authorization", "Bearer "+strings.TrimPrefix(token, "Bearer "))
	}
	if isTerminal(a.stderr) {
		defer time.AfterFunc(2*time.Second, func() { a.note(fmt.Sprintf("waiting for the server, for up to %s", &f.timeout)) }).Stop()
	}
	number, _ := versionAndCommit()
	return client.Connect(ctx, address, client.Options{Timeout: time.Duration(f.timeout), Version: number, Wording: wording})
}

// withServer calls work with a connection, and then ends the server. A signal ends work's context.
func (a *app) withServer(ctx context.Context, f *serverFlags, work func(context.Context, *client.Server) error) error {
	return untilSignalWithChild(ctx, func(ctx context.Context) error {
		server, err := a.connect(ctx, f, flagWording())
		if err == nil {
			err = work(ctx, server)
			server.Close(ctx.Err() == nil)
		}
		return err
	})
}

// untilSignalWithChild is for work that must end a child process, whatever ends wfc.
func untilSignalWithChild(ctx context.Context, work func(context.Context) error) error {
	ctx, stop := untilSignal(ctx)
	defer stop()
	closedPipes := make(chan os.Signal, 1) // or a closed standard output would end wfc at once
	signal.Notify(closedPipes, syscall.SIGPIPE)
	defer signal.Stop(closedPipes)
	err := work(ctx)
	return cmp.Or(context.Cause(ctx), err)
}

// sendFlags say how run and serve send calls.
type sendFlags struct {
	server         serverFlags
	errorPattern   string
	skipToolChecks bool
	timeout        seconds
	liveScene      bool
	allowRouter    bool
}

func (f *sendFlags) register(command *cobra.Command) {
	f.server.register(command)
	flags := command.Flags()
	flags.StringVar(&f.errorPattern, "error-pattern", "", "also count a call as failed if its text matches this `REGEXP`")
	flags.BoolVar(&f.skipToolChecks, "skip-tool-checks", false, "send calls even if the server's list of tools does not allow them")
	flags.Var(&f.timeout, "timeout", "how long a call may take if its step does not say, such as 90 or 2m")
	flags.BoolVar(&f.liveScene, "live-scene", false, "read the scene from blender-ai-mcp first, in the place of --context")
	flags.BoolVar(&f.allowRouter, "allow-router", false, "send calls even if the router of blender-ai-mcp is on, and may change them")
}

func (a *app) sendOptions(f *sendFlags, contextFile string) (options run.Options, err error) {
	options = run.Options{SkipToolChecks: f.skipToolChecks, AllowRouter: f.allowRouter, Timeout: time.Duration(f.timeout), Warn: a.warn}
	if f.liveScene && contextFile != "" {
		return options, errors.New("--live-scene and --context both give the scene; pass one")
	}
	if f.errorPattern != "" {
		if options.ErrorPattern, err = regexp.Compile(f.errorPattern); err != nil {
			return options, fmt.Errorf("--error-pattern: %w", err)
		}
	}
	return options, nil
}
