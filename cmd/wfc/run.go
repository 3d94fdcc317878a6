package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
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
	"wfc/internal/mcp/journal"
	"wfc/internal/mcp/run"
	"wfc/internal/value"
)

type runOptions struct {
	inputFlags
	send            sendFlags
	record, journal string
	resume, resend  bool
}

func (a *app) runCommand() *cobra.Command {
	o := new(runOptions)
	o.compiler.TakesCallLists = true
	command := &cobra.Command{
		Use:   "run FILE (-- SERVER COMMAND... | --url URL)",
		Short: "Send a workflow's calls to an MCP server",
		Long: `Send a workflow's calls, in order, to an MCP server.

The workflow and its tools are checked before the first call. Each call gives one line of JSON as it ends.`,
		Example: `  wfc run table.yaml --url http://localhost:8000/mcp
  wfc run notes.yaml --journal notes.journal -- mcp-server-filesystem .
  wfc run notes.yaml --journal notes.journal --resume -- mcp-server-filesystem .`,
		RunE: func(command *cobra.Command, args []string) error {
			paths, err := o.send.server.split(command, args, false)
			if err = cmp.Or(err, oneFile(command, paths), o.check()); err != nil {
				return err
			}
			return a.run(command.Context(), o, paths[0])
		},
	}
	o.register(command)
	o.send.register(command)
	flags := command.Flags()
	flags.StringVar(&o.record, "record", "", "save the results of the calls with an id to `FILE`, for --results")
	flags.StringVar(&o.journal, "journal", "", "note each call in `FILE`, so that the run can be resumed")
	flags.BoolVar(&o.resume, "resume", false, "go on from the journal, without sending again what has succeeded")
	flags.BoolVar(&o.resend, "resend", false, "with --resume, also send a call again that was never answered")
	return command
}

func (o *runOptions) check() error {
	switch {
	case o.record == "-" || o.journal == "-":
		return errors.New("--record and --journal need a file, since standard output has a line for each call")
	case o.resume && o.journal == "":
		return errors.New("--resume needs --journal FILE")
	case o.resend && !o.resume:
		return errors.New("--resend goes with --resume")
	case o.journal != "" && o.record != "" && isOneFile(o.journal, o.record):
		return errors.New("--record and --journal need a file each")
	}
	return nil
}

// isOneFile reports whether two paths lead to one file, which need not exist yet.
func isOneFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return files.Canonical(a) == files.Canonical(b) || firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// running is one use of wfc run.
type running struct {
	*app
	*runOptions
	job    job
	runner run.Runner
	plan   *run.Plan // nil until the scene is known
}

func (a *app) run(ctx context.Context, o *runOptions, path string) (err error) {
	defer o.compiler.Close()
	r := &running{app: a, runOptions: o}
	if r.runner.Options, err = a.sendOptions(&o.send, o.files.Context); err != nil {
		return err
	}
	if r.job, err = a.open(ctx, &o.inputFlags, path); err != nil {
		return err
	}
	if err := cmp.Or(r.job.checkNotAnInput(o.record), r.job.checkNotAnInput(o.journal)); err != nil {
		return err
	}
	if o.files.Results != "" {
		a.warn("--results does not resume a run: every call is sent again; to resume, use --journal FILE and --resume")
	}
	defer func() { r.runner.Journal.Close() }()
	if err := r.prepare(ctx); err != nil {
		return err
	}
	return a.withServer(ctx, &o.send.server, func(ctx context.Context, server *client.Server) error {
		r.runner.Server = server
		if r.plan == nil {
			if err := r.planInLiveScene(ctx); err != nil {
				return err
			}
		}
		return r.checkAndSend(ctx)
	})
}

// prepare does all that needs no server, so that a workflow or a journal with an error starts none.
func (r *running) prepare(ctx context.Context) (err error) {
	origin, needsScene := run.OriginOf(r.job.Workflow), r.send.liveScene
	if r.resume {
		if r.runner.Journal, err = journal.Resume(r.journal, origin); err != nil {
			return err
		}
		// The finished calls have changed the live scene, and the workflow must see it as it was.
		if scene := r.runner.Journal.Earlier.Scene; !scene.IsNull() && r.files.Context == "" {
			r.job.Job, needsScene = run.InScene(r.job.Job, scene), false
		}
	}
	if !needsScene || r.job.diagnostics.Failed() {
		if err := r.makePlan(ctx); err != nil {
			return err
		}
	}
	if r.journal != "" && !r.resume {
		r.runner.Journal, err = journal.Create(r.journal, origin)
	}
	if errors.Is(err, journal.ErrUnfinished) {
		return fmt.Errorf("%w\nadd --resume to go on with it, or remove the file to start again", err)
	}
	return err
}

func (r *running) makePlan(ctx context.Context) (err error) {
	r.plan, err = run.NewPlan(ctx, r.job.Job, r.job.diagnostics)
	if err == nil && r.resume && !r.job.diagnostics.Failed() {
		err = r.plan.Resume(ctx, &r.runner.Journal.Earlier, r.resend, r.job.diagnostics)
	}
	return cmp.Or(err, r.report(r.job.diagnostics))
}

func (r *running) planInLiveScene(ctx context.Context) error {
	scene, err := r.runner.LiveScene(ctx)
	if err != nil {
		r.complain(err)
		return exitFailed
	}
	r.job.Job = run.InScene(r.job.Job, scene)
	if err := r.makePlan(ctx); err != nil {
		return err
	}
	return r.runner.Journal.NoteScene(scene)
}

func (r *running) checkAndSend(ctx context.Context) (err error) {
	record := output.ForStream(io.Discard)
	if r.record != "" {
		if record, err = output.ForFile(r.record); err != nil {
			return files.Describe("write", r.record, err)
		}
	}
	defer record.Discard()
	var checked diag.List
	notes, err := r.runner.Check(ctx, r.plan, &checked)
	if err := cmp.Or(err, r.report(&checked)); err != nil {
		return err
	}
	for _, note := range notes {
		r.note(note)
	}
	results, failure := r.sendCalls(ctx)
	return cmp.Or(r.saveResults(results, record, r.record), failure)
}

// sendCalls returns the content of a results file, and the exit code if it is not 0.
func (r *running) sendCalls(ctx context.Context) (value.Value, error) {
	bar := r.progressBar(r.plan.Calls)
	r.runner.Warn = func(text string) {
		_ = bar.Clear()
		r.warn(text)
	}
	var diagnostics diag.List
	results, err := r.runner.Send(ctx, r.plan, func(outcome *run.Outcome) error {
		_ = bar.Clear()
		defer bar.Add(1) //nolint:errcheck // The bar is only decoration.
		return r.print(string(value.AppendJSON(nil, outcome.Value())) + "\n")
	}, &diagnostics)
	_ = bar.Finish()
	failure := r.reportErrors(&diagnostics)
	if errors.Is(err, syscall.EPIPE) {
		return results, exitFailed
	}
	if err != nil {
		r.complain(err)
		failure = cmp.Or[error](failure, exitCannotRun)
	}
	if failure != nil && r.journal != "" {
		r.note("the same command with --resume goes on from here; a call that got no answer needs --resend too")
	}
	return results, failure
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
