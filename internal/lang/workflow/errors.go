package workflow

import "wfc/internal/diag"

// These errors can be found both by reading a file and by expanding it, and must
// read the same either way. Those without a place are given one by their caller.

// UnknownName is the error for a bare name, or a name under a prefix, that means nothing.
func UnknownName(prefix, name string) *diag.Diagnostic {
	if prefix != "" {
		return diag.Errorf(diag.UnknownName, diag.Range{}, "%s. has no %q", prefix, name)
	}
	return diag.Errorf(diag.UnknownName, diag.Range{}, "unknown name %q", name)
}

// StateInComputed is the error for a computed parameter that reads state.
func StateInComputed(name string) *diag.Diagnostic {
	return diag.Errorf(diag.BadExpression, diag.Range{}, "a computed parameter cannot read the state %q", name).
		Notef("parameters are fixed before the first step; use let for a value that follows the state")
}

// ComputedInput is the error for inputs.NAME, where the parameter is computed.
func ComputedInput(name string) *diag.Diagnostic {
	return diag.Errorf(diag.UnknownName, diag.Range{}, "%q is computed, so it is not among inputs.", name).Notef("write this.%s", name)
}

// OutsideLoop is the error for loop.NAME where there is no loop.
func OutsideLoop() *diag.Diagnostic {
	return diag.Errorf(diag.UnknownName, diag.Range{}, "loop. is read outside any loop")
}

// UnknownParameter is the error for a value given to a name that a file does not take.
func UnknownParameter(file *Workflow, name string, at diag.Range) *diag.Diagnostic {
	return diag.Errorf(diag.UnknownParameter, at, "%s has no parameter %q", file.Source.Name, name).Hint(func() string {
		names := file.ParameterNames()
		for _, read := range file.References {
			names = append(names, read.Name)
		}
		if closest := diag.DidYouMean(name, names); closest != "" || len(file.Parameters) == 0 {
			return closest
		}
		return "its parameters are " + diag.Some(file.ParameterNames())
	})
}

// StateIsNoParameter is the error for a value given to a name that only set may change.
func StateIsNoParameter(name string, at diag.Range) *diag.Diagnostic {
	return diag.Errorf(diag.UnknownParameter, at, "%q is state, not a parameter: only set changes it", name)
}
