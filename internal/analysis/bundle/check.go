package bundle

import (
	"cmp"
	"context"
	"slices"

	"wfc/internal/analysis/diff"
	"wfc/internal/analysis/lint"
	"wfc/internal/analysis/sweep"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/files"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// draftName is the path under which the bundle is read back.
const draftName = "bundle.yaml"

// check reads a bundle back as any other workflow. It requires that lint finds it portable, and that a sweep
// finds no difference from the source.
func check(ctx context.Context, source compile.Job, text *listing, options sweep.Options, diagnostics *diag.List) error {
	from := &files.Buffers{Below: new(files.Disk), Content: map[string][]byte{draftName: []byte(text.String())}}
	compiler := cmp.Or(source.Compiler, new(compile.Compiler))
	var loaded diag.List
	bundle, err := compiler.Load(ctx, from, draftName, &loaded)
	if err != nil || loaded.Failed() {
		text.relocate(loaded.All(), diagnostics)
		return err
	}
	shared := compile.Inputs{MaxSteps: source.Inputs.MaxSteps, Arguments: standIns(bundle)}
	job := compile.Job{Compiler: compiler, Workflow: bundle, Inputs: shared}
	report, err := lint.Check(ctx, job, loaded.All(), lint.Options{Settings: lint.Settings{Portable: true}, IsBundle: true})
	if err != nil {
		return err
	}
	text.relocate(slices.DeleteFunc(report.Diagnostics, func(d *diag.Diagnostic) bool { return d.Rule != diag.NotPortable }), diagnostics)

	pair := diff.Pair{
		Compiler: compiler, Options: diff.Options{Tolerance: diff.DefaultTolerance, NewMayTakeMore: true},
		Old: diff.Side{Workflow: source.Workflow, Arguments: source.Inputs.Arguments}, New: diff.Side{Workflow: bundle},
	}
	result, failures, err := pair.Sweep(ctx, shared, options)
	switch {
	case err != nil:
		return err
	case result == nil:
		text.reportFailure(&failures[0], bundle, diagnostics)
		return nil
	case result.Failure != nil:
		text.reportFailure(result.Failure, bundle, diagnostics)
	case result.Differs():
		diagnostics.Add(text.difference(result))
	case result.Sweep.OldFailure != nil:
		warnOfUnchecked(result.Sweep.OldFailure, diagnostics)
	}
	return nil
}

// standIns makes up the text that a workflow requires. A sweep makes up only numbers.
func standIns(w *workflow.Workflow) (arguments []compile.Argument) {
	for _, p := range w.Parameters {
		switch {
		case !p.IsRequired() || p.Choices() != nil || p.Range != nil:
		case p.Type == workflow.TypeString:
			arguments = append(arguments, compile.Value(p.Name, value.String(p.Name)))
		case p.Type == workflow.TypeAny:
			arguments = append(arguments, compile.Value(p.Name, value.Int(1)))
		}
	}
	return arguments
}

// warnOfUnchecked handles inputs at which the sweep found that the source workflow fails, so that the bundle could not be compared with
// it. It adds each of the source's errors as a warning, unless that problem has already been reported.
func warnOfUnchecked(failure *diff.Failure, diagnostics *diag.List) {
	for _, d := range failure.Diagnostics {
		isKnown := func(other *diag.Diagnostic) bool { return other.Rule == d.Rule && other.At.Contains(d.At) }
		if d.Severity == diag.Error && !slices.ContainsFunc(diagnostics.All(), isKnown) {
			d.Severity, d.Reproduce = diag.Warning, "with "+failure.Inputs
			diagnostics.Add(d.Notef("the source fails with these inputs, so nothing says that the bundle is right there"))
		}
	}
}

// reportFailure shows why one side does not expand.
func (l *listing) reportFailure(failure *diff.Failure, bundle *workflow.Workflow, diagnostics *diag.List) {
	errors := slices.DeleteFunc(failure.Diagnostics, func(d *diag.Diagnostic) bool { return d.Severity != diag.Error })
	for _, diagnostic := range errors {
		if failure.Inputs != "" {
			diagnostic.Reproduce = "with " + failure.Inputs
		}
	}
	if failure.Side.Workflow == bundle {
		l.relocate(errors, diagnostics)
		return
	}
	for _, diagnostic := range errors {
		diagnostics.Add(diagnostic.Notef("a bundle is checked against its source, which therefore has to expand with its defaults"))
	}
}

// relocate adds diagnostics about the bundle, which the user never sees, at the places that their lines came from.
func (l *listing) relocate(found []*diag.Diagnostic, diagnostics *diag.List) {
	for _, d := range found {
		from := l.lineAt(d.At)
		moved := &diag.Diagnostic{Severity: d.Severity, Rule: d.Rule, At: from.at, Text: d.Text, Reproduce: d.Reproduce}
		if d.Severity == diag.Error {
			moved.Rule, moved.Text = diag.CannotBundle, "in the bundle, "+d.Text
			moved.Notef("the line would be: %s", diag.Shorten(d.At.Source.Line(d.At.From().Line).Text(), 200))
		}
		if from.step != nil {
			moved.Callers = from.step.frame.Callers()
		}
		diagnostics.Add(moved)
	}
}

func (l *listing) lineAt(at diag.Range) line { return l.lines[min(at.From().Line, len(l.lines))-1] }

func (l *listing) difference(result *diff.Result) *diag.Diagnostic {
	change := result.Changes[0]
	problem := diag.Errorf(diag.CannotBundle, diag.Range{}, "the bundle would not make the same calls as this step")
	if change.Old >= 0 {
		call := result.Old[change.Old]
		problem.At, problem.Iteration, problem.Callers = call.Step.At, call.Frame.Iteration(), call.Frame.Callers()
		problem.Notef("the source makes %s", diag.Shorten(call.Value().String(), 300))
	}
	if change.New >= 0 {
		call := result.New[change.New]
		problem.Place(l.lineAt(call.Step.At).at).Notef("the bundle makes %s", diag.Shorten(call.Value().String(), 300))
	}
	if result.Sweep.Inputs != "" {
		problem.Reproduce = "with " + result.Sweep.Inputs
	}
	return problem.Notef("the %s call is the first that differs", change.Kind)
}
