package studio

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"wfc/internal/analysis/lint"
	"wfc/internal/diag"
)

// mostProblems is how many the page gets at once.
const mostProblems = 1000

type problem struct {
	// Key is equal for one problem, whichever inputs show it.
	Key     string    `json:"key"`
	IsError bool      `json:"isError"`
	Rule    diag.Rule `json:"rule"`
	Text    string    `json:"text"`
	Notes   []string  `json:"notes"`
	Place   string    `json:"place"`
	// Step is the key of its step, or "", and Parameter the name of the one whose declaration it is at.
	Step      string   `json:"step"`
	Parameter string   `json:"parameter,omitempty"`
	Objects   []string `json:"objects,omitempty"`
	// Inputs are those that show it, and With says how they differ from the start. Only a sweep sets them.
	Inputs *Inputs `json:"inputs,omitempty"`
	With   string  `json:"with,omitempty"`
}

func (p *project) describeAll(diagnostics []*diag.Diagnostic) []problem {
	problems := []problem{}
	// An error must be among those that are sent.
	slices.SortStableFunc(diagnostics, func(a, b *diag.Diagnostic) int { return int(a.Severity) - int(b.Severity) })
	for _, d := range diagnostics[:min(len(diagnostics), mostProblems)] {
		problems = append(problems, p.describe(d))
	}
	return problems
}

func (p *project) describe(d *diag.Diagnostic) problem {
	alone := d.Clone() // other requests share the diagnostics of the files
	p.wording.Apply([]*diag.Diagnostic{alone})
	alone.Reproduce, alone.Callers = "", nil // the page shows both in its own way
	described := problem{
		Key: fmt.Sprint(d.Rule, " ", d.At), IsError: d.Severity == diag.Error,
		Rule: d.Rule, Text: d.Text, Notes: append([]string{}, alone.Details()...),
		Place: filepath.Base(d.At.FileLine()), Step: p.keyOf(d), Objects: d.Objects,
	}
	if w := p.job.Workflow; w != nil {
		for _, declared := range w.Parameters {
			if isAt(declared.At, d.At) || declared.Computed != nil && isAt(declared.Computed.At, d.At) {
				described.Parameter = declared.Name
			}
		}
	}
	return described
}

type problemsRequest struct {
	// Inputs is nil to ask for the sweep around the starting inputs.
	Inputs *Inputs `json:"inputs"`
}

type problemsAnswer struct {
	Revision string    `json:"revision"`
	Problems []problem `json:"problems"`
}

// problems lints, with the rules of geometry: at some inputs alone, or across the parameters.
func (s *Server) problems(ctx context.Context, p *project, q problemsRequest) (problemsAnswer, error) {
	found, inputs := problemsAnswer{p.revision, []problem{}}, s.startingInputs()
	if !p.canExpand() {
		return found, nil
	}
	if q.Inputs != nil {
		inputs = *q.Inputs
	}
	job, err := p.jobFor(ctx, inputs)
	if err != nil {
		return found, err
	}
	options := lint.Options{Settings: s.Lint}
	options.Sweep.OnlyBase = q.Inputs != nil
	report, err := lint.Check(ctx, job, p.diagnostics, options)
	if err != nil {
		return found, err
	}
	// Drop unused-ignore warnings when only one set of inputs was checked: the ignore comment may be needed for other inputs.
	diagnostics := slices.DeleteFunc(report.Diagnostics, func(d *diag.Diagnostic) bool {
		return q.Inputs != nil && d.Rule == diag.UnusedIgnore
	})
	found.Problems = p.describeAll(diagnostics)
	for i := 0; i < len(found.Problems) && q.Inputs == nil; i++ {
		changes := report.Inputs[diagnostics[i]]
		found.Problems[i].Inputs, found.Problems[i].With = new(inputs.with(changes)), changes.String()
	}
	return found, nil
}
