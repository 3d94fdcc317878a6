package test

import (
	"context"
	"slices"
	"strings"

	"wfc/internal/adapt"
	"wfc/internal/analysis/diff"
	"wfc/internal/analysis/sweep"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/workflow"
	"wfc/internal/parse"
	"wfc/internal/value"
)

// runner runs one test.
type runner struct {
	*suite
	*workflow.Test
	context    context.Context
	assertions []*workflow.Node
}

// attempt is one expansion for a test.
type attempt struct {
	calls            []flow.Call
	errors, warnings []*diag.Diagnostic // the errors are those that fail the test
	isRefused        bool               // by the workflow's own requirements
}

func (s *suite) run(ctx context.Context, t *workflow.Test) Result {
	r, result := &runner{suite: s, Test: t, context: ctx}, Result{File: s.path, Name: t.Name}
	var diagnostics diag.List
	inputs := r.inputs(&diagnostics)
	for _, text := range t.Assertions {
		r.assertions = append(r.assertions, parse.Assertion(text, s.workflow, &diagnostics))
	}
	if result.Errors, result.Warnings = bySeverity(diagnostics.Sorted()); !result.Passed() {
		return result
	}
	var space *sweep.Space
	if t.Sweep {
		space = r.space(inputs)
		inputs = space.Inputs(nil)
	}
	first := r.try(inputs)
	result.Errors, result.Warnings = first.errors, append(result.Warnings, first.warnings...)
	if result.Passed() && t.Sweep {
		result.Errors, result.Note = r.sweep(space)
	}
	if result.Passed() && t.Snapshot {
		r.compareSnapshot(first.calls, &result)
	}
	return result
}

func bySeverity(diagnostics []*diag.Diagnostic) (errors, warnings []*diag.Diagnostic) {
	for _, d := range diagnostics {
		if d.Severity == diag.Error {
			errors = append(errors, d)
		} else {
			warnings = append(warnings, d)
		}
	}
	return errors, warnings
}

func (r *runner) inputs(diagnostics *diag.List) compile.Inputs {
	inputs := compile.Inputs{MaxSteps: r.MaxSteps, Request: adapt.Request{Prompt: r.Prompt}}
	var err error
	if given := r.Confidence; given.Typed != "" {
		if inputs.Confidence, err = adapt.ParseConfidence(given.Typed); err != nil {
			diagnostics.Add(diag.Errorf(diag.BadValue, given.At, "%v", err))
		}
	}
	for _, setting := range r.Set {
		// A scalar is read as --set reads its text, so that 010 is text for a parameter that is text.
		inputs.Arguments = append(inputs.Arguments, compile.Argument{Setting: setting, IsText: setting.Value.IsNumeric()})
	}
	paths := compile.InputFiles{Context: r.near(r.Context), Results: r.near(r.Results)}
	for _, path := range r.Params {
		paths.Params = append(paths.Params, r.near(path))
	}
	if inputs, err = inputs.WithFiles(r.context, r.Files, paths, diagnostics); err != nil {
		diagnostics.Add(diag.Errorf(diag.Unreadable, r.At, "%v", err).Notef("the paths in a test are relative to its file"))
	}
	return inputs
}

// space leaves what the test gives as it is: a test of eight planks is about eight planks.
func (r *runner) space(inputs compile.Inputs) *sweep.Space {
	isGiven := map[string]bool{"": r.Prompt != "" || r.Confidence.Typed != ""} // the prompt and the confidence have no name
	for _, argument := range inputs.Arguments {
		name, _ := r.workflow.SplitPart(argument.Name)
		isGiven[name] = true
	}
	return sweep.New(inputs, r.Options.Sweep, r.workflow).Without(func(name string) bool { return isGiven[name] })
}

func (r *runner) try(inputs compile.Inputs) (a attempt) {
	var diagnostics diag.List
	for _, d := range r.loaded {
		diagnostics.Add(d.Clone()) // the tests of a file share them, and showing one changes it
	}
	if job := (compile.Job{Compiler: r.Compiler, Workflow: r.workflow, Inputs: inputs}); job.CanExpand() {
		reached := r.coverage.start()
		expansion := job.Expand(r.context, compile.Taps{Watch: reached.watcher()}, &diagnostics)
		expansion.AssertAtEnd(r.assertions, func() value.Value { return listOf(a.calls) })
		var live flow.LiveValues
		for call := range expansion.Calls() {
			if a.calls = append(a.calls, call); !live.KeepCall(&call, &diagnostics) {
				break
			}
		}
		a.isRefused = expansion.RefusesInputs()
		r.coverage.finish(reached)
	}
	if a.errors, a.warnings = bySeverity(diagnostics.Sorted()); r.Error != "" {
		a.errors = r.checkExpected(a.errors)
	}
	return a
}

func listOf(calls []flow.Call) value.Value {
	items := make([]value.Value, len(calls))
	for i := range calls {
		items[i] = calls[i].Value()
	}
	return value.List(items...)
}

// checkExpected returns nothing if the expected error is among those that came.
func (r *runner) checkExpected(came []*diag.Diagnostic) []*diag.Diagnostic {
	isExpected := func(d *diag.Diagnostic) bool {
		return string(d.Rule) == r.Error || strings.Contains(d.Text, r.Error)
	}
	switch {
	case slices.ContainsFunc(came, isExpected):
		return nil
	case came == nil:
		return []*diag.Diagnostic{diag.Errorf(diag.TestFailed, r.At, "the workflow expands without the error %q", r.Error)}
	}
	return slices.Insert(came, 0, diag.Errorf(diag.TestFailed, r.At, "no error has the rule or the words %q; these came instead", r.Error))
}

// sweep returns the errors at the fewest inputs that fail the test. The base inputs have passed.
func (r *runner) sweep(space *sweep.Space) (errors []*diag.Diagnostic, note string) {
	var tally sweep.Tally
	fails := func(a attempt) bool { return a.errors != nil && !a.isRefused }
	for point := range space.Points(r.context) {
		a := r.try(space.Inputs(point))
		if tally.Add(a.isRefused && r.Error == ""); !fails(a) {
			continue
		}
		point = sweep.Shrink(point, func(p sweep.Point) bool { return fails(r.try(space.Inputs(p))) })
		errors = r.try(space.Inputs(point)).errors
		for _, d := range errors {
			d.Reproduce = "with " + space.Describe(point)
		}
		return errors, ""
	}
	return nil, tally.Note()
}

func forDiff(calls []flow.Call) []diff.Call {
	all := make([]diff.Call, len(calls))
	for i := range calls {
		all[i] = diff.NewCall(&calls[i])
	}
	return all
}
