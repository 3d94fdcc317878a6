package serve

import (
	"context"
	"fmt"

	"wfc/internal/blender"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/lang/workflow"
	"wfc/internal/mcp/client"
	"wfc/internal/mcp/run"
	"wfc/internal/value"
)

// Upstream is the server that makes the calls of the workflows, one workflow at a time. If it dies, it is started again for the next.
type Upstream struct {
	connect   func(context.Context) (*client.Server, error)
	options   run.Options
	liveScene bool

	turn   chan struct{} // holds a token while the runner is in use; unlike a mutex, the wait for it can be cancelled
	runner *run.Runner   // nil while there is no connection
}

// NewUpstream returns a server that connect reaches when it is needed. liveScene has each workflow read the scene first.
func NewUpstream(connect func(context.Context) (*client.Server, error), options run.Options, liveScene bool) *Upstream {
	return &Upstream{connect: connect, options: options, liveScene: liveScene, turn: make(chan struct{}, 1)}
}

// use waits for its turn, and calls work with a live connection.
func (u *Upstream) use(ctx context.Context, work func(*run.Runner) error) error {
	select {
	case u.turn <- struct{}{}:
		defer func() { <-u.turn }()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	if u.runner != nil && (u.runner.Server.IsLost() || u.runner.Server.HasEnded()) {
		u.runner.Server.Close(false)
		u.runner = nil
	}
	if u.runner == nil {
		server, err := u.connect(ctx)
		if err != nil {
			return err
		}
		u.runner = &run.Runner{Options: u.options, Server: server}
	}
	return work(u.runner)
}

// warmUp connects ahead of the first call, since a server may take longer to start than an agent waits.
func (u *Upstream) warmUp(ctx context.Context, warn func(string)) {
	var err error
	defer func() {
		if err != nil && ctx.Err() == nil {
			warn(err.Error())
		}
	}()
	defer diag.Recover(&err)
	err = u.use(ctx, func(*run.Runner) error { return nil })
}

func (u *Upstream) close() {
	u.turn <- struct{}{}
	if u.runner != nil {
		u.runner.Server.Close(true)
	}
}

// run sends a job's calls, and puts what became of them into an answer. It returns the job that gives the same calls again.
func (u *Upstream) run(ctx context.Context, job compile.Job, a *answer, progress func(*run.Outcome, int)) compile.Job {
	var plan *run.Plan
	var err error
	if !u.liveScene { // a wrong argument need not wait for its turn
		if plan, err = run.NewPlan(ctx, job, &a.diagnostics); err != nil || a.hasFailed() {
			return job
		}
	}
	err = u.use(ctx, func(runner *run.Runner) error {
		if u.liveScene {
			scene, err := runner.LiveScene(ctx)
			if err != nil {
				return err
			}
			job = run.InScene(job, scene)
			if plan, err = run.NewPlan(ctx, job, &a.diagnostics); err != nil || a.hasFailed() {
				return err
			}
		}
		if _, err := runner.Check(ctx, plan, &a.diagnostics); err != nil || a.hasFailed() {
			return err
		}
		results, err := a.send(ctx, runner, plan, progress)
		job.Inputs.Results, job.Inputs.HasResults = nil, true
		for id, result := range results.Entries() {
			job.Inputs.Results = append(job.Inputs.Results, workflow.Setting{Name: id, Value: result})
		}
		return err
	})
	if err != nil {
		a.problem += err.Error()
	}
	return job
}

// send returns the content of a results file.
func (a *answer) send(ctx context.Context, runner *run.Runner, plan *run.Plan, progress func(*run.Outcome, int)) (value.Value, error) {
	var outcomes []value.Value
	var diagnostics diag.List
	results, err := runner.Send(ctx, plan, func(o *run.Outcome) error {
		outcomes, a.usesBlender = append(outcomes, o.Value()), a.usesBlender || blender.IsTool(o.Call.Tool())
		if o.Status == run.OK {
			a.succeeded++
		} else if a.skipped == nil && blender.IsTool(o.Call.Tool()) {
			a.skipped = o.Call.Step
		}
		progress(o, plan.Calls)
		return nil
	}, &diagnostics)
	for _, d := range diagnostics.Sorted() {
		a.diagnostics.Add(d)
	}
	status := run.OK
	if err != nil || diagnostics.Failed() {
		status = run.Failed
		if a.succeeded > 0 {
			a.problem = fmt.Sprintf("The workflow has stopped there, after %s that succeeded. What those have done stays.\n", diag.Count(a.succeeded, "call"))
		}
	}
	a.data.Add("status", value.String(string(status))).Add("calls", value.List(outcomes...))
	return results, err
}
