package diff

import (
	"slices"

	"wfc/internal/diag"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// unshownSteps finds the steps whose text has changed, but to which no change in a result leads back. A sweep
// shows one set of inputs and cannot try all, so such a step may give other calls where nobody has looked.
func (p *Pair) unshownSteps(result *Result) []diag.Range {
	if len(p.workflows()) < 2 || result.Failure != nil || result.Objects != nil || p.Old.Workflow.IsCallList || p.New.Workflow.IsCallList {
		return nil
	}
	isShown := map[*workflow.Step]bool{}
	show := func(calls []Call, i int) {
		if i >= 0 {
			isShown[calls[i].Step] = true
			for block := range calls[i].Frame.Blocks() {
				isShown[block.Step] = true
			}
		}
	}
	for _, change := range result.Changes {
		show(result.Old, change.Old)
		show(result.New, change.New)
	}
	if result.Breakage != nil { // a check that fails shows itself
		for _, step := range allSteps(p.New.Workflow) {
			isShown[step] = isShown[step] || step.Check != nil && slices.ContainsFunc(result.Breakage.Diagnostics, func(d *diag.Diagnostic) bool { return d.At == step.Check.At })
		}
	}
	// A step that was edited is on both sides, and its new place says enough.
	if places := stepsOnlyIn(p.New.Workflow, p.Old.Workflow, isShown); places != nil {
		return places
	}
	return stepsOnlyIn(p.Old.Workflow, p.New.Workflow, isShown)
}

func stepsOnlyIn(w, other *workflow.Workflow, isShown map[*workflow.Step]bool) (places []diag.Range) {
	inOther := map[string]int{}
	for _, step := range allSteps(other) {
		inOther[written(step)]++
	}
	for _, step := range allSteps(w) {
		text := written(step)
		inOther[text]--
		if inOther[text] < 0 && !isShown[step] {
			places = append(places, step.At)
		}
	}
	return places
}

// written is equal for two steps that differ only in layout, or in the steps inside them.
func written(step *workflow.Step) string {
	var body, lets value.MapBuilder
	step.DescribeBody(&body, (*workflow.Node).Written)
	for _, let := range step.Let {
		lets.Add(let.Name, let.Value.Written())
	}
	if step.Loop != nil {
		body.Add("loop", value.String(step.Loop.Signature))
	}
	return string(value.AppendJSON(nil, body.Add("let", lets.Map()).Map()))
}

func allSteps(top *workflow.Workflow) (steps []*workflow.Step) {
	for _, file := range top.Files() {
		steps = slices.AppendSeq(steps, workflow.All(file.Steps))
	}
	return steps
}

// describeUnshown returns one line, or "". quote keeps a file's name text.
func (r *Result) describeUnshown(quote func(string) string) string {
	if r.Unshown == nil {
		return ""
	}
	return "these steps have changed in a way that the calls here do not show: " + diag.SomeOf(len(r.Unshown), func(i int) string { return quote(r.Unshown[i].FileLine()) }) + "\n"
}
