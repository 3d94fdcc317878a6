package compile

import (
	"strconv"

	"wfc/internal/diag"
	"wfc/internal/eval"
	"wfc/internal/lang/decode"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/syntax"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// bindTo reads the argument by the type of its parameter. For a field such as lid.h, the type is that of the
// value which it replaces, so the reading is put off until the expansion knows that value.
func (a Argument) bindTo(w *workflow.Workflow) (bound eval.Argument, diagnostic *diag.Diagnostic) {
	bound = eval.Argument{Setting: a.Setting, Source: a.Source}
	if a.Source == expr.FromParams {
		if w.IsEdition2 && a.Syntax != nil {
			bound.Value, diagnostic = decode.Given(a.Syntax, w.Parameter(a.Name))
		}
		bound.Broken = diagnostic != nil
		return bound, diagnostic
	}
	name, keys := w.SplitField(a.Name)
	parameter := w.Parameter(name)
	bound.Name = name
	if bound.At.IsZero() {
		bound.At = w.Source.Range(0, 0)
		if parameter != nil {
			bound.At = parameter.At
		}
		bound.NameAt = bound.At
	}
	a.At = bound.At
	if keys != nil {
		bound.Syntax = nil
		bound.Field = &eval.Field{Keys: keys, Read: func(old value.Value) (value.Value, *diag.Diagnostic) {
			v, _, diagnostic := a.readFor(a.fieldOf(parameter, keys, old), w.IsEdition2)
			return v, diagnostic
		}}
		return bound, nil
	}
	bound.Value, bound.Syntax, diagnostic = a.readFor(parameter, w.IsEdition2)
	bound.Broken = diagnostic != nil
	return bound, diagnostic
}

// fieldOf returns a parameter that stands for the member at some keys of another, which may be nil.
func (a Argument) fieldOf(whole *workflow.Parameter, keys []string, old value.Value) *workflow.Parameter {
	field := &workflow.Parameter{Name: a.Name, At: a.At, Preset: &workflow.Setting{Value: old}}
	if whole == nil {
		return field
	}
	field.At, field.Units, field.Fields = whole.At, whole.Units, whole.Fields
	for _, key := range keys {
		if position, err := strconv.Atoi(key); err == nil && field.Units.Key(key) == nil {
			field.Units = field.Units.Item(position)
		} else if declared := field.Field(key); declared != nil {
			field.Units, field.Fields = declared.Units, declared.Fields
		} else {
			field.Units, field.Fields = field.Units.Key(key), nil
		}
	}
	return field
}

// readFor returns the argument's value, and the syntax of that if it has any.
func (a Argument) readFor(parameter *workflow.Parameter, hasUnits bool) (v value.Value, written *syntax.Node, diagnostic *diag.Diagnostic) {
	v, written = a.Value, a.Syntax
	switch {
	case a.IsText && hasUnits:
		return decode.TextWithUnits(a.Typed, a.At, parameter)
	case a.IsText:
		v, diagnostic = decode.Text(a.Typed, a.At, parameter)
		return v, nil, diagnostic
	case a.IsJSON && hasUnits:
		written = decode.Placed(string(value.AppendJSON(nil, v)), a.At)
	}
	if written != nil && hasUnits {
		if v, diagnostic = decode.Given(written, parameter); diagnostic != nil {
			return v, nil, diagnostic
		}
	}
	v, diagnostic = parameter.Convert(v, a.At)
	return v, written, diagnostic
}
