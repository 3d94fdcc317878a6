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

// inheritOptional builds a call that is in an optional block, so that the router drops it when it
// would drop the block. It returns false for a call that is in none, or is optional by itself.
func inheritOptional(call *flow.Call) (value.Value, bool) {
	block := optionalBlock(call.Frame)
	if block == nil || !call.Step.IsCore() {
		return value.Value{}, false
	}
	var inherited, fields value.MapBuilder
	inherited.Add("optional", value.Bool(true))
	if block.Step.Tags != nil {
		inherited.Add("tags", value.Strings(block.Step.Tags))
	}
	for _, s := range block.Step.Switches {
		inherited.Add(s.Key, value.Bool(s.On))
	}
	if block.Step.Description != "" && call.Step.Description == "" { // embeddings compare it with the prompt
		inherited.Add("description", value.String(block.Step.Description))
	}
	added := inherited.Map()
	for key, field := range call.Fields().Entries() {
		if _, isAdded := added.Get(key); !isAdded && key != "disable_adaptation" && key != "tags" {
			fields.Add(key, field)
		}
	}
	for key, field := range added.Entries() {
		fields.Add(key, field)
	}
	return flow.Compose(call.Tool(), call.Params(), fields.Map()), true
}

// warnOfLostOptions reports what one optional flat step cannot say: that two things must both be kept.
func (c *flatChecker) warnOfLostOptions(call *flow.Call) {
	block := optionalBlock(call.Frame)
	if block == nil {
		return
	}
	inner := block.Step
	if !call.Step.IsCore() {
		inner = call.Step
	} else if slices.ContainsFunc(call.Step.Switches, func(s workflow.Switch) bool { return !slices.Contains(inner.Switches, s) }) {
		call.Frame.Report(c.diagnostics, diag.Warningf(diag.FlatLoss, call.Step.At,
			"in a flat workflow this step becomes optional, and its own true or false keys can then keep it without the rest of its block"))
	}
	if call.Step.IsCore() && slices.ContainsFunc(call.Step.Tags, func(tag string) bool { return !slices.Contains(inner.Tags, tag) }) {
		call.Frame.Report(c.diagnostics, diag.Warningf(diag.FlatLoss, call.Step.At, "in a flat workflow this step loses its own tags").
			Notef("it takes those at %s, so that it is kept and dropped with the rest of that step", inner.At.FileLine()))
	}
	for ; block != nil; block = optionalBlock(block.Where) {
		if outer := block.Step; !slices.Equal(outer.Tags, inner.Tags) || !slices.Equal(outer.Switches, inner.Switches) {
			call.Frame.Report(c.diagnostics, diag.Warningf(diag.FlatLoss, inner.At, "in a flat workflow this can be kept while the optional step round it is dropped").
				Notef("a flat step has one set of tags, and takes these and not those at %s", outer.At.FileLine()))
		}
	}
}
