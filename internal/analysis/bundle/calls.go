package bundle

import (
	"cmp"
	"slices"

	"wfc/internal/analysis/bundle/term"
	"wfc/internal/diag"
	"wfc/internal/emit"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/workflow"
	"wfc/internal/limit"
	"wfc/internal/value"
)

// step is one step of the bundle. All of its terms can be written.
type step struct {
	source *workflow.Step
	frame  *flow.Frame
	loop   *loop
	// condition is the builder's True if the step has none.
	condition *term.Term
	// call is the map of tool, params and the other keys.
	call *term.Term
}

func (f *flattener) call(source *workflow.Step) {
	entries := []term.Entry{f.entry("tool", f.node(source.Tool, asGiven)), f.entry("params", f.node(source.Params, asGiven))}
	call := f.Collection(term.Map, append(entries, f.fields(source)...))
	emit.WarnOfLostOptions(source, f.frame, f.diagnostics)
	// A call may be split into several steps, of which at most one runs. So their changes to the scene are recorded only after all of
	// them have been added. The exception is a call whose values read the simulated scene: one step could then change the next step's
	// condition, so split also records the changes after each step.
	first := len(f.steps)
	f.split(source, call, call.Reads&term.Simulated != 0)
	for _, added := range f.steps[first:] {
		f.scene.recordCall(f.field(added.call, "tool").Value.AsString())
	}
}

// split adds the steps for a call: one if it can be written as it is, and otherwise one for each case.
func (f *flattener) split(source *workflow.Step, call *term.Term, readsScene bool) {
	f.At = source.At
	if f.isOver() {
		return
	}
	d := &draft{flattener: f, source: source}
	drafted := d.call(f.Simplify(call))
	f.At = source.At
	switch {
	case d.failure != nil:
		f.fail(d.failure)
	case d.cases == nil:
		f.add(source, drafted)
		if readsScene {
			f.scene.recordCall(d.tool)
		}
	case slices.Contains(d.cases, f.True) || f.Simplify(d.cases[0]) == f.True:
		f.fail(f.RefuseUnknown("make this call", d.cases[0]))
	default:
		for _, test := range d.cases {
			if f.Simplify(test) != f.False {
				f.withGuard(test, func() { f.split(source, drafted, readsScene) })
			}
		}
	}
}

func (f *flattener) add(source *workflow.Step, call *term.Term) {
	condition := f.True
	for _, test := range f.guard {
		condition = f.And(condition, test)
	}
	if failure := f.checkScene(condition, true); failure != nil {
		failure.Problem.At = f.sceneCondition(source)
		f.fail(failure)
		return
	}
	f.steps = append(f.steps, &step{source: source, frame: f.frame, condition: condition, call: call})
	if f.isOver() {
		tooMany := f.Refuse(f.guard, "hold more than %s steps", limit.RouterSteps).Problem
		tooMany.Rule = diag.Limit
		f.report(tooMany.Notef("a loop that cannot stay one is written out for the most that the ranges allow, so narrow those"))
	}
}

func (f *flattener) entry(key string, item *term.Term) term.Entry {
	return term.Entry{Guard: f.True, Key: key, Item: item}
}

// field returns the item of a key in a map, or nil.
func (f *flattener) field(of *term.Term, key string) *term.Term {
	for _, entry := range f.Entries(of) {
		if entry.Key == key {
			return entry.Item
		}
	}
	return nil
}

// ownFields returns the map of the other keys that a step has itself.
func (f *flattener) ownFields(step *workflow.Step) *term.Term {
	if step.Fields == nil {
		return f.Collection(term.Map, nil)
	}
	return f.node(step.Fields, asGiven)
}

// fields returns the other keys of a call, with what it inherits from the blocks around it.
func (f *flattener) fields(source *workflow.Step) (fields []term.Entry) {
	put := func(key string, item *term.Term) {
		if i := slices.IndexFunc(fields, func(e term.Entry) bool { return e.Key == key }); i >= 0 {
			fields[i].Item = item
		} else if !item.IsList() || len(f.Entries(item)) > 0 {
			fields = append(fields, f.entry(key, item))
		}
	}
	own := f.ownFields(source)
	fields = slices.Clone(f.Entries(own))
	if id := f.field(own, "id"); id != nil {
		put("id", f.Join(f.file.idPrefix, id))
	}
	dependsOn := f.dependencies(source)
	for b := f.block; b != nil; b = b.outer {
		dependsOn = f.Apply("+", dependsOn, b.dependsOn)
	}
	put("depends_on", dependsOn)
	if source.OnFailure == "" && f.frame.SkipsFailures() {
		put("on_failure", f.String(string(workflow.Skip)))
	}
	if added := emit.OptionalKeys(source, f.frame); !added.IsNull() {
		fields = slices.DeleteFunc(fields, func(e term.Entry) bool { return emit.GivesWay(e.Key, added) })
		optional := f.block
		for optional.step.IsCore() {
			optional = optional.outer
		}
		for key, written := range added.Entries() { // the block's own have their placeholders filled
			put(key, cmp.Or(f.field(optional.fields, key), f.Known(written)))
		}
		return fields
	}
	if source.IsCore() { // more tags would keep an optional step more often
		put("tags", f.tags(own))
	}
	return fields
}

// tags returns those of the blocks around this place, outermost first, and then those among a call's own fields.
func (f *flattener) tags(own *term.Term) *term.Term {
	owners := []*term.Term{own}
	for b := f.block; b != nil; b = b.outer {
		owners = append(owners, b.fields)
	}
	var tags []*term.Term
	for _, fields := range slices.Backward(owners) {
		for _, tag := range f.Entries(cmp.Or(f.field(fields, "tags"), f.List())) {
			if !slices.Contains(tags, tag.Item) {
				tags = append(tags, tag.Item)
			}
		}
	}
	return f.List(tags...)
}

// warnOfLostDependencies warns about two things that are lost when blocks and sub-workflows are flattened into calls: on_failure: skip
// on a block, and a depends_on that names the id of a block or sub-workflow step.
func (f *flattener) warnOfLostDependencies() {
	blockIDs := map[string]bool{}
	for _, s := range f.steps {
		for block := range s.frame.Blocks() {
			if id := block.Step.ID; id != nil && id.Constant {
				blockIDs[id.Value.AsString()] = true
			}
			if block.Step.OnFailure == workflow.Skip {
				block.Where.Report(f.diagnostics, diag.Warningf(diag.FlatLoss, block.Step.Syntax.Get("on_failure").At,
					"in a bundle a call that fails here is skipped alone, and the rest of these steps go on"))
			}
		}
		if ids := f.field(s.call, "depends_on"); ids != nil {
			if i := slices.IndexFunc(ids.Value.Items(), func(id value.Value) bool { return blockIDs[id.AsString()] }); i >= 0 {
				s.frame.Report(f.diagnostics, diag.Warningf(diag.UnknownDependency, s.source.At, "in a bundle, no step has the id %s that this one depends on", ids.Value.Items()[i]).
					Notef("write the dependency between the calls themselves"))
			}
		}
	}
}
