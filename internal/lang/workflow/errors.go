package workflow

import (
	"fmt"
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
)

// These errors can be found both by reading a file and by expanding it, and must
// read the same either way. Those without a place are given one by their caller.

// UnknownName is the error for a bare name, or a name under a prefix, that means nothing.
func UnknownName(prefix, name string) *diag.Diagnostic {
	if prefix != "" {
		return diag.Errorf(diag.UnknownName, diag.Range{}, "%s. has no %q", prefix, name)
	}
	return diag.Errorf(diag.UnknownName, diag.Range{}, "unknown name %q", name)
}

// ExplainHyphen adds to an unknown name's error if that is a piece of a name or id with a hyphen, which reads as a minus.
func (w *Workflow) ExplainHyphen(diagnostic *diag.Diagnostic, piece string) *diag.Diagnostic {
	hasPiece := func(name string) bool {
		return strings.Contains(name, "-") && name != piece && slices.Contains(strings.Split(name, "-"), piece)
	}
	return diagnostic.Hint(func() string {
		const advice = "in an expression the - of %s is a minus; write %s['%[1]s'], or rename it with _"
		names := slices.Concat(w.ParameterNames(), w.StateNames())
		if i := slices.IndexFunc(names, hasPiece); i >= 0 {
			return fmt.Sprintf(advice, names[i], expr.This)
		}
		for step := range All(w.Steps) {
			if step.ID != nil && hasPiece(step.ID.Value.AsString()) {
				return fmt.Sprintf(advice, step.ID.Value.AsString(), expr.Results)
			}
		}
		return ""
	})
}

// StateInComputed is the error for a computed parameter that reads state.
func StateInComputed(name string) *diag.Diagnostic {
	return diag.Errorf(diag.BadExpression, diag.Range{}, "a computed parameter cannot read the state %q", name).
		Notef("parameters do not change with set; use let for a value that follows the state")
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
	names := func() []string {
		names := file.ParameterNames()
		for _, read := range file.References {
			if !file.Declares(read.Name) {
				names = append(names, read.Name)
			}
		}
		return names
	}
	return diag.Errorf(diag.UnknownParameter, at, "%s has no parameter %q", file.Title(), name).Suggest(name, names).
		Hint(func() string {
			if len(file.Parameters) == 0 || diag.Closest(name, names()) != "" {
				return ""
			}
			return "its parameters are " + diag.Some(file.ParameterNames())
		})
}

// IsMisspeltParameter reports whether a name in a params file is one typo from a parameter which that file does not give.
// Any other unknown name there may be meant for another workflow. Names as short as x and y are never typos of each other.
func (w *Workflow) IsMisspeltParameter(name string, isGiven func(parameter string) bool) bool {
	return len(name) > 2 && slices.ContainsFunc(w.Parameters, func(p *Parameter) bool {
		return (diag.OneTypoApart(name, p.Name) || strings.EqualFold(name, p.Name)) && !isGiven(p.Name)
	})
}

// StateIsNoParameter is the error for a value given to a name that only set may change.
func StateIsNoParameter(name string, at diag.Range) *diag.Diagnostic {
	return diag.Errorf(diag.UnknownParameter, at, "%q is state, not a parameter: only set changes it", name)
}

// UnknownVariant is the error for a variant that a file lacks.
func UnknownVariant(file *Workflow, name string, at diag.Range) *diag.Diagnostic {
	otherwise := "it has no variants"
	if file.Variants != nil {
		otherwise = "its variants are " + diag.Some(file.VariantNames())
	}
	return diag.Errorf(diag.UnknownParameter, at, "%s has no variant %q", file.Title(), name).CorrectOr(name, file.VariantNames(), otherwise)
}

// CheckShapeArguments returns an error for each name that a shape does not take, and for each that it needs and is not given.
func CheckShapeArguments(step *Step, names []string) (errors []*diag.Diagnostic) {
	shape := step.Child
	for _, name := range names {
		if p := shape.Parameter(name); p == nil || p.Computed != nil {
			_, keyAt := step.Params.Entry(name)
			diagnostic := UnknownParameter(shape, name, keyAt)
			if StepKeys.Find(name) != nil {
				diagnostic.Notef("%s is a key of the step, so write it beside %s, and not inside it", name, shape.Name)
			}
			errors = append(errors, diagnostic)
		}
	}
	var missing []string
	for _, p := range shape.Parameters {
		if p.IsRequired() && !slices.Contains(names, p.Name) {
			missing = append(missing, p.Name)
		}
	}
	if missing != nil && errors == nil { // an unknown name may be a typo for the missing one
		errors = append(errors, diag.Errorf(diag.MissingValue, step.At, "%s needs %s", shape.Name, strings.Join(missing, " and ")))
	}
	return errors
}
