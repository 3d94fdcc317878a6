package flow

import (
	"wfc/internal/diag"
	"wfc/internal/lang/workflow"
)

// callSite is where a call comes from. The objects of the model keep theirs.
type callSite struct {
	*Stack
	step *workflow.Step
}

// CallSite returns where the call is written, and how the expansion came there.
func (c *Call) CallSite() diag.CallSite { return callSite{c.Stack, c.Step} }

func (s callSite) At() diag.Range { return s.Locate(s.step.At) }

func (s callSite) ArgumentAt(argument diag.Argument) diag.Range {
	return s.Locate(s.writtenAt(argument))
}

func (s callSite) writtenAt(argument diag.Argument) diag.Range {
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

// UsesAround lists the runs of sub-workflows that a call was made in, innermost first.
func UsesAround(site diag.CallSite) (uses []*Block) {
	if s, isCall := site.(callSite); isCall {
		for use := s.Caller(); use != nil; use = use.Where.Caller() {
			uses = append(uses, use)
		}
	}
	return uses
}
