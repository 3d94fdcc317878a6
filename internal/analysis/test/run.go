package test

import (
	"context"
	"slices"
	"strings"

	"wfc/internal/adapt"
	"wfc/internal/analysis/diff"
	"wfc/internal/analysis/lint"
	"wfc/internal/analysis/outline"
	"wfc/internal/analysis/sweep"
	"wfc/internal/blender"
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
	test       *workflow.Test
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
	r, result := &runner{suite: s, test: t, context: ctx}, Result{File: s.path, Name: t.Name}
	var diagnostics diag.List
	inputs := r.inputs(&diagnostics)
	for _, text := range t.Assertions {
		r.assertions = append(r.assertions, parse.Assertion(text, s.workflow, &diagnostics))
	}
	result.Errors, result.Warnings = bySeverity(diagnostics.Sorted())
	if !result.Passed() {
		return result
	}
	var space *sweep.Space
	if t.Sweep {
		space = r.space(inputs)
	}
	if t.Sweep && !t.Snapshot { // a snapshot must not hold values that were made up
		inputs, result.Notes = space.Inputs(nil), space.StandIns(r.workflow)
	}
	first := r.try(inputs)
	result.Errors, result.Warnings = first.errors, append(result.Warnings, first.warnings...)
	if result.Passed() && t.Sweep {
		r.sweep(space, &result)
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
	inputs := compile.Inputs{MaxSteps: r.MaxSteps, Request: adapt.Request{Prompt: r.test.Prompt}}
	inputs.Variant = compile.Variant{Name: r.test.Variant.Typed, At: r.test.Variant.At}
	var err error
	if given := r.test.Confidence; given.Typed != "" {
		if inputs.Confidence, err = adapt.ParseConfidence(given.Typed); err != nil {
			diagnostics.Add(diag.Errorf(diag.BadValue, given.At, "%v", err))
		}
	}
	for _, setting := range r.test.Set {
		// A scalar is read as --set reads its text, so that 010 is text for a parameter that is text.
		inputs.Arguments = append(inputs.Arguments, compile.Argument{Setting: setting, IsText: setting.Value.IsNumeric()})
	}
	paths := compile.InputFiles{Context: r.near(r.test.Context.Typed), Results: r.near(r.test.Results.Typed)}
	for _, path := range r.test.Params {
		paths.Params = append(paths.Params, r.near(path.Typed))
	}
	if inputs, err = inputs.WithFiles(r.context, r.Files, paths, diagnostics); err != nil {
		diagnostics.Add(diag.Errorf(diag.Unreadable, r.unreadablePath(), "%v", err).Notef("the paths in a test are relative to its file"))
	}
	return inputs
}

// unreadablePath returns the place of the first of the test's files that cannot be read.
func (r *runner) unreadablePath() diag.Range {
	for _, path := range slices.Concat(r.test.Params, []workflow.Setting{r.test.Context, r.test.Results}) {
		if _, err := r.Files.Read(r.context, r.near(path.Typed)); path.Typed != "" && err != nil {
			return path.At
		}
	}
	return r.test.At
}

// space leaves what the test gives as it is: a test of eight planks is about eight planks.
func (r *runner) space(inputs compile.Inputs) *sweep.Space {
	isGiven := map[string]bool{sweep.Request: r.test.Prompt != "" || r.test.Confidence.Typed != ""}
	isGiven[sweep.Variants] = inputs.Variant.Name != ""
	for _, argument := range inputs.WithVariantAsArguments(r.workflow).Arguments {
		name, _ := r.workflow.SplitField(argument.Name)
		isGiven[name] = true
	}
	return sweep.New(inputs, r.Sweep, r.workflow).Without(func(name string) bool { return isGiven[name] })
}

func (r *runner) try(inputs compile.Inputs) (a attempt) {
	var diagnostics diag.List
	for _, d := range r.loaded {
		diagnostics.Add(d.Clone()) // the tests of a file share them, and showing one changes it
	}
	if job := (compile.Job{Compiler: r.Compiler, Workflow: r.workflow, Inputs: inputs}); job.CanExpand() {
		var taps compile.Taps
		if r.coverage != nil {
			reached := outline.Start(job)
			taps.Watch = reached.Watch
			defer r.coverage.note(reached)
		}
		expansion := job.Expand(r.context, taps, &diagnostics)
		expansion.AssertAtEnd(r.assertions, func() value.Value { return listOf(a.calls) })
		refusals := lint.NewRefusals(r.workflow, expansion.Model(blender.Names))
		var live flow.LiveValues
		for call := range expansion.Calls() {
			refusals.See(&call)
			a.calls = append(a.calls, call)
			if !live.KeepCall(&call, &diagnostics) {
				break
			}
		}
		if !diagnostics.Failed() {
			refusals.Report(&diagnostics)
		}
		a.isRefused = expansion.RefusesInputs()
	}
	a.errors, a.warnings = bySeverity(diagnostics.Sorted())
	if r.test.Error != "" {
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

// checkExpected returns the errors that fail a test which expects one. Others may follow from the
// expected one, so they pass with it, unless they are mistakes in the test's own inputs.
func (r *runner) checkExpected(came []*diag.Diagnostic) (failures []*diag.Diagnostic) {
	isExpected := func(d *diag.Diagnostic) bool {
		return string(d.Rule) == r.test.Error || strings.Contains(d.Text, r.test.Error)
	}
	switch {
	case slices.ContainsFunc(came, isExpected):
		for _, d := range came {
			if !isExpected(d) && d.At.Source == r.test.At.Source {
				failures = append(failures, d)
			}
		}
		return failures
	case came == nil:
		return []*diag.Diagnostic{diag.Errorf(diag.TestFailed, r.test.At, "the workflow expands without the error %q", r.test.Error)}
	}
	return slices.Insert(came, 0, diag.Errorf(diag.TestFailed, r.test.At,
		"no error has the rule or the words %q; these came instead", r.test.Error))
}

// sweep gives a result the errors at the fewest inputs that fail the test. The base inputs have passed.
func (r *runner) sweep(space *sweep.Space, result *Result) {
	var tally sweep.Tally
	var last attempt
	fails := func(point sweep.Point) bool {
		last = r.try(space.Inputs(point))
		return last.errors != nil && !last.isRefused
	}
	count := func(sweep.Point) bool {
		tally.Add(last.isRefused && r.test.Error == "")
		return true
	}
	if point, found := space.Search(r.context, fails, count); found {
		result.Errors = r.try(space.Inputs(point)).errors
		for _, d := range result.Errors {
			d.Reproduce = "with " + space.Describe(point)
		}
		return
	}
	if note := tally.Note(); note != "" {
		result.Notes = append(result.Notes, note)
	} else if tally.Tried == 1 {
		result.Notes = append(result.Notes,
			"the sweep has nothing to vary, so it has tried one input; give the parameters a range or an enum")
	}
}

func forDiff(calls []flow.Call) []diff.Call {
	all := make([]diff.Call, len(calls))
	for i := range calls {
		all[i] = diff.NewCall(&calls[i])
	}
	return all
}
