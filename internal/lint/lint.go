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
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/expr"
	"wfc/internal/parse"
	"wfc/internal/scope"
	"wfc/internal/toolset"
	"wfc/internal/workflow"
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
	Findings []*diag.Message
	// Remarks say what could not be checked, or only with made-up data.
	Remarks   []string
	Workflows int
	// Incomplete is set if a file could not be checked at all.
	Incomplete bool
}

// Count returns the number of findings of a severity.
func (r *Report) Count(severity diag.Severity) (n int) {
	for _, finding := range r.Findings {
		if finding.Severity == severity {
			n++
		}
	}
	return n
}

// outcome is what one file gave. It does not keep the parsed workflow.
type outcome struct {
	isWorkflow bool
	findings   []*diag.Message
	remarks    []string
	ignores    []workflow.Ignore
	excused    []place                  // what its parts would be blamed for if they stood alone
	refused    map[string]*diag.Message // the error for each --set name that it does not take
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
		return outcome{findings: []*diag.Message{diag.Errorf(Unreadable, diag.NewSource(target.Name, "").Range(0, 0), "%v", err)}}
	}
	file, err := target.Read()
	if err != nil {
		return unreadable(err)
	}
	if target.Optional && !parse.IsWorkflow(file) {
		return outcome{}
	}
	c := &checker{Options: options}
	c.top = options.Loader.Load(file, &c.messages)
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
	top      *workflow.Workflow
	messages diag.List
	remarks  []string
	machine  expr.Machine                 // for formulas that read nothing
	read     map[*workflow.Parameter]bool // the parameters that some expansion read
}

func (c *checker) check() outcome {
	result := outcome{isWorkflow: true, refused: map[string]*diag.Message{}}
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
	result.findings, result.remarks = c.messages.Sorted(), c.remarks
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
	c.remarks = append(c.remarks, c.top.Source.Name+": "+fmt.Sprintf(format, args...))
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
		report.Remarks, ignores = append(report.Remarks, o.remarks...), append(ignores, o.ignores...)
		for _, finding := range o.findings {
			if at := placeOf(finding.Rule, finding.At); !seen[at] && (!excused[at] || finding.Callers != nil) {
				seen[at], report.Findings = true, append(report.Findings, finding)
			}
			report.Incomplete = report.Incomplete || finding.Rule == Unreadable
		}
	}
	report.Findings = slices.DeleteFunc(applyIgnores(report.Findings, ignores), func(finding *diag.Message) bool {
		return finding.Severity == diag.Warning && slices.Contains(options.Disabled, finding.Rule)
	})
	report.Findings = append(report.Findings, refusedByAll(outcomes, options.Base)...)
	slices.SortStableFunc(report.Findings, func(a, b *diag.Message) int {
		return cmp.Or(cmp.Compare(a.At.Source.Name, b.At.Source.Name), a.At.Start-b.At.Start)
	})
	return report
}

// refusedByAll returns an error for each --set that no workflow takes.
func refusedByAll(outcomes []outcome, base compile.Inputs) []*diag.Message {
	var faults diag.List
	workflows := slices.DeleteFunc(slices.Clone(outcomes), func(o outcome) bool { return !o.isWorkflow })
	for _, set := range base.Sets {
		if len(workflows) > 0 && !slices.ContainsFunc(workflows, func(o outcome) bool { return o.refused[set.Name()] == nil }) {
			faults.Add(workflows[0].refused[set.Name()])
		}
	}
	return faults.Sorted()
}
