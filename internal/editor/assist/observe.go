package assist

import (
	"context"
	"strings"
	"time"

	"wfc/internal/analysis/outline"
	"wfc/internal/analysis/sweep"
	"wfc/internal/blender"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

const (
	// expansionTimeout limits how long an editor request spends on one expansion of the workflow. After the timeout, the request uses
	// whatever was collected so far.
	expansionTimeout = 300 * time.Millisecond
	// keptSamples is how many evaluations of one formula are shown.
	keptSamples = 4
)

// observation is what one file did in an expansion with the defaults.
type observation struct {
	formulas map[*workflow.Node]*samples
	// iterations holds those of each step that has a loop. Their samples have no value.
	iterations map[*workflow.Step]*samples
	calls      map[*workflow.Step]int
	// scope holds the parameters of the file's first use. It is nil if there was none.
	scope *scope.Scope
	model *blender.Model
	// isWhole is set unless an error or the time has kept some calls from being counted.
	isWhole bool
	// standInNotes holds the messages that tell the user which inputs had no value and were given a stand-in.
	standInNotes []string
}

type samples struct {
	first []sample
	count int
}

// addSample counts a sample of a formula or a loop, and keeps it if it is among the first.
func addSample[Of comparable](all map[Of]*samples, of Of, e flow.Event) {
	if all[of] == nil {
		all[of] = new(samples)
	}
	s := all[of]
	s.count++
	if s.count <= keptSamples {
		s.first = append(s.first, sample{e.Stack.Iteration(), e.Value, e.Inputs})
	}
}

type sample struct {
	iteration string
	value     *value.Value // nil if the formula failed
	inputs    []expr.Input
}

// expand starts an expansion of the top file, at the first point of lint's sweep.
func (f *file) expand(ctx context.Context, taps compile.Taps, diagnostics *diag.List) (*compile.Expansion, *sweep.Space) {
	space := sweep.New(compile.Inputs{MaxSteps: f.MaxSteps}, f.Sweep, f.top)
	return compile.Job{Compiler: f.Compiler, Workflow: f.top, Inputs: space.Inputs(nil)}.Expand(ctx, taps, diagnostics), space
}

// observe expands the top-level workflow with its defaults and records what happens in this file. If that expansion does not get through
// this file, for example because the step that includes it is skipped, observe sets f.top to this file and expands it alone.
func (f *file) observe(ctx context.Context) *observation {
	o := f.observeTop(ctx)
	if o.scope == nil && f.top != f.Workflow {
		f.top = f.Workflow
		return f.observeTop(ctx)
	}
	return o
}

func (f *file) observeTop(ctx context.Context) *observation {
	ctx, cancel := context.WithTimeout(ctx, expansionTimeout)
	defer cancel()
	o := &observation{formulas: map[*workflow.Node]*samples{}, iterations: map[*workflow.Step]*samples{}, calls: map[*workflow.Step]int{}}
	var diagnostics diag.List
	expansion, space := f.expand(ctx, compile.Taps{Trace: true, Watch: func(e flow.Event) { o.see(e, f.Workflow) }}, &diagnostics)
	o.model = expansion.Model(blender.Names)
	steps := outline.Start(compile.Job{Workflow: f.top})
	for call := range expansion.Calls() {
		steps.Count(&call)
	}
	for step := range steps.All() {
		o.calls[step.Step] += step.Calls
	}
	o.isWhole, o.standInNotes = !diagnostics.Failed() && !f.top.Broken, space.StandIns(f.top)
	return o
}

func (o *observation) see(e flow.Event, in *workflow.Workflow) {
	switch {
	case e.Kind == flow.LeftFile && e.Scope.Workflow == in && o.scope == nil:
		o.scope = e.Scope
	case e.Kind == flow.Evaluated && e.Node.At.Source == in.Source:
		addSample(o.formulas, e.Node, e)
	case (e.Kind == flow.Taken || e.Kind == flow.Skipped) && e.Step.Loop != nil:
		addSample(o.iterations, e.Step, e)
	}
}

// values lists what a node that is no list or map came to at first.
func (o *observation) values(n *workflow.Node) (values []value.Value) {
	if n.Constant {
		return []value.Value{n.Value}
	}
	if s := o.formulas[n]; s != nil {
		for _, sample := range s.first {
			if sample.value != nil {
				values = append(values, *sample.value)
			}
		}
	}
	return values
}

// namesAt returns the values at an offset in n that may be object or material names. In a formula that measures objects, such as
// bounds('Top'), it returns the quoted string around the offset if the workflow creates an object with that name. Otherwise it returns
// the values from the first few evaluations of n.
func (o *observation) namesAt(n *workflow.Node, offset int) []value.Value {
	if n.Formula != nil && n.Formula.Facts().Measures {
		source := n.At.Source.Text
		start, length := strings.LastIndexAny(source[n.At.Start:offset], `'"`), strings.IndexAny(source[offset:n.At.End], `'"`)
		if start >= 0 && length >= 0 {
			if name := source[n.At.Start+start+1 : offset+length]; !o.model.CreatedObjects[name].IsZero() {
				return []value.Value{value.String(name)}
			}
		}
	}
	return o.values(n)
}

// parameter returns the variable of a parameter, or nil if that has no value.
func (o *observation) parameter(name string) *expr.Variable {
	if o.scope != nil {
		if p := o.scope.Parameter(name); p != nil && p.Status == scope.Settled {
			return p.Variable
		}
	}
	return nil
}

// shapes builds the objects of some names, as they are at the end.
func (f *file) shapes(ctx context.Context, isWanted func(name string) bool) []*blender.Shape {
	ctx, cancel := context.WithTimeout(ctx, expansionTimeout)
	defer cancel()
	expansion, _ := f.expand(ctx, compile.Taps{}, new(diag.List))
	model := expansion.Model(blender.Meshes)
	if expansion.Finish() != nil || model.Refusal() != nil {
		return nil
	}
	var wanted []*blender.Object
	for _, object := range model.Objects() {
		if isWanted(object.Name) {
			wanted = append(wanted, object)
		}
	}
	shapes, _ := model.Shapes(wanted) // past a limit there are none, and the diagnostics say why
	return shapes
}
