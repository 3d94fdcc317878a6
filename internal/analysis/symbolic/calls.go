package symbolic

import (
	"cmp"
	"slices"

	"wfc/internal/analysis/symbolic/term"
	"wfc/internal/emit"
	"wfc/internal/lang/workflow"
)

// call returns the map of a call: its tool, its params and its other keys.
func (ev *Evaluator) call(source *workflow.Step) *term.Term {
	entries := []term.Entry{ev.Entry("tool", ev.node(source.Tool, AsGiven)), ev.Entry("params", ev.node(source.Params, AsGiven))}
	return ev.Collection(term.Map, append(entries, ev.fields(source)...))
}

// ownFields returns the map of the other keys that a step has itself.
func (ev *Evaluator) ownFields(step *workflow.Step) *term.Term {
	if step.Fields == nil {
		return ev.Collection(term.Map, nil)
	}
	return ev.node(step.Fields, AsGiven)
}

// fields returns the other keys of a call, with what it inherits from the blocks around it.
func (ev *Evaluator) fields(source *workflow.Step) (fields []term.Entry) {
	put := func(key string, item *term.Term) {
		if i := slices.IndexFunc(fields, func(e term.Entry) bool { return e.Key == key }); i >= 0 {
			fields[i].Item = item
		} else if !item.IsList() || len(ev.Entries(item)) > 0 {
			fields = append(fields, ev.Entry(key, item))
		}
	}
	own := ev.ownFields(source)
	fields = slices.Clone(ev.Entries(own))
	if id := ev.Field(own, "id"); id != nil {
		put("id", ev.Join(ev.file.idPrefix, id))
	}
	dependsOn := ev.dependencies(source)
	for b := ev.block; b != nil; b = b.outer {
		dependsOn = ev.Apply("+", dependsOn, b.dependsOn)
	}
	put("depends_on", dependsOn)
	if source.OnFailure == "" && ev.Stack.SkipsFailures() {
		put("on_failure", ev.String(string(workflow.Skip)))
	}
	if added := emit.OptionalKeys(source, ev.Stack); !added.IsNull() {
		fields = slices.DeleteFunc(fields, func(e term.Entry) bool { return emit.GivesWay(e.Key, added) })
		optional := ev.block
		for optional.step.IsCore() {
			optional = optional.outer
		}
		for key, written := range added.Entries() { // the block's own have their placeholders filled
			put(key, cmp.Or(ev.Field(optional.fields, key), ev.Known(written)))
		}
		return fields
	}
	if source.IsCore() { // more tags would keep an optional step more often
		put("tags", ev.tags(own))
	}
	return fields
}

// tags returns those of the blocks around this place, outermost first, and then those among a call's own fields.
func (ev *Evaluator) tags(own *term.Term) *term.Term {
	owners := []*term.Term{own}
	for b := ev.block; b != nil; b = b.outer {
		owners = append(owners, b.fields)
	}
	var tags []*term.Term
	for _, fields := range slices.Backward(owners) {
		for _, tag := range ev.Entries(cmp.Or(ev.Field(fields, "tags"), ev.List())) {
			if !slices.Contains(tags, tag.Item) {
				tags = append(tags, tag.Item)
			}
		}
	}
	return ev.List(tags...)
}
