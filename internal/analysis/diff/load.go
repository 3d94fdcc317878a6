package diff

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"wfc/internal/analysis/sweep"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/files"
	"wfc/internal/lang/workflow"
)

// Request says what to compare.
type Request struct {
	Compiler *compile.Compiler
	Old, New Version
	// IsOneFile says that both sides are Old's file, which is then read once, as standard input must be.
	IsOneFile bool
	// Inputs are shared by the two sides. An argument need only be known to one.
	Inputs compile.Inputs
	Options
	// Sweep, if set, compares across the parameters, up to the first difference.
	Sweep *sweep.Options
	// OnlyWorkflows makes Run fail with ErrNoWorkflow if neither side is meant as a workflow.
	OnlyWorkflows bool
	// DropsUnknownArguments is for inputs that many workflows share: an argument that neither side takes is no error.
	DropsUnknownArguments bool
}

// Version is where one side comes from.
type Version struct {
	// Files is nil for a side that does not exist, as before a file was added. Path is then only its name.
	Files     files.System
	Path      string
	Arguments []compile.Argument // that only this side gets
}

// ErrNoWorkflow is the error for two files of which neither is a workflow.
var ErrNoWorkflow = errors.New("neither side is a workflow")

// Run loads and compares two versions. It returns a result, or else the sides that do not expand.
func Run(ctx context.Context, request Request) (*Result, []Failure, error) {
	return newPair(request).run(ctx, request)
}

func newPair(request Request) *Pair {
	return &Pair{Compiler: request.Compiler, Old: Side{Label: "old"}, New: Side{Label: "new"}, Options: request.Options}
}

func (p *Pair) run(ctx context.Context, request Request) (*Result, []Failure, error) {
	failures, err := p.load(ctx, request)
	if err != nil || failures != nil {
		return nil, failures, err
	}
	inputs := request.Inputs.Without(func(name string) bool {
		return request.DropsUnknownArguments && !slices.ContainsFunc(p.workflows(), func(w *workflow.Workflow) bool { return w.Takes(name) })
	})
	if request.Sweep != nil {
		if inputs, err = sweep.MeasureSimilarity(ctx, p.Compiler, inputs, p.workflows()...); err != nil {
			return nil, nil, err
		}
		return p.Sweep(ctx, inputs, *request.Sweep)
	}
	if inputs.Similarity, err = p.Compiler.Similarity(ctx, inputs.Request, p.workflows()...); err != nil {
		return nil, nil, err
	}
	return p.Compare(ctx, inputs)
}

func (p *Pair) load(ctx context.Context, request Request) (failures []Failure, err error) {
	versions, isWorkflow := [2]Version{request.Old, request.New}, false
	var diagnostics *diag.List
	for i, side := range p.sides() {
		version := versions[i]
		side.Name, side.Arguments = version.Path, version.Arguments
		switch {
		case version.Files == nil:
			continue
		case i == 1 && request.IsOneFile:
			side.Workflow = p.Old.Workflow
		default:
			diagnostics = new(diag.List)
			if side.Workflow, err = p.Compiler.Load(ctx, version.Files, version.Path, diagnostics); err != nil {
				return nil, fmt.Errorf("the %s side: %w", side.Label, err)
			}
		}
		side.Name, isWorkflow = side.Workflow.Source.Name, isWorkflow || workflow.IsWorkflow(side.Workflow.Syntax)
		side.loaded = diagnostics.Sorted()
		if diagnostics.Failed() {
			failures = append(failures, Failure{Side: side, Diagnostics: side.loaded})
		}
	}
	if request.OnlyWorkflows && !isWorkflow {
		return nil, ErrNoWorkflow
	}
	return failures, nil
}
