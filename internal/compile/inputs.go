package compile

import (
	"context"
	"slices"

	"wfc/internal/adapt"
	"wfc/internal/diag"
	"wfc/internal/eval"
	"wfc/internal/files"
	"wfc/internal/lang/decode"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// Inputs is everything beside the workflow that its calls depend on. The zero Inputs gives its defaults.
type Inputs struct {
	adapt.Request
	// Arguments give values to parameters. Of two for one name, the later wins.
	Arguments []Argument
	Context   []workflow.Setting
	// Results holds a results file's entries. HasResults is set even if it has none.
	Results    []workflow.Setting
	HasResults bool
	// IsRun is set if the caller sends the calls, and records what each returns.
	IsRun bool
	// MaxSteps is the steps that are allowed. If it is 0, limit.Steps applies.
	MaxSteps int
	// Broken is set if an input file has an error.
	Broken bool
}

// Argument sets one parameter, or one field of a parameter if its name is a path such as lid.h. NameAt and At are the source locations
// of the name and the value. If At is zero, diagnostics point at the parameter's declaration instead.
type Argument struct {
	workflow.Setting
	// Source is expr.FromArgument, or expr.FromParams for an entry of a params file.
	Source expr.Source
	// IsText is set if the value is what a person typed. Typed is then read by the parameter's type, and Value is not used.
	IsText bool
}

// Value returns the argument that gives a parameter a value.
func Value(name string, v value.Value) Argument {
	return Argument{Setting: workflow.Setting{Name: name, Value: v}}
}

// Text returns the argument that gives a parameter what a person typed, such as "8" or "[1, 2]".
func Text(name, text string) Argument {
	return Argument{Setting: workflow.Setting{Name: name, Typed: text}, IsText: true}
}

// bindTo reads the argument by the type of its parameter. For a field such as lid.h, the type is that of the
// value which it replaces, so the reading is put off until the expansion knows that value.
func (a Argument) bindTo(w *workflow.Workflow) (bound eval.Argument, diagnostic *diag.Diagnostic) {
	bound = eval.Argument{Setting: a.Setting, Source: a.Source}
	if a.Source == expr.FromParams {
		return bound, nil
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
		bound.Field = &eval.Field{Keys: keys, Read: func(old value.Value) (value.Value, *diag.Diagnostic) {
			field := &workflow.Parameter{Name: a.Name, At: a.At, Preset: &workflow.Setting{Value: old}}
			if parameter != nil {
				field.At = parameter.At
			}
			return a.readFor(field)
		}}
		return bound, nil
	}
	bound.Value, diagnostic = a.readFor(parameter)
	bound.Broken = diagnostic != nil
	return bound, diagnostic
}

func (a Argument) readFor(parameter *workflow.Parameter) (value.Value, *diag.Diagnostic) {
	if a.IsText {
		return decode.Text(a.Typed, a.At, parameter)
	}
	return parameter.Convert(a.Value, a.At)
}

// InputFiles names the files that inputs come from. Each may be left out.
type InputFiles struct {
	Params           []string
	Context, Results string
}

// WithFiles returns the inputs with what some files hold. The entries of params files come before the arguments that are there.
func (in Inputs) WithFiles(ctx context.Context, from files.System, paths InputFiles, diagnostics *diag.List) (Inputs, error) {
	var err error
	before := diagnostics.Errors()
	settings := func(path string) []workflow.Setting {
		if path == "" || err != nil {
			return nil
		}
		var file files.File
		if file, err = from.Read(ctx, path); err != nil {
			return nil
		}
		return decode.Settings(file, diagnostics)
	}
	var params []Argument
	for _, path := range paths.Params {
		for _, setting := range settings(path) {
			params = append(params, Argument{Setting: setting, Source: expr.FromParams})
		}
	}
	in.Arguments = append(params, in.Arguments...)
	in.Context, in.Results, in.HasResults = settings(paths.Context), settings(paths.Results), paths.Results != ""
	in.Broken = diagnostics.Errors() > before
	return in, err
}

// Gives reports whether an argument has the name.
func (in Inputs) Gives(name string) bool {
	return slices.ContainsFunc(in.Arguments, func(a Argument) bool { return a.Name == name })
}

// With returns a copy of the inputs that has more arguments.
func (in Inputs) With(arguments ...Argument) Inputs {
	in.Arguments = slices.Concat(in.Arguments, arguments)
	return in
}

// Without returns a copy of the inputs that lacks the arguments whose names drop picks.
// It serves where several workflows share one set of inputs.
func (in Inputs) Without(drop func(name string) bool) Inputs {
	in.Arguments = slices.DeleteFunc(slices.Clone(in.Arguments), func(a Argument) bool { return drop(a.Name) })
	return in
}

// IsMeantFor reports whether the user intended an argument for w, whether or not w accepts its name. It is always true for an argument
// that is not from a params file. Several workflows can share a params file, so for its entries it is true only if the name looks like a
// misspelling of a parameter that the file does not set, such as widht for width.
func (in Inputs) IsMeantFor(w *workflow.Workflow, argument Argument) bool {
	return argument.Source != expr.FromParams || w.IsMisspeltParameter(argument.Name, func(name string) bool {
		return slices.ContainsFunc(in.Arguments, func(a Argument) bool {
			return a.Name == name && a.NameAt.Source == argument.NameAt.Source
		})
	})
}

// UnknownTo returns an error for each argument that none of some workflows takes, with a suggestion from the last of them.
// It passes over those that are meant for none of them. A broken workflow may take any name.
func (in Inputs) UnknownTo(workflows ...*workflow.Workflow) []*diag.Diagnostic {
	var unknown diag.List
	for _, argument := range in.Arguments {
		mayTake := func(w *workflow.Workflow) bool { return w.Broken || w.Takes(argument.Name) }
		isMeant := func(w *workflow.Workflow) bool { return in.IsMeantFor(w, argument) }
		if slices.ContainsFunc(workflows, isMeant) && !slices.ContainsFunc(workflows, mayTake) {
			unknown.Add(workflow.UnknownParameter(workflows[len(workflows)-1], argument.Name, argument.NameAt))
		}
	}
	return unknown.Sorted()
}
