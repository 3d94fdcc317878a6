package compile

import (
	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
)

// WarnOfOldPrefixes reports each state. and computed. in w and its sub-workflows,
// whether or not these inputs reach it.
func WarnOfOldPrefixes(w *workflow.Workflow, inputs Inputs, diagnostics *diag.List) {
	for _, file := range w.Files() {
		for _, read := range file.Reads() {
			if read.Name != expr.OldState && read.Name != expr.OldComputed || file.Declares(read.Name) ||
				read.Certainty != expr.Named && !file.Declares(read.Member) || inputs.Gives(read.Name) {
				continue
			}
			diagnostics.Add(diag.Warningf(diag.DeprecatedScope, read.Range(), "the prefix %s. is deprecated", read.Name).
				Notef("write this.%s", read.Member))
		}
	}
}
