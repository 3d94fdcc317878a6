package diff

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"wfc/internal/blender"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/geometry"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/workflow"
	"wfc/internal/limit"
)

// Side is one version of a workflow, with the arguments that only it gets.
type Side struct {
	Label     string // "old" or "new"
	Name      string
	Workflow  *workflow.Workflow // nil for a file that does not exist
	Arguments []compile.Argument
	loaded    []*diag.Diagnostic // what loading it reported
}

// Failure is a side that does not expand.
type Failure struct {
	Side        *Side
	Diagnostics []*diag.Diagnostic
	// IsRefusal says that the cause is a requirement.
	IsRefusal bool
	// Inputs describes the point of a sweep at which it happens.
	Inputs string
}

// Pair is the two loaded sides of a comparison.
type Pair struct {
	Compiler *compile.Compiler
	Old, New Side
	Options

	// reached is nil unless a sweep is under way. It holds the steps of each side that some inputs have led to.
	reached [2]map[*workflow.Step]bool
}

func (p *Pair) isSweeping() bool { return p.reached[0] != nil }

func (p *Pair) sides() [2]*Side { return [2]*Side{&p.Old, &p.New} }

func (p *Pair) workflows() []*workflow.Workflow {
	return slices.DeleteFunc([]*workflow.Workflow{p.Old.Workflow, p.New.Workflow}, func(w *workflow.Workflow) bool { return w == nil })
}

// job drops the shared arguments that only the other side knows. A side that lacks the variant, or units, gets the values that they stand for.
func (p *Pair) job(side, other *Side, shared compile.Inputs) compile.Job {
	if other.Workflow != nil && side.Workflow.Variant(shared.Variant.Name) == nil {
		shared = shared.WithVariantAsArguments(other.Workflow)
	}
	own := shared.Without(func(name string) bool {
		return !side.Workflow.Takes(name) && other.Workflow != nil && other.Workflow.Takes(name)
	})
	if other.Workflow != nil && other.Workflow.IsEdition2 && !side.Workflow.IsEdition2 {
		own = own.WithoutUnits(other.Workflow)
	}
	return compile.Job{Compiler: p.Compiler, Workflow: side.Workflow, Inputs: own.With(side.Arguments...)}
}

// expanded is what both sides gave for one set of inputs.
type expanded struct {
	calls       [2][]Call
	shapes      [2][]*blender.Shape
	objects     *Objects // nil unless the objects are compared
	diagnostics [2]diag.List
	failures    []Failure
	asWritten   [2]map[*workflow.Step]bool
}

// expand expands the two sides at the same time.
func (p *Pair) expand(ctx context.Context, shared compile.Inputs) (*expanded, error) {
	e, sides := new(expanded), p.sides()
	var errs [2]error
	var failures [2]*Failure
	var both sync.WaitGroup
	for i, side := range sides {
		if side.Workflow != nil {
			both.Go(func() {
				defer diag.Recover(&errs[i])
				failures[i] = p.expandSide(ctx, i, shared, e)
			})
		}
	}
	both.Wait()
	for _, failure := range failures {
		if failure != nil {
			e.failures = append(e.failures, *failure)
		}
	}
	budget := geometry.NewBudget(ctx, limit.GeometryWork.Max())
	if p.Geometry && e.failures == nil {
		e.objects = &Objects{len(e.shapes[0]), len(e.shapes[1]), p.compareObjects(e.shapes[0], e.shapes[1], budget)}
	}
	if errors.Is(budget.Err(), geometry.ErrOverBudget) {
		return e, fmt.Errorf("comparing the objects takes more than %s steps", limit.GeometryWork)
	}
	return e, cmp.Or(context.Cause(ctx), errs[0], errs[1])
}

// expandSide fills in the i-th half of e. It returns nil unless the side fails.
func (p *Pair) expandSide(ctx context.Context, i int, shared compile.Inputs, e *expanded) *Failure {
	sides, diagnostics, reached := p.sides(), &e.diagnostics[i], p.reached[i]
	job := p.job(sides[i], sides[1-i], shared)
	var taps compile.Taps
	if p.isSweeping() {
		taps.Watch = func(event flow.Event) { noteReached(reached, event) }
	}
	expansion := job.Expand(ctx, taps, diagnostics)
	if p.Geometry {
		e.shapes[i] = build(expansion, diagnostics)
	} else {
		e.calls[i] = collect(expansion, diagnostics)
	}
	if rest, lacksData := p.dropMissingDataErrors(job.Workflow, diagnostics); lacksData && !p.Geometry && ctx.Err() == nil {
		*diagnostics = rest
		if !rest.Failed() {
			e.calls[i], e.asWritten[i] = collectAsWritten(ctx, job)
		}
		if p.isSweeping() {
			maps.Copy(reached, e.asWritten[i])
		}
	}
	if !diagnostics.Failed() {
		return nil
	}
	return &Failure{Side: sides[i], Diagnostics: diagnostics.Sorted(), IsRefusal: expansion.UnmetRequirement() != nil}
}

