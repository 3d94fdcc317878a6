package lint

import (
	"cmp"
	"maps"
	"slices"

	"wfc/internal/diag"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/workflow"
)

// idTracker follows the ids and dependencies of one expansion.
type idTracker struct {
	trial   *trial
	sweeper *sweeper
	owners  map[string]owner
	called  map[*workflow.Step]bool // the steps with an id that gave a call
	pending []dependency
}

// owner is the step that an id belongs to. A part that two steps include counts twice.
type owner struct {
	step *workflow.Step
	id   stepID
}

// dependency is one whose id had no call yet.
type dependency struct {
	id    string
	at    diag.Range
	where *flow.Stack
}

func newIDTracker(t *trial, s *sweeper) *idTracker {
	return &idTracker{trial: t, sweeper: s, owners: map[string]owner{}, called: map[*workflow.Step]bool{}}
}

func (t *idTracker) see(call *flow.Call) {
	blocks := slices.Collect(call.Stack.Blocks())
	for i, id := range call.OwnDependencies().Items() {
		t.depend(id.AsString(), call.Step.DependsOn.Item(i).At, call.Stack, blocks)
	}
	for _, block := range blocks {
		for i, id := range block.DependsOn {
			t.depend(id, block.Step.DependsOn.Item(i).At, block.Where, blocks)
		}
	}
	t.claim(call.ID(), call.Step, call.Stack)
	for _, block := range blocks {
		t.claim(block.ID, block.Step, block.Where)
	}
}

func (t *idTracker) depend(id string, at diag.Range, where *flow.Stack, blocks []*flow.Block) {
	_, isEarlier := t.owners[id]
	if !isEarlier || slices.ContainsFunc(blocks, func(block *flow.Block) bool { return block.ID != "" && block.ID == id }) {
		t.pending = append(t.pending, dependency{id, at, where})
	}
}

func (t *idTracker) claim(id string, step *workflow.Step, where *flow.Stack) {
	if id == "" {
		return
	}
	t.called[step] = true
	first, taken := t.owners[id]
	switch own := newStepID(step.At, where.Callers()); {
	case !taken:
		t.owners[id] = owner{step, own}
	case t.sweeper.top.IsCallList: // the calls of one loop are separate steps there
	case first.step != step:
		t.trial.note(duplicateID(id, step, first.step), "", where)
	case first.id != own:
		t.trial.note(diag.Errorf(diag.DuplicateID, step.ID.At, "the id %q is taken, since this file is included twice", id).
			Notef("give each step that includes it an id of its own, which becomes a prefix"), "", where)
	}
}

func (t *idTracker) finish() {
	for _, d := range t.pending {
		if later, exists := t.owners[d.id]; exists {
			t.trial.note(forwardDependency(d.id, d.at, later.step), "", d.where)
			continue
		}
		isLeftOut := slices.ContainsFunc(t.sweeper.ids.Find(t.sweeper.top, d.id), func(c workflow.Candidate) bool {
			return c.MayBeLeftOut || !t.called[c.Step] || t.trial.failed[c.Step]
		})
		if !isLeftOut && !t.sweeper.top.Broken && !t.sweeper.top.IsCallList {
			t.trial.note(workflow.UnknownDependency(d.id, d.at, func() []string { return slices.Sorted(maps.Keys(t.owners)) }), "", d.where)
		}
	}
}

func forwardDependency(id string, at diag.Range, later *workflow.Step) *diag.Diagnostic {
	return diag.Errorf(diag.ForwardDependency, at, "%q has not finished when this call is made", id).
		Notef("it is the step at %s, and calls are made in order", later.At.FileLine())
}

func duplicateID(id string, step, first *workflow.Step) *diag.Diagnostic {
	return diag.Errorf(diag.DuplicateID, step.ID.At, "the id %q is taken", id).Notef("the step at %s has it too", first.At.FileLine())
}

// writtenDependencies checks the literal dependencies, also of steps that no input reaches.
func (f *file) writtenDependencies() {
	var index workflow.IDIndex
	ids := index.Literals(f.Workflow)
	pending := map[*workflow.Step]bool{}
	for step := range workflow.All(f.Steps) {
		pending[step] = true
	}
	for step := range workflow.All(f.Steps) {
		if step.DependsOn != nil && !f.Broken {
			for _, n := range step.DependsOn.Items {
				switch id, found := n.Value.AsString(), index.Find(f.Workflow, n.Value.AsString()); {
				case !n.Constant:
				case found == nil:
					f.add(workflow.UnknownDependency(id, n.At, ids))
				case !slices.ContainsFunc(found, func(c workflow.Candidate) bool { return !pending[c.Step] || !c.Step.ID.Constant }):
					f.add(forwardDependency(id, n.At, found[0].Step))
				}
			}
		}
		pending[step] = false
	}
}

// writtenDuplicates finds literal ids that collide whenever their steps run: one of the two has no condition.
// certain holds the ids that steps around this list are sure to have taken.
func (f *file) writtenDuplicates(steps []*workflow.Step, certain map[string]*workflow.Step) {
	earlier := map[string]*workflow.Step{}
	for _, step := range steps {
		if step.ID != nil && step.ID.Constant {
			id, isCertain := step.ID.Value.AsString(), step.Condition == nil && step.Loop == nil && step.IsCore()
			if first := cmp.Or(certain[id], earlier[id]); first != nil && (isCertain || certain[id] != nil) {
				f.add(duplicateID(id, step, first))
			} else if earlier[id] = step; isCertain {
				certain[id] = step
				defer delete(certain, id)
			}
		}
		f.writtenDuplicates(step.Steps, certain)
		f.writtenDuplicates(step.Else, certain)
	}
}
