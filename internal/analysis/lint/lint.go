// Package lint finds what would otherwise only show in Blender. It reads every
// branch of a workflow, and then expands it across its declared parameter space.
package lint

import (
	"cmp"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"wfc/internal/adapt"
	"wfc/internal/analysis/toolset"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
	"wfc/internal/parse"
)

// Options is what to check, and from which inputs.
type Options struct {
	Loader   *compile.Loader
	Base     compile.Inputs
	Samples  int
	Tools    *toolset.Set // nil for no tool checks
	Portable bool
	Disabled []diag.Rule
	// Measure, if set, adds the similarities of one workflow's descriptions to a request.
	Measure func(*adapt.Request, *workflow.Workflow) error
}

// Target is one file to check.
type Target struct {
	Name string
	Read func() (parse.File, error)
	// Optional makes a file that is no workflow pass unremarked.
	Optional bool
}

// Report is the outcome for all files.
type Report struct {
	Diagnostics []*diag.Diagnostic
	// Notes say what could not be checked, or only with made-up data.
	Notes     []string
	Workflows int
	// Incomplete is set if a file could not be checked at all.
	Incomplete bool
}

// Count returns the number of findings of a severity.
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
	notes       []string
	ignores     []workflow.Ignore
	excused     []place                     // what its parts would be blamed for if they stood alone
	refused     map[string]*diag.Diagnostic // the error for each --set name that it does not take
}

// Run checks the targets in parallel. The report follows their order.
func Run(targets []Target, options Options) *Report {
	outcomes := make([]outcome, len(targets))
	work := make(chan int)
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(targets)) {
		workers.Go(func() {
			for i := range work {
				outcomes[i] = checkTarget(targets[i], options)
			}
		})
	}
	for i := range targets {
		work <- i
	}
	close(work)
	workers.Wait()
	return merge(outcomes, options)
}

func checkTarget(target Target, options Options) outcome {
	unreadable := func(err error) outcome {
		return outcome{diagnostics: []*diag.Diagnostic{diag.Errorf(Unreadable, diag.NewSource(target.Name, "").Range(0, 0), "%v", err)}}
	}
	file, err := target.Read()
	if err != nil {
		return unreadable(err)
	}
	if target.Optional && !parse.IsWorkflow(file) {
		return outcome{}
	}
	c := &checker{Options: options}
	c.top = options.Loader.Load(file, &c.diagnostics)
	if options.Measure != nil {
		if err := options.Measure(&c.Base.Request, c.top); err != nil {
			return unreadable(err)
		}
	}
	return c.check()
}

// checker checks one workflow and its sub-workflows.
type checker struct {
	Options
	top         *workflow.Workflow
	diagnostics diag.List
	notes       []string
	machine     expr.Machine                 // for formulas that read nothing
	read        map[*workflow.Parameter]bool // the parameters that some expansion read
}

func (c *checker) check() outcome {
	result := outcome{isWorkflow: true, refused: map[string]*diag.Diagnostic{}}
	for _, set := range c.Base.Sets {
		if name := set.Name(); !c.top.Takes(name) && !c.top.Broken {
			setting, _ := parse.Assignment(set.Flag, set.Text, c.top)
			result.refused[name] = scope.UnknownParameter(c.top, name, setting.NameAt)
		}
	}
	c.Base = c.Base.For(c.top)
	if c.top.Steps != nil {
		c.checkText()
		c.sweep()
		c.unusedParameters()
	}
	for _, file := range c.top.Files() {
		if !file.Broken {
			result.ignores = append(result.ignores, file.Ignores...)
		}
		for step := range workflow.All(file.Steps) {
			if step.Child != nil {
				result.excused = append(result.excused, excusedBy(step)...)
			}
		}
	}
	result.diagnostics, result.notes = c.diagnostics.Sorted(), c.notes
	return result
}

// excusedBy lists what a step does for its sub-workflow: it reads parameters as outputs, and gives undeclared names.
func excusedBy(step *workflow.Step) []place {
	var places []place
	for _, output := range step.Outputs {
		if p := step.Child.Parameter(output.From); p != nil {
			places = append(places, placeOf(UnusedParameter, p.At))
		}
	}
	for _, read := range step.Child.Reads() {
		if name := cmp.Or(read.Member, read.Name); step.Params.Keys.Index(read.Name) >= 0 && !step.Child.Declares(read.Name) ||
			expr.IsPrefix(read.Name) && step.Params.Keys.Index(name) >= 0 {
			places = append(places, placeOf(diag.UnknownName, read.Range()))
		}
	}
	return places
}

func (c *checker) remarkf(format string, args ...any) {
	c.notes = append(c.notes, c.top.Source.Name+": "+fmt.Sprintf(format, args...))
}

// place identifies a finding across workflows that have each parsed the same part.
type place struct {
	rule  diag.Rule
	file  string
	start int
}

func placeOf(rule diag.Rule, at diag.Range) place {
	file := at.Source.Name
	if file == diag.CommandLine {
		return place{rule, at.Source.Text, at.Start}
	}
	if absolute, err := filepath.Abs(file); err == nil {
		file = absolute
	}
	return place{rule, file, at.Start}
}

func merge(outcomes []outcome, options Options) *Report {
	report, seen, excused := &Report{}, map[place]bool{}, map[place]bool{}
	var ignores []workflow.Ignore
	for _, o := range outcomes {
		for _, at := range o.excused {
			excused[at] = true
		}
	}
	for _, o := range outcomes {
		if o.isWorkflow {
			report.Workflows++
		}
		report.Notes, ignores = append(report.Notes, o.notes...), append(ignores, o.ignores...)
		for _, diagnostic := range o.diagnostics {
			if at := placeOf(diagnostic.Rule, diagnostic.At); !seen[at] && (!excused[at] || diagnostic.Callers != nil) {
				seen[at], report.Diagnostics = true, append(report.Diagnostics, diagnostic)
			}
			report.Incomplete = report.Incomplete || diagnostic.Rule == Unreadable
		}
	}
	report.Diagnostics = slices.DeleteFunc(applyIgnores(report.Diagnostics, ignores), func(diagnostic *diag.Diagnostic) bool {
		return diagnostic.Severity == diag.Warning && slices.Contains(options.Disabled, diagnostic.Rule)
	})
	report.Diagnostics = append(report.Diagnostics, refusedByAll(outcomes, options.Base)...)
	slices.SortStableFunc(report.Diagnostics, func(a, b *diag.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.At.Source.Name, b.At.Source.Name), a.At.Start-b.At.Start)
	})
	return report
}

// refusedByAll returns an error for each --set that no workflow takes.
func refusedByAll(outcomes []outcome, base compile.Inputs) []*diag.Diagnostic {
	var diagnostics diag.List
	workflows := slices.DeleteFunc(slices.Clone(outcomes), func(o outcome) bool { return !o.isWorkflow })
	for _, set := range base.Sets {
		if len(workflows) > 0 && !slices.ContainsFunc(workflows, func(o outcome) bool { return o.refused[set.Name()] == nil }) {
			diagnostics.Add(workflows[0].refused[set.Name()])
		}
	}
	return diagnostics.Sorted()
}