// build returns the visible objects that the calls of an expansion leave in a scene that starts empty.
func build(expansion *compile.Expansion, diagnostics *diag.List) []*blender.Shape {
	model := expansion.Model(blender.Meshes)
	if expansion.Finish() != nil {
		return nil
	}
	shapes := slices.DeleteFunc(model.Build(diagnostics), func(s *blender.Shape) bool { return s.IsHidden })
	warnOfGuesses(model, shapes, diagnostics)
	return shapes
}

// collect keeps all the calls of an expansion, as far as the limit on live values allows.
func collect(expansion *compile.Expansion, diagnostics *diag.List) (calls []Call) {
	var live flow.LiveValues
	for call := range expansion.Calls() {
		if !live.KeepCall(&call, diagnostics) {
			break
		}
		calls = append(calls, NewCall(&call))
	}
	return calls
}

// Compare expands both sides. It returns a result, or else the sides that failed.
// That a requirement of only one side refuses the inputs is a result.
func (p *Pair) Compare(ctx context.Context, shared compile.Inputs) (*Result, []Failure, error) {
	e, err := p.expand(ctx, shared)
	switch {
	case err != nil:
		return nil, nil, err
	case e.failures != nil && !p.isOneSided(e):
		return nil, e.failures, nil
	}
	result := p.compareDeclarations()
	result.Objects = e.objects
	if e.failures != nil {
		p.setFailure(result, &e.failures[0])
		return result, nil, nil
	}
	result.Old, result.New, result.Changes = e.calls[0], e.calls[1], Calls(e.calls[0], e.calls[1], p.Options)
	result.Warnings, result.AsWritten = p.warnings(shared, e), max(len(e.asWritten[0]), len(e.asWritten[1]))
	return result, nil, nil
}

// compareDeclarations returns the part of a result that needs no expansion.
func (p *Pair) compareDeclarations() *Result {
	return &Result{
		OldName: p.Old.Name, NewName: p.New.Name,
		Parameters: compareParameters(p.Old.Workflow, p.New.Workflow),
		Metadata:   compareMetadata(p.Old.Workflow, p.New.Workflow),
		Rewrite:    describeRewrite(p.Old.Workflow, p.New.Workflow),
	}
}

// isOneSided reports whether one side refuses the inputs, and the other exists and expands.
func (p *Pair) isOneSided(e *expanded) bool {
	return len(e.failures) == 1 && e.failures[0].IsRefusal && len(p.workflows()) == 2
}

// isBreaking reports whether a failure is a breaking change: an old version exists, and it is the new one that fails.
// The caller has checked that only one version fails at these inputs.
func (p *Pair) isBreaking(failure *Failure) bool {
	return failure.Side == &p.New && p.Old.Workflow != nil
}

func (p *Pair) setFailure(result *Result, failure *Failure) {
	result.Failure = failure
	if p.isBreaking(failure) {
		result.Breakage = failure
	}
	if p.Geometry && result.Objects == nil {
		result.Objects = &Objects{}
	}
}

// warnings lists those of both sides. One that both have is listed once, at its new place.
func (p *Pair) warnings(shared compile.Inputs, e *expanded) []*diag.Diagnostic {
	var all [2][]*diag.Diagnostic
	for i, side := range p.sides() {
		if side.Workflow != nil {
			p.job(side, p.sides()[1-i], shared).Warn(&e.diagnostics[i])
			all[i] = slices.Concat(side.loaded, e.diagnostics[i].Sorted())
		}
	}
	isInNew := map[string]bool{}
	for _, warning := range all[1] {
		isInNew[warning.Text] = true
	}
	return append(slices.DeleteFunc(all[0], func(warning *diag.Diagnostic) bool { return isInNew[warning.Text] }), all[1]...)
}
