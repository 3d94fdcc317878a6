package emit

import (
	"slices"

	"wfc/internal/diag"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// optionalBlock returns the innermost block or sub-workflow round a call that adaptation may drop, or nil.
func optionalBlock(frame *flow.Frame) *flow.Block {
	for block := range frame.Blocks() {
		if !block.Step.IsCore() {
			return block
		}
	}
	return nil
}

// OptionalKeys returns the map of keys with which a flat step is dropped when the optional block round its call
// would be. It returns null for a call that is in no such block, or is optional by itself.
func OptionalKeys(step *workflow.Step, frame *flow.Frame) value.Value {
	block := optionalBlock(frame)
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

// GivesWay reports whether a call loses a key of its own when it takes its OptionalKeys.
func GivesWay(key string, optionalKeys value.Value) bool {
	return optionalKeys.KeyIndex(key) >= 0 || key == "disable_adaptation" || key == "tags"
}

// inheritOptional builds a call with its OptionalKeys, and returns false if it has none.
func inheritOptional(call *flow.Call) (value.Value, bool) {
	added := OptionalKeys(call.Step, call.Frame)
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

// WarnOfLostOptions reports what one optional flat step cannot say: that two things must both be kept.
func WarnOfLostOptions(step *workflow.Step, frame *flow.Frame, diagnostics *diag.List) {
	block := optionalBlock(frame)
	if block == nil {
		return
	}
	inner := block.Step
	if !step.IsCore() {
		inner = step
	} else if slices.ContainsFunc(step.Switches, func(s workflow.Switch) bool { return !slices.Contains(inner.Switches, s) }) {
		frame.Report(diagnostics, diag.Warningf(diag.FlatLoss, step.At,
			"in a flat workflow this step becomes optional, and its own true or false keys can then keep it without the rest of its block"))
	}
	if step.IsCore() && slices.ContainsFunc(step.Tags, func(tag string) bool { return !slices.Contains(inner.Tags, tag) }) {
		frame.Report(diagnostics, diag.Warningf(diag.FlatLoss, step.At, "in a flat workflow this step loses its own tags").
			Notef("it takes those at %s, so that it is kept and dropped with the rest of that step", inner.At.FileLine()))
	}
	for ; block != nil; block = optionalBlock(block.Where) {
		if outer := block.Step; !slices.Equal(outer.Tags, inner.Tags) || !slices.Equal(outer.Switches, inner.Switches) {
			frame.Report(diagnostics, diag.Warningf(diag.FlatLoss, inner.At, "in a flat workflow this can be kept while the optional step round it is dropped").
				Notef("a flat step has one set of tags, and takes these and not those at %s", outer.At.FileLine()))
		}
	}
}
