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

	"wfc/internal/diag"
	"wfc/internal/emit"
	"wfc/internal/files"
	"wfc/internal/files/output"
	"wfc/internal/limit"
	"wfc/internal/mcp/client"
	"wfc/internal/mcp/run"
	"wfc/internal/value"
)

type runOptions struct {
	inputFlags
	server               serverFlags
	errorPattern, record string
	skipToolChecks       bool
}

func (a *app) runCommand() *cobra.Command {
	o := new(runOptions)
	o.compiler.TakesCallLists = true
	command := &cobra.Command{
		Use:   "run FILE (-- SERVER COMMAND... | --url URL)",
		Short: "Send a workflow's calls to an MCP server",
		Long: `Send a workflow's calls, in order, to an MCP server.

The workflow and its tools are checked before the first call. Each call gives one line of JSON as it ends.`,
		Example: `  wfc run notes.yaml --record results.json -- mcp-server-filesystem .
  wfc run table.yaml --url http://localhost:8000/mcp --error-pattern '^Blender Error:'`,
		RunE: func(command *cobra.Command, args []string) error {
			paths, err := o.server.split(command, args)
			if err = cmp.Or(err, oneFile(command, paths)); err != nil {
				return err
			}
			return a.run(command.Context(), o, paths[0])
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

func (a *app) run(ctx context.Context, o *runOptions, path string) (err error) {
	defer o.compiler.Close()
	if o.record == "-" {
		return errors.New("--record needs a file, since standard output has a line for each call")
	}
	runner := run.Runner{SkipToolChecks: o.skipToolChecks}
	if o.errorPattern != "" {
		if runner.ErrorPattern, err = regexp.Compile(o.errorPattern); err != nil {
			return fmt.Errorf("--error-pattern: %w", err)
		}
	}
	j, err := a.open(ctx, &o.inputFlags, path)
	if err != nil {
		return err
	}
	if err := j.checkNotAnInput(o.record); err != nil {
		return err
	}
	// A workflow with an error starts no server.
	plan, err := run.NewPlan(ctx, j.Job, j.diagnostics)
	if err := cmp.Or(err, a.report(j.diagnostics)); err != nil {
		return err
	}
	return o.server.withServer(ctx, func(ctx context.Context, server *client.Server) error {
		runner.Server = server
		return a.send(ctx, &runner, plan, o.record)
	})
}

func (a *app) send(ctx context.Context, runner *run.Runner, plan *run.Plan, recordPath string) error {
	record := output.ForStream(io.Discard)
	if recordPath != "" {
		var err error
		if record, err = output.ForFile(recordPath); err != nil {
			return files.Describe("write", recordPath, err)
		}
	}
	defer record.Discard()

	bar := a.progressBar(0)
	runner.Begin = func(unchecked []string) {
		a.noteUnchecked(unchecked)
		bar = a.progressBar(plan.Calls)
	}
	runner.Report = func(outcome *run.Outcome) error {
		_ = bar.Clear()
		defer bar.Add(1) //nolint:errcheck // The bar is only decoration.
		return a.print(string(outcome.AppendJSON(nil)))
	}
	var diagnostics diag.List
	results, err := runner.Run(ctx, plan, &diagnostics)
	_ = bar.Finish()
	failure := a.reportErrors(&diagnostics)
	if results.IsNull() {
		return cmp.Or(err, failure)
	}
	if errors.Is(err, syscall.EPIPE) {
		failure = exitFailed
	} else if err != nil {
		a.complain(err)
		failure = cmp.Or[error](failure, exitCannotRun)
	}
	return cmp.Or(a.saveResults(results, record, recordPath), failure)
}

func (a *app) saveResults(results value.Value, to output.Draft, path string) error {
	file := emit.Document(emit.JSON, results)
	if path != "" && len(file) > limit.FileSize.Max() {
		a.note(path + " is larger than " + limit.FileSize.String() + ", so --results will refuse it")
	}
	_, err := to.Write(file)
	if err == nil {
		err = to.Commit()
	}
	return files.Describe("write", path, err)
}

// reportErrors is report for a second expansion, whose warnings have been shown.
func (a *app) reportErrors(diagnostics *diag.List) error {
	if !diagnostics.Failed() {
		return nil
	}
	a.show(slices.DeleteFunc(diagnostics.Sorted(), func(m *diag.Diagnostic) bool { return m.Severity == diag.Warning }))
	return exitFailed
}

// progressBar is silent unless standard error is a terminal. calls is -1 if their number is not known.
func (a *app) progressBar(calls int) *progressbar.ProgressBar {
	return progressbar.NewOptions(calls,
		progressbar.OptionSetWriter(a.stderr), progressbar.OptionSetVisibility(isTerminal(a.stderr) && calls != 0),
		progressbar.OptionShowCount(), progressbar.OptionSetWidth(30), progressbar.OptionClearOnFinish(),
		progressbar.OptionSetRenderBlankState(true), progressbar.OptionSetSpinnerChangeInterval(0))
}
