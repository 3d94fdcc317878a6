package resolve

import (
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
)

// markInvariants numbers the nodes at and below n that read only parameters, and reports whether n is one or is constant.
func (f *file) markInvariants(n *workflow.Node) bool {
	if n.Constant {
		return true
	}
	var parameters workflow.ParameterSet
	isInvariant := true
	if n.Formula != nil {
		parameters, isInvariant = parametersRead(n.Formula.Facts())
	}
	for _, item := range n.Items {
		isInvariant = f.markInvariants(item) && isInvariant
		parameters |= item.Parameters
	}
	if isInvariant {
		f.Invariants++
		n.Invariant, n.Parameters = f.Invariants, parameters
	}
	return isInvariant
}

// parametersRead returns false for a formula that may depend on anything else.
func parametersRead(facts *expr.Facts) (parameters workflow.ParameterSet, isAll bool) {
	for _, read := range facts.Reads {
		if read.Certainty != expr.Named || read.Binding.Kind != expr.Parameter {
			return 0, false
		}
		parameters = parameters.With(int(read.Binding.Slot))
	}
	return parameters, !facts.Varies
}
