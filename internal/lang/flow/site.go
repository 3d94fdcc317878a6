package flow

import (
	"wfc/internal/diag"
	"wfc/internal/lang/workflow"
)

// site is where a call comes from. The objects of the model keep theirs.
type site struct {
	*Frame
	step *workflow.Step
}

// Site returns where the call is written, and how the expansion came there.
func (c *Call) Site() diag.CallSite { return site{c.Frame, c.Step} }

func (s site) At() diag.Range { return s.step.At }

func (s site) ArgumentAt(argument diag.Argument) diag.Range {
	if argument.Name == "" {
		return s.step.Tool.At
	}
	n, keyAt := s.step.Params.Entry(argument.Name)
	if argument.Key != "" {
		n, keyAt = n.Entry(argument.Key)
	}
	switch {
	case n.At.IsZero(): // the step has no params
		return s.step.Tool.At
	case argument.IsKey:
		return keyAt
	case argument.Item > 0:
		return n.Item(argument.Item - 1).At
	}
	return n.At
}
