// Package bundle writes a workflow in the router's own language, with its parameters kept.
//
// It is a partial evaluator. It walks the workflow as an expansion does, but its values are terms, in which
// the inputs stay names. Where an expansion would decide a condition, it takes both ways, and each call
// that it comes to becomes a step, under the conditions that lead there. A loop stays a loop if the router can hold
// it, and is unrolled otherwise. The result is then checked against the source by the real pipeline.
package bundle

import (
	"context"
	"slices"
	"strings"

	"wfc/internal/analysis/bundle/term"
	"wfc/internal/analysis/sweep"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/files"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/syntax"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// Bundle is a file that has been checked.
type Bundle struct {
	Text string
	// Notes say what was left out.
	Notes []string
}

// Make bundles a job's workflow, which must have loaded without errors. The job's arguments fix
// parameters. It returns no bundle if it has added an error to diagnostics. Its own error is the context's.
func Make(ctx context.Context, job compile.Job, options sweep.Options, diagnostics *diag.List) (*Bundle, error) {
	refuseScripts(job.Workflow, diagnostics)
	if diagnostics.Failed() {
		return nil, nil
	}
	fixed := fixedValues(ctx, job, diagnostics)
	if diagnostics.Failed() {
		return nil, context.Cause(ctx)
	}
	f := newFlattener(ctx, diagnostics)
	f.workflow(job.Workflow, fixed)
	var text *listing
	if !f.hasFailedSince(0) {
		text = f.write(fixed)
	}
	for _, p := range f.problems {
		p.frame.Report(diagnostics, p.Clone())
	}
	if diagnostics.Failed() || ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if err := check(ctx, job, text, options, diagnostics); err != nil || diagnostics.Failed() {
		return nil, err
	}
	return &Bundle{Text: text.String(), Notes: f.notes()}, nil
}

// Compare returns an error at the first line in which a stored file differs from the bundle, or nil.
// Line endings do not count, since git may have changed them in a checkout.
func (b *Bundle) Compare(file files.File) *diag.Diagnostic {
	stored, lines := syntax.Read(file.Name, file.Data, func(*diag.Diagnostic) {}).Source, strings.Split(b.Text, "\n")
	for i := range max(len(lines), stored.LineCount()) {
		at := stored.Line(min(i+1, stored.LineCount()))
		if i < len(lines) && i < stored.LineCount() && at.Text() == lines[i] {
			continue
		}
		stale := diag.Errorf(diag.StaleBundle, at, "this bundle is out of date")
		if i < len(lines) && lines[i] != "" {
			stale.Notef("this line should be: %s", diag.Shorten(strings.TrimSpace(lines[i]), 200))
		}
		return stale
	}
	return nil
}

func refuseScripts(top *workflow.Workflow, diagnostics *diag.List) {
	for _, file := range top.Files() {
		if file.Scripted {
			refusal := diag.Errorf(diag.CannotBundle, file.Syntax.Root.Get("syntax").At, "the router cannot run scripts")
			refusal.Callers = file.Callers
			diagnostics.Add(refusal.Notef("write this file in the default syntax"))
		}
	}
}

// fixedValues returns the map of the parameters that the job's arguments give, wholly or in part.
// A real expansion binds them, so that they are read and checked as in any other command.
func fixedValues(ctx context.Context, job compile.Job, diagnostics *diag.List) value.Value {
	var fixed value.MapBuilder
	isInInputs := func(at diag.Range) bool {
		return !slices.ContainsFunc(job.Workflow.Files(), func(file *workflow.Workflow) bool { return file.Source == at.Source })
	}
	watch := func(event flow.Event) {
		if event.Kind != flow.LeftFile || event.Scope.Workflow != job.Workflow {
			return
		}
		for _, p := range event.Scope.Parameters {
			if v := p.Variable; v != nil && (v.Origin.Source == expr.FromArgument || v.Origin.Source == expr.FromParams) && job.Workflow.Takes(p.Name) {
				fixed.Add(p.Name, v.Value)
			}
		}
	}
	var found diag.List
	if job.Inputs.Arguments != nil && job.Expand(ctx, compile.Taps{Watch: watch}, &found).Finish() == nil {
		for _, diagnostic := range found.All() {
			if isInInputs(diagnostic.At) {
				diagnostics.Add(diagnostic)
			}
		}
	}
	return fixed.Map()
}

// flattener holds the state of the walk.
type flattener struct {
	*term.Builder
	diagnostics *diag.List  // for the warnings that hold whichever attempt is kept
	base        *term.Facts // what holds for all inputs
	top         *file
	walkContext

	// An attempt that fails takes back what it has added to these three.
	steps    []*step
	problems []problem
	changes  []change

	parameters []*parameter // those of the top file that stay
	scene      scene
	cells      int // how many have been made
	formulas   map[expr.Formula]*parsed
	// hints maps a term to the first name that the source gave it, such as leg_height for let: {leg_height: ...}. If the term becomes a
	// computed parameter, its name is based on this one.
	hints        map[*term.Term]string
	checks       map[*workflow.Step]bool // the requirements and assertions that were passed over
	inlined      []string                // the computed parameters that do not stay
	leadingNames []string                // the parameters that take any text, and whose value starts some argument
}

// walkContext is the flattener's current position in the source: the file, block, conditions and loops that enclose the current step. A
// function that changes one of these fields must restore it before it returns.
type walkContext struct {
	file  *file
	frame *flow.Frame
	block *block
	// guard holds the tests that lead here, outermost first.
	guard []*term.Term
	// spans are the ranges of the loops around this place that stay loops.
	spans []*span
	// unrollsAll is set if no further loop may stay one.
	unrollsAll bool
	// optional is the innermost optional step.
	optional *workflow.Step
}

func newFlattener(ctx context.Context, diagnostics *diag.List) *flattener {
	builder := term.NewBuilder(ctx)
	return &flattener{
		Builder: builder, diagnostics: diagnostics, base: builder.Facts, scene: newScene(),
		formulas: map[expr.Formula]*parsed{}, hints: map[*term.Term]string{}, checks: map[*workflow.Step]bool{},
	}
}

func (f *flattener) workflow(w *workflow.Workflow, fixed value.Value) {
	f.top = f.newFile(w)
	f.file, f.At = f.top, w.Source.Range(0, 0)
	f.bindTop(fixed)
	f.run()
	if failure := f.Exhausted(); failure != nil {
		f.problems = []problem{{Diagnostic: failure.Problem}} // the others may only follow from it
	} else if len(f.steps) == 0 && !f.hasFailedSince(0) {
		f.report(diag.Errorf(diag.CannotBundle, w.Steps[0].At,
			"this workflow makes no call, and the router cannot load a file without steps"))
	}
	f.warnOfLostDependencies()
}

// withBaseFacts calls work with only the facts that hold for all inputs, ignoring the enclosing conditions, and then restores the
// current facts. Use it for anything that the router evaluates before it tests a condition, such as a loop's range.
func withBaseFacts[T any](f *flattener, work func() T) T {
	facts := f.Facts
	f.Facts = f.base
	defer func() { f.Facts = facts }()
	return work()
}

func (f *flattener) notes() (notes []string) {
	counts := map[workflow.Kind]int{}
	for step := range f.checks {
		counts[step.Kind]++
	}
	var dropped []string
	if n := counts[workflow.KindRequire]; n > 0 {
		dropped = append(dropped, diag.Count(n, "requirement"))
	}
	if n := counts[workflow.KindAssert]; n > 0 {
		dropped = append(dropped, diag.Count(n, "assertion"))
	}
	if dropped != nil {
		notes = append(notes, "the bundle drops "+strings.Join(dropped, " and ")+", which the router cannot check")
	}
	if f.inlined != nil {
		notes = append(notes, "these computed parameters are written out where they are used, and leave the bundle: "+diag.Some(f.inlined))
	}
	if f.leadingNames != nil {
		notes = append(notes, "the router leaves out an argument that starts with $, so do not give it such text for: "+
			diag.Some(f.leadingNames))
	}
	return notes
}
