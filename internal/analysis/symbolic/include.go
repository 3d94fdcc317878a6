package symbolic

import (
	"cmp"
	"iter"

	"wfc/internal/analysis/symbolic/term"
	"wfc/internal/diag"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// include walks a sub-workflow, and copies its outputs.
func (ev *Evaluator) include(step *workflow.Step) {
	caller, facts, part := ev.file, ev.Facts, ev.newFile(step.Child)
	arguments := map[string]*term.Term{}
	for name, argument := range ev.passedBy(step) {
		arguments[name] = ev.hint(name, argument)
		if step.Child.Parameter(name) == nil && !argument.Value.IsOmit() {
			part.parameters[name] = &slot{value: argument}
		}
	}
	part.idPrefix = caller.idPrefix
	if step.ID != nil {
		part.idPrefix = ev.Join(caller.idPrefix, ev.node(step.ID, AsGiven), ev.String("/"))
	}
	ev.inBlock(step, func() {
		ev.file = part
		ev.refuseModifiers(arguments)
		ev.bind(func(p *workflow.Parameter) *term.Term {
			return ev.hint(p.Name, ev.subworkflowParameter(p, arguments[p.Name]))
		})
		ev.assumeRanges()
		ev.Run()
	})
	ev.Facts = facts
	for _, output := range step.Outputs {
		ev.store(caller.state[output.State], part.parameterOrState(output.From))
	}
}

// passedBy yields the arguments that a step gives to its sub-workflow.
func (ev *Evaluator) passedBy(step *workflow.Step) iter.Seq2[string, *term.Term] {
	return func(yield func(string, *term.Term) bool) {
		for i, name := range step.Params.Keys.Names() {
			if !yield(name, ev.node(step.Params.Items[i], AsGiven)) {
				return
			}
		}
		if step.Params.Formula == nil {
			return
		}
		whole := ev.need(ev.node(step.Params, AsGiven), (*term.Term).IsMap, "take parameters from this")
		for _, entry := range ev.Entries(cmp.Or(whole, ev.List())) {
			if !yield(entry.Key, ev.Choose(entry.Guard, entry.Item, ev.Known(value.Omit()))) {
				return
			}
		}
	}
}

func (ev *Evaluator) refuseModifiers(arguments map[string]*term.Term) {
	for _, modifier := range ev.file.Modifiers {
		for _, setting := range modifier.Settings {
			if arguments[setting.Name] == nil {
				ev.At = setting.NameAt
				ev.Report(ev.Refuse(nil, "apply the modifiers of a sub-workflow").Problem.
					Notef("move this one to the top file, and pass %s under params", setting.Name))
			}
		}
	}
}

// subworkflowParameter returns the value of a sub-workflow's parameter: the caller's argument, converted to the parameter's type. If the
// argument is absent (nil) or null, it uses the parameter's own formula or default, and returns a failure if the parameter is required.
func (ev *Evaluator) subworkflowParameter(p *workflow.Parameter, argument *term.Term) *term.Term {
	if argument == nil {
		return ev.ownValue(p)
	}
	ev.At = argument.At
	return ev.Distribute([]*term.Term{argument}, func(x []*term.Term) *term.Term {
		if x[0].Kind == term.Known && x[0].Value.IsNull() {
			return ev.ownValue(p)
		}
		return ev.convert(p, x[0])
	})
}

func (ev *Evaluator) ownValue(p *workflow.Parameter) *term.Term {
	switch {
	case p.Computed != nil:
		return ev.computed(p)
	case p.IsRequired():
		return ev.Fail(diag.Errorf(diag.MissingValue, p.At, "the parameter %q has no value", p.Name))
	}
	return ev.fit(p, ev.Known(p.Take(p.Initial())))
}

// convert is Parameter.Convert and then Fit.
func (ev *Evaluator) convert(p *workflow.Parameter, t *term.Term) *term.Term {
	switch wanted := TypeOf(p.Expects()); {
	case t.Kind == term.Known:
		converted, problem := p.Convert(t.Value, ev.At)
		if problem != nil {
			return ev.Fail(problem)
		}
		return ev.fit(p, ev.Known(converted))
	case wanted == t.Type || wanted == term.Other:
		return ev.fit(p, t)
	case wanted == term.String && t.IsNumeric():
		return ev.Print(t, nil)
	case wanted == term.Bool && t.IsNumeric():
		return ev.Apply("bool", t)
	}
	return ev.SplitByCases([]*term.Term{t}, "convert this for the parameter "+p.Name, func(x []*term.Term) *term.Term {
		return ev.convert(p, x[0])
	})
}

// assumeRanges lets the ranges that a sub-workflow declares bound its loops. Outside them, the source fails.
func (ev *Evaluator) assumeRanges() {
	for _, p := range ev.file.Parameters {
		if t := ev.file.parameterOrState(p.Name); p.Range != nil && t.IsNumeric() && t.WithoutCast().IsWhole {
			ev.Assume(ev.And(ev.Apply(">=", t, ev.Known(p.Range.Min)), ev.Apply("<=", t, ev.Known(p.Range.Max))))
		}
	}
}
