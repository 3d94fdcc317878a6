package emit

import (
	"slices"

	"wfc/internal/diag"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// optionalBlock returns the innermost block or sub-workflow around a call that adaptation may drop, or nil.
func optionalBlock(stack *flow.Stack) *flow.Block {
	for block := range stack.Blocks() {
		if !block.Step.IsCore() {
			return block
		}
	}
	return nil
}

// OptionalKeys returns the keys that a call inherits from the innermost optional block or sub-workflow around it: optional: true, the
// block's tags and boolean keys, and its description if the call has none. A flat workflow has no blocks, so the call needs these keys
// to be dropped whenever the block would be. It returns null if there is no such block, or if adaptation can already drop the step
// itself.
func OptionalKeys(step *workflow.Step, stack *flow.Stack) value.Value {
	block := optionalBlock(stack)
	if block == nil || !step.IsCore() {
		return value.Value{}
	}
	inherited := new(value.MapBuilder).Add("optional", value.Bool(true))
	if block.Step.Tags != nil {
		inherited.Add("tags", value.Strings(block.Step.Tags))
	}
	for _, s := range block.Step.Switches {
		inherited.Add(s.Key, value.Bool(s.On))
	}
	if block.Step.Description != "" && step.Description == "" { // embeddings compare it with the prompt
		inherited.Add("description", value.String(block.Step.Description))
	}
	return inherited.Map()
}

// GivesWay reports whether one of a call's own keys must be removed when the call inherits optionalKeys, the result of OptionalKeys.
// That is true for every key in optionalKeys, and always for tags and disable_adaptation.
func GivesWay(key string, optionalKeys value.Value) bool {
	return optionalKeys.KeyIndex(key) >= 0 || key == "disable_adaptation" || key == "tags"
}

// inheritOptional builds a call with its OptionalKeys, and returns false if it has none.
func inheritOptional(call *flow.Call) (value.Value, bool) {
	added := OptionalKeys(call.Step, call.Stack)
	if added.IsNull() {
		return value.Value{}, false
	}
	var fields value.MapBuilder
	for key, field := range call.Fields().Entries() {
		if !GivesWay(key, added) {
			fields.Add(key, field)
		}
	}
	for key, field := range added.Entries() {
		fields.Add(key, field)
	}
	return flow.Compose(call.Tool(), call.Params(), fields.Map()), true
}

// WarnOfLostOptions warns when flattening changes how adaptation keeps or drops a step inside an optional block. A nested step runs only
// if both it and the blocks around it are kept, but a flat step has only one set of tags and boolean keys. For example, an optional step
// tagged drawer in an optional block tagged storage keeps only the tag drawer.
func WarnOfLostOptions(step *workflow.Step, stack *flow.Stack, diagnostics *diag.List) {
	block := optionalBlock(stack)
	if block == nil {
		return
	}
	inner := block.Step
	if !step.IsCore() {
		inner = step
	} else if slices.ContainsFunc(step.Switches, func(s workflow.Switch) bool { return !slices.Contains(inner.Switches, s) }) {
		stack.Report(diagnostics, diag.Warningf(diag.FlatLoss, step.At,
			"in a flat workflow this step becomes optional, and its own true or false keys can then keep it without the rest of its block"))
	}
	if step.IsCore() && slices.ContainsFunc(step.Tags, func(tag string) bool { return !slices.Contains(inner.Tags, tag) }) {
		stack.Report(diagnostics, diag.Warningf(diag.FlatLoss, step.At, "in a flat workflow this step loses its own tags").
			Notef("it takes those at %s, so that it is kept and dropped with the rest of that step", inner.At.FileLine()))
	}
	for ; block != nil; block = optionalBlock(block.Where) {
		if outer := block.Step; !slices.Equal(outer.Tags, inner.Tags) || !slices.Equal(outer.Switches, inner.Switches) {
			stack.Report(diagnostics, diag.Warningf(diag.FlatLoss, inner.At,
				"in a flat workflow this can be kept while the optional step around it is dropped").
				Notef("a flat step has one set of tags, and takes these and not those at %s", outer.At.FileLine()))
		}
	}
}
