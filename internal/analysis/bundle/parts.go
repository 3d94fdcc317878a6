package bundle

import (
	"wfc/internal/analysis/bundle/term"
	"wfc/internal/diag"
	"wfc/internal/lang/workflow"
)

// include walks a sub-workflow, and copies its outputs.
func (f *flattener) include(step *workflow.Step) {
	caller, facts, part := f.file, f.Facts, f.newFile(step.Child)
	arguments := map[string]*term.Term{}
	for i, name := range step.Params.Keys.Names() {
		arguments[name] = f.hint(name, f.node(step.Params.Items[i], asGiven))
		if step.Child.Parameter(name) == nil && !arguments[name].Value.IsOmit() {
			part.parameters[name] = &slot{value: arguments[name]}
		}
	}
	part.idPrefix = caller.idPrefix
	if step.ID != nil {
		part.idPrefix = f.Join(caller.idPrefix, f.node(step.ID, asGiven), f.String("/"))
	}
	f.inBlock(step, func() {
		f.file = part
		f.refuseModifiers(arguments)
		f.bind(func(p *workflow.Parameter) *term.Term {
			return f.hint(p.Name, f.subworkflowParameter(p, arguments[p.Name]))
		})
		f.assumeRanges()
		f.run()
	})
	f.Facts = facts
	for _, output := range step.Outputs {
		f.store(caller.state[output.State], part.parameterOrState(output.From))
	}
}

func (f *flattener) refuseModifiers(arguments map[string]*term.Term) {
	for _, modifier := range f.file.Modifiers {
		for _, setting := range modifier.Settings {
			if arguments[setting.Name] == nil {
				f.report(diag.Errorf(diag.CannotBundle, setting.NameAt, "the router cannot apply the modifiers of a sub-workflow").
					Notef("move this one to the top file, and pass %s under params", setting.Name))
			}
		}
	}
}

// subworkflowParameter returns the value of a sub-workflow's parameter: the caller's argument, converted to the parameter's type. If the
// argument is absent (nil) or null, it uses the parameter's own formula or default, and returns a failure if the parameter is required.
func (f *flattener) subworkflowParameter(p *workflow.Parameter, argument *term.Term) *term.Term {
	if argument == nil {
		return f.ownValue(p)
	}
	f.At = argument.At
	return f.Distribute([]*term.Term{argument}, func(x []*term.Term) *term.Term {
		if x[0].Kind == term.Known && x[0].Value.IsNull() {
			return f.ownValue(p)
		}
		return f.convert(p, x[0])
	})
}

func (f *flattener) ownValue(p *workflow.Parameter) *term.Term {
	switch {
	case p.Computed != nil:
		return f.computed(p)
	case p.IsRequired():
		return f.Fail(diag.Errorf(diag.MissingValue, p.At, "the parameter %q has no value", p.Name))
	}
	return f.fit(p, f.Known(p.Take(p.Initial())))
}

// convert is Parameter.Convert and then Fit.
func (f *flattener) convert(p *workflow.Parameter, t *term.Term) *term.Term {
	switch wanted := typeOf(p.Expects()); {
	case t.Kind == term.Known:
		converted, problem := p.Convert(t.Value, f.At)
		if problem != nil {
			return f.Fail(problem)
		}
		return f.fit(p, f.Known(converted))
	case wanted == t.Type || wanted == term.Other:
		return f.fit(p, t)
	case wanted == term.String && t.IsNumeric():
		return f.Print(t, nil)
	case wanted == term.Bool && t.IsNumeric():
		return f.Apply("bool", t)
	}
	return f.SplitByCases([]*term.Term{t}, "convert this for the parameter "+
		p.Name, func(x []*term.Term) *term.Term { return f.convert(p, x[0]) })
}

// assumeRanges lets the ranges that a sub-workflow declares bound its loops. Outside them, the source fails.
func (f *flattener) assumeRanges() {
	for _, p := range f.file.Parameters {
		if t := f.file.parameterOrState(p.Name); p.Range != nil && t.IsNumeric() && t.WithoutCast().IsWhole {
			f.Assume(f.And(f.Apply(">=", t, f.Known(p.Range.Min)), f.Apply("<=", t, f.Known(p.Range.Max))))
		}
	}
}
