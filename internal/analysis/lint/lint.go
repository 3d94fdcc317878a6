// Package lint finds what would otherwise only show in Blender. It reads every
// branch of a workflow, and then expands it across its declared parameter space.
package lint

import (
	"cmp"
	"context"
	"fmt"

	"wfc/internal/analysis/sweep"
	"wfc/internal/analysis/toolset"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/files"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
	"wfc/internal/parallel"
	"wfc/internal/parse"
	"wfc/internal/resolve"
)

// Options is what to check, and from which inputs.
type Options struct {
	Compiler *compile.Compiler
	Files    files.System
	// Inputs are the base of the sweep. Each workflow gets those that it takes.
	Inputs   compile.Inputs
	Sweep    sweep.Options
	Tools    *toolset.Set // nil for no tool checks
	Portable bool
	// AllowsMoves makes it a warning, and no error, that the router would move an optional step.
	AllowsMoves bool
	// Geometry builds the meshes too, for the rules that need them.
	Geometry bool
	// OnlyText applies only the rules that need no expansion, which takes a moment.
	OnlyText bool
	Disabled []diag.Rule
	// OnlyWorkflows passes over a named file that is no workflow, as always happens in a folder.
	OnlyWorkflows bool
}

// Report is the outcome for all files.
type Report struct {
	Diagnostics []*diag.Diagnostic
	// Inputs has, for a diagnostic of the sweep, the fewest changes to the inputs that show it.
	Inputs map[*diag.Diagnostic]sweep.Changes
	// Notes say what could not be checked, or only with made-up data.
	Notes     []string
	Workflows int
	// Incomplete is set if a file could not be checked at all.
	Incomplete bool
}

// Count returns the number of diagnostics of a severity.
func (r *Report) Count(severity diag.Severity) (n int) {
	for _, diagnostic := range r.Diagnostics {
		if diagnostic.Severity == severity {
			n++
		}
	}
	return n
}

// outcome is what one file gave. It does not keep the parsed workflow.
type outcome struct {
	isWorkflow  bool
	diagnostics []*diag.Diagnostic
	inputs      map[*diag.Diagnostic]sweep.Changes
	notes       []string
	ignores     []diag.Ignore
	top         string                      // its absolute path
	parts       []string                    // those of its sub-workflows
	excused     []place                     // the diagnostics that its parts give only when they are checked without a caller
	refused     map[string]*diag.Diagnostic // the error for each given name that it does not take
}

// Run checks the files in parallel. The report follows their order.
// The error is the context's, or a panic's.
func Run(ctx context.Context, targets []files.Match, options Options) (*Report, error) {
	outcomes := make([]outcome, len(targets))
	if err := parallel.Each(ctx, len(targets), func(i int) { outcomes[i] = checkTarget(ctx, targets[i], options) }); err != nil {
		return nil, err
	}
	return merge(outcomes, options), nil
}

func checkTarget(ctx context.Context, target files.Match, options Options) outcome {
	c := &checker{Options: options, context: ctx}
	var err error
	c.top, err = options.Compiler.Load(ctx, options.Files, target.Path, &c.diagnostics)
	if err == nil && (target.InFolder || options.OnlyWorkflows) && !parse.IsWorkflow(c.top.Syntax) {
		return outcome{}
	}
	if err == nil {
		c.Inputs, err = sweep.MeasureSimilarity(ctx, options.Compiler, c.Inputs, c.top)
	}
	if err != nil {
		return outcome{diagnostics: []*diag.Diagnostic{diag.UnreadableFile(target.Path, err)}}
	}
	return c.check()
}

// checker checks one workflow and its sub-workflows.
type checker struct {
	Options
	context     context.Context
	top         *workflow.Workflow
	names       resolve.Names
	diagnostics diag.List
	shownBy     map[*diag.Diagnostic]sweep.Changes
	notes       []string
	machine     expr.Machine                 // for formulas that read nothing
	read        map[*workflow.Parameter]bool // the parameters that some expansion read
}

func (c *checker) job(inputs compile.Inputs) compile.Job {
	return compile.Job{Compiler: c.Compiler, Workflow: c.top, Inputs: inputs}
}

func (c *checker) check() outcome {
	result := outcome{isWorkflow: true, top: pathOf(c.top.Source), refused: map[string]*diag.Diagnostic{}}
	for _, argument := range c.Inputs.Arguments {
		if argument.Source == expr.FromArgument && !c.top.Takes(argument.Name) && !c.top.Broken {
			refusal := workflow.UnknownParameter(c.top, argument.Name, argument.NameAt)
			refusal.Declared = c.top.Source.Range(0, 0)
			result.refused[argument.Name] = refusal.Place(refusal.Declared)
		}
	}
	c.Inputs = c.Inputs.Without(func(name string) bool { return !c.top.Takes(name) })
	if c.job(c.Inputs).CanExpand() {
		c.checkText()
		if !c.OnlyText {
			c.sweep()
		}
		c.unusedParameters()
	}
	for _, file := range c.top.Files() {
		if !file.Broken {
			result.ignores = append(result.ignores, file.Source.Ignores()...)
		}
		for step := range workflow.All(file.Steps) {
			if step.Child != nil {
				result.excused = append(result.excused, excusedBy(step)...)
				result.parts = append(result.parts, pathOf(step.Child.Source))
			}
		}
	}
	result.diagnostics, result.inputs, result.notes = c.diagnostics.All(), c.shownBy, c.notes
	for _, diagnostic := range result.diagnostics {
		if diagnostic.At.Source.Inline {
			diagnostic.Declared = c.declarationFor(diagnostic.At.Source)
		}
	}
	return result
}

// declarationFor returns the parameter that a flag gives a value, or else the start of the workflow.
func (c *checker) declarationFor(flag *diag.Source) diag.Range {
	for _, argument := range c.Inputs.Arguments {
		name, _ := c.top.SplitPart(argument.Name)
		if p := c.top.Parameter(name); p != nil && argument.At.Source == flag {
			return p.At
		}
	}
	return c.top.Source.Range(0, 0)
}

// excusedBy lists what a step does for its sub-workflow: it reads parameters as outputs, and gives undeclared names.
func excusedBy(step *workflow.Step) []place {
	var places []place
	for _, output := range step.Outputs {
		if p := step.Child.Parameter(output.From); p != nil {
			places = append(places, placeOf(diag.UnusedParameter, p.At))
		}
	}
	for _, read := range step.Child.References {
		if name := cmp.Or(read.Member, read.Name); step.Params.Keys.Index(read.Name) >= 0 && !step.Child.Declares(read.Name) ||
			expr.IsPrefix(read.Name) && step.Params.Keys.Index(name) >= 0 {
			places = append(places, placeOf(diag.UnknownName, read.Range()))
		}
	}
	return places
}

func (c *checker) notef(format string, args ...any) {
	c.notes = append(c.notes, c.top.Source.Name+": "+fmt.Sprintf(format, args...))
}
