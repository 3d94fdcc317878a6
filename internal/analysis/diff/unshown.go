package diff

import (
	"slices"

	"wfc/internal/diag"
	"wfc/internal/lang/workflow"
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
			for block := range calls[i].Stack.Blocks() {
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
			isShown[step] = isShown[step] || step.Check != nil &&
				slices.ContainsFunc(result.Breakage.Diagnostics, func(d *diag.Diagnostic) bool { return d.At == step.Check.At })
		}
	}
	placesIn := func(w, other *workflow.Workflow) (places []diag.Range) {
		for _, step := range editedSteps(w, other) {
			if !isShown[step] && !slices.Contains(result.Unreached, step.At) {
				places = append(places, step.At)
			}
		}
		return places
	}
	// A step that was edited is on both sides, and its new place says enough.
	if places := placesIn(p.New.Workflow, p.Old.Workflow); places != nil || result.Unreached != nil {
		return places
	}
	return placesIn(p.Old.Workflow, p.New.Workflow)
}

func allSteps(top *workflow.Workflow) (steps []*workflow.Step) {
	for _, file := range top.Files() {
		steps = slices.AppendSeq(steps, workflow.All(file.Steps))
	}
	return steps
}

// describeUnshown returns one line for the changed steps that no input reached, and one for those whose change shows in no call. It
// leaves out a line without steps. quote escapes each location, such as box.yaml:12, for the output format.
func (r *Result) describeUnshown(quote func(string) string) string {
	line := func(start string, places []diag.Range) string {
		if places == nil {
			return ""
		}
		return start + diag.SomeOf(len(places), func(i int) string { return quote(places[i].FileLine()) }) + "\n"
	}
	return line("these steps have changed, and no input that was tried reaches them: ", r.Unreached) +
		line("these steps have changed in a way that the calls here do not show: ", r.Unshown)
}
