package studio

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"wfc/internal/analysis/lint"
	"wfc/internal/analysis/sweep"
	"wfc/internal/diag"
	"wfc/internal/files"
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
	// Node is the position of its step, or -1, and Parameter the name of the one whose declaration it is at.
	Node      int      `json:"node"`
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
		Key: fmt.Sprint(d.Rule, " ", d.At), IsError: d.Severity == diag.Error, Rule: d.Rule, Text: d.Text, Notes: append([]string{}, alone.Details()...),
		Place: filepath.Base(d.At.FileLine()), Node: p.nodeOf(d), Objects: d.Objects,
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
	// Inputs is nil to ask for the sweep round the starting inputs.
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
	report, err := lint.Run(ctx, []files.Match{{Path: s.Path}}, lint.Options{
		Compiler: s.Compiler, Files: &files.Buffers{Below: new(files.Disk), Content: p.read.content}, Inputs: job.Inputs, Geometry: true,
		Sweep: sweep.Options{Samples: sweep.DefaultSamples, OnlyBase: q.Inputs != nil},
	})
	if err != nil {
		return found, err
	}
	// Without the sweep, a comment may silence what only other inputs show.
	diagnostics := slices.DeleteFunc(report.Diagnostics, func(d *diag.Diagnostic) bool { return q.Inputs != nil && d.Rule == diag.UnusedIgnore })
	found.Problems = p.describeAll(diagnostics)
	for i := 0; i < len(found.Problems) && q.Inputs == nil; i++ {
		changes := report.Inputs[diagnostics[i]]
		found.Problems[i].Inputs, found.Problems[i].With = new(inputs.with(changes)), changes.String()
	}
	return found, nil
}
