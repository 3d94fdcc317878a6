package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"syscall"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"wfc/internal/analysis/toolset"
	"wfc/internal/diag"
	"wfc/internal/emit"
	"wfc/internal/files/output"
	"wfc/internal/mcp/run"
	"wfc/internal/parse"
)

type runOptions struct {
	inputFlags
	server               serverFlags
	errorPattern, record string
	skipToolChecks       bool
}

func (a *app) runCommand() *cobra.Command {
	o := new(runOptions)
	command := &cobra.Command{
		Use:   "run FILE (-- SERVER COMMAND... | --url URL)",
		Short: "Send a workflow's calls to an MCP server",
		Long: `Send a workflow's calls, in order, to an MCP server.

The workflow and its tools are checked before the first call. Each call gives one line of JSON as it ends.`,
		Example: `  wfc run notes.yaml --record results.json -- mcp-server-filesystem .
  wfc run table.yaml --url http://localhost:8000/mcp --error-pattern '^Blender Error:'`,
		RunE: func(command *cobra.Command, args []string) error {
			files, err := o.server.split(command, args)
			if err = cmp.Or(err, oneFile(command, files)); err != nil {
				return err
			}
			return a.run(o, files[0])
		},
	}
	o.register(command)
	o.server.register(command)
	flags := command.Flags()
	flags.StringVar(&o.errorPattern, "error-pattern", "", "count a call as failed if its text matches this `REGEXP`")
	flags.StringVar(&o.record, "record", "", "save the results of the calls with an id to `FILE`, for --results")
	flags.BoolVar(&o.skipToolChecks, "skip-tool-checks", false, "send calls even if the server's list of tools does not allow them")
	return command
}

func (a *app) run(o *runOptions, path string) (err error) {
	defer o.loader.Close()
	if o.record == "-" {
		return errors.New("--record needs a file, since standard output has a line for each call")
	}
	var runner run.Runner
	if o.errorPattern != "" {
		if runner.ErrorPattern, err = regexp.Compile(o.errorPattern); err != nil {
			return fmt.Errorf("--error-pattern: %w", err)
		}
	}
	j, err := o.open(a, path)
	if err != nil {
		return err
	}
	if err := o.checkNotAnInput(o.record, j); err != nil {
		return err
	}
	// A faulty workflow starts no server.
	calls := run.Check(j.workflow, j.inputs, nil, j.diagnostics)
	if err := a.report(j.diagnostics); err != nil {
		return err
	}
	return o.server.withServer(func(ctx context.Context, server *run.Server) error {
		if !o.skipToolChecks {
			if err := a.checkTools(j, server); err != nil {
				return err
			}
		}
		runner.Server = server
		return a.send(ctx, &runner, j, calls, o.record)
	})
}

func (a *app) checkTools(j job, server *run.Server) error {
	var diagnostics diag.List
	tools, err := toolset.New(parse.Data(parse.File{Name: "the server's tools", Data: server.Tools}, &diagnostics))
	if err != nil {
		return fmt.Errorf("cannot use the server's list of tools: %w", err)
	}
	run.Check(j.workflow, j.inputs, tools, &diagnostics)
	a.remarkOnUnchecked(tools)
	return a.reportErrors(&diagnostics)
}

// reportErrors is report for a second expansion, whose warnings have been shown.
func (a *app) reportErrors(diagnostics *diag.List) error {
	if !diagnostics.Failed() {
		return nil
	}
	a.show(slices.DeleteFunc(diagnostics.Sorted(), func(m *diag.Diagnostic) bool { return m.Severity == diag.Warning }))
	return exitFailed
}

func (a *app) send(ctx context.Context, runner *run.Runner, j job, calls int, recordPath string) error {
	record := output.ForStream(io.Discard)
	if recordPath != "" {
		var err error
		if record, err = output.ForFile(recordPath); err != nil {
			return describeFileError("write", recordPath, err)
		}
	}
	defer record.Discard()

	bar := a.progressBar(calls)
	runner.Report = func(outcome *run.Outcome) error {
		_ = bar.Clear()
		defer bar.Add(1) //nolint:errcheck // The bar is only decoration.
		return a.print(string(outcome.AppendJSON(nil)))
	}
	var diagnostics diag.List
	results, err := runner.Run(ctx, j.workflow, j.inputs, &diagnostics)
	_ = bar.Finish()
	failure := a.reportErrors(&diagnostics)
	if errors.Is(err, syscall.EPIPE) {
		failure = exitFailed
	} else if err != nil {
		a.complain(err)
		failure = cmp.Or[error](failure, exitCannotRun)
	}
	file := emit.Document(emit.JSON, results)
	if recordPath != "" && len(file) > parse.MaxFileBytes {
		a.remark(recordPath + " is larger than 16 MB, so --results will refuse it")
	}
	if _, err = record.Write(file); err == nil {
		err = record.Commit()
	}
	if err != nil {
		a.complain(describeFileError("write", recordPath, err))
		return exitCannotRun
	}
	return failure
}

// progressBar is silent unless standard error is a terminal. calls is -1 if their number is not known.
func (a *app) progressBar(calls int) *progressbar.ProgressBar {
	return progressbar.NewOptions(calls,
		progressbar.OptionSetWriter(a.stderr), progressbar.OptionSetVisibility(isTerminal(a.stderr) && calls != 0),
		progressbar.OptionShowCount(), progressbar.OptionSetWidth(30), progressbar.OptionClearOnFinish(),
		progressbar.OptionSetRenderBlankState(true), progressbar.OptionSetSpinnerChangeInterval(0))
}
