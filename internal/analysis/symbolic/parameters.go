package symbolic

import (
	"cmp"
	"slices"

	"wfc/internal/analysis/symbolic/term"
	"wfc/internal/diag"
	"wfc/internal/lang/workflow"
)

// slot holds the value of a parameter. That is worked out when it is first needed, since formulas come in any order.
type slot struct {
	value   *term.Term
	compute func() *term.Term
}

func (s *slot) get() *term.Term {
	if compute := s.compute; compute != nil {
		s.compute = nil // a formula that reads itself finds the failure that is in value
		s.value = compute()
	}
	return s.value
}

// bind gives each declared parameter of the present file that has no value yet the one that valueOf returns.
func (ev *Evaluator) bind(valueOf func(*workflow.Parameter) *term.Term) {
	file, facts := ev.file, ev.Facts
	for _, p := range file.Parameters {
		if file.parameters[p.Name] != nil {
			continue
		}
		cycle := ev.Fail(diag.Errorf(diag.Cycle, p.At, "computed parameters form a cycle through %s", p.Name))
		file.parameters[p.Name] = &slot{cycle, func() *term.Term {
			// The first to read it may be deep in another formula, with names and facts of its own.
			readersFacts, readersLocals, readersPlace := ev.Facts, file.locals, ev.At
			ev.Facts, file.locals, ev.At = facts, nil, p.At
			defer func() { ev.Facts, file.locals, ev.At = readersFacts, readersLocals, readersPlace }()
			return valueOf(p)
		}}
	}
	for _, p := range file.Parameters {
		file.parameters[p.Name].get()
	}
}

// TypeOf returns the type of term that a declared type stands for.
func TypeOf(declared workflow.Type) term.Type {
	return map[workflow.Type]term.Type{
		workflow.TypeInt: term.Number, workflow.TypeFloat: term.Number, workflow.TypeBool: term.Bool, workflow.TypeString: term.String,
	}[declared]
}

// computed returns the value of a parameter's formula, in its declared type.
func (ev *Evaluator) computed(p *workflow.Parameter) *term.Term {
	t := ev.node(p.Computed, AsGiven)
	if p.Type == workflow.TypeFloat && p.TypeWritten {
		t = ev.Float(t)
	}
	return ev.Distribute([]*term.Term{t}, func(x []*term.Term) *term.Term {
		if p.Type == workflow.TypeBool && x[0].Type == term.Number {
			return ev.Apply("bool", x[0])
		}
		return ev.fit(p, x[0])
	})
}

// fit is Parameter.Fit for a term of the right type.
func (ev *Evaluator) fit(p *workflow.Parameter, t *term.Term) *term.Term {
	switch {
	case t.Kind == term.Known:
		fitted, problem := p.Fit(t.Value, ev.At, nil)
		if problem != nil {
			return ev.Fail(problem)
		}
		return ev.Known(fitted)
	case p.Type == workflow.TypeInt && t.IsNumeric():
		return ev.Whole(t)
	case p.Fields != nil:
		return ev.withFields(p, t)
	}
	return t
}

// withFields fills in the defaults of a map, or of each map in a list, of which only some values are known.
func (ev *Evaluator) withFields(p *workflow.Parameter, t *term.Term) *term.Term {
	var entries []term.Entry
	switch {
	case t.IsList():
		for _, entry := range ev.Entries(t) {
			entries = append(entries, term.Entry{Guard: entry.Guard, Item: ev.withFields(p, entry.Item)})
		}
		return ev.Collection(term.List, entries)
	case !t.IsMap() || slices.ContainsFunc(ev.Entries(t), func(e term.Entry) bool { return e.Guard != ev.True }):
		return cmp.Or(t.AnyFailure(), ev.RefuseUnknown("fill in the fields of "+p.Name, t))
	}
	for _, field := range p.Fields {
		entries = append(entries, ev.Entry(field.Name, ev.subworkflowParameter(field, ev.Field(t, field.Name))))
	}
	return ev.Collection(term.Map, entries)
}
