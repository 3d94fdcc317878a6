package lint

import (
	"maps"
	"slices"

	"wfc/internal/diag"
	"wfc/internal/flow"
	"wfc/internal/scope"
	"wfc/internal/workflow"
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
	step    *workflow.Step
	callers []diag.Range
}

// dependency is one whose id had no call yet.
type dependency struct {
	id    string
	at    diag.Range
	scope *scope.Scope
}

func newIDTracker(t *trial, s *sweeper) *idTracker {
	return &idTracker{trial: t, sweeper: s, owners: map[string]owner{}, called: map[*workflow.Step]bool{}}
}

func (t *idTracker) see(call *flow.Call) {
	blocks := call.Scope.Blocks()
	for i, id := range call.Fields.Field("depends_on").Items() {
		t.depend(id.Text(), call.Step.DependsOn.Item(i).At, call.Scope, blocks)
	}
	for _, block := range blocks {
		for i, id := range block.DependsOn {
			t.depend(id, block.Step.DependsOn.Item(i).At, block.Scope, blocks)
		}
	}
	t.claim(call.ID(), call.Step, call.Scope)
	for _, block := range blocks {
		t.claim(block.ID, block.Step, block.Scope)
	}
}

func (t *idTracker) depend(id string, at diag.Range, where *scope.Scope, blocks []*scope.Block) {
	_, isEarlier := t.owners[id]
	if !isEarlier || slices.ContainsFunc(blocks, func(block *scope.Block) bool { return block.ID == id }) {
		t.pending = append(t.pending, dependency{id, at, where})
	}
}

func (t *idTracker) claim(id string, step *workflow.Step, where *scope.Scope) {
	if id == "" {
		return
	}
	t.called[step] = true
	first, taken := t.owners[id]
	switch callers := where.Callers(); {
	case !taken:
		t.owners[id] = owner{step, callers}
	case first.step != step:
		t.trial.note(diag.Errorf(DuplicateID, step.ID.At, "the id %q is taken", id).Notef("the step at %s has it too", first.step.At.FileLine()), "", where)
	case !slices.Equal(first.callers, callers):
		t.trial.note(diag.Errorf(DuplicateID, step.ID.At, "the id %q is taken, since this file is included twice", id).
			Notef("give each step that includes it an id of its own, which becomes a prefix"), "", where)
	}
}

func (t *idTracker) finish() {
	for _, d := range t.pending {
		if later, exists := t.owners[d.id]; exists {
			t.trial.note(diag.Errorf(ForwardDependency, d.at, "%q has not finished when this call is made", d.id).
				Notef("it is the step at %s, and calls are made in order", later.step.At.FileLine()), "", d.scope)
			continue
		}
		isLeftOut := slices.ContainsFunc(t.sweeper.ids.find(t.sweeper.top, d.id), func(c candidate) bool { return c.mayBeLeftOut || !t.called[c.step] })
		if !isLeftOut && !t.trial.passedOver {
			t.trial.note(unknownDependency(d.id, d.at, func() []string { return slices.Sorted(maps.Keys(t.owners)) }), "", d.scope)
		}
	}
}

func unknownDependency(id string, at diag.Range, ids func() []string) *diag.Message {
	return diag.Errorf(UnknownDependency, at, "no step has the id %q", id).Suggest(id, ids)
}

// writtenDependencies checks the literal dependencies, also of steps that no input reaches.
func (f *file) writtenDependencies() {
	var index idIndex
	var ids []string
	for step := range workflow.All(f.Steps) {
		if step.ID != nil && step.ID.Constant {
			ids = append(ids, step.ID.Value.Text())
		}
	}
	for step := range workflow.All(f.Steps) {
		if step.DependsOn == nil || f.Broken {
			continue
		}
		for _, n := range step.DependsOn.Items {
			if id := n.Value.Text(); n.Constant && index.find(f.Workflow, id) == nil {
				f.add(unknownDependency(id, n.At, func() []string { return ids }))
			}
		}
	}
}
