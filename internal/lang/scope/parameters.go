package scope

import (
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

type parameter struct {
	declared *workflow.Parameter // nil for a name that was only given
	variable *expr.Variable
	status   status
	wasRead  bool
	// lacksData is set once its formula has been tried and must wait for a reader.
	lacksData bool
	given     *Given // the last value from outside
}

type status uint8

const (
	settled   status = iota // variable is final, or nil if there is no value
	pending                 // its formula is yet to be evaluated
	computing               // its formula is being evaluated
	failed
)

func (p *parameter) isComputed() bool { return p.declared != nil && p.declared.Computed != nil }

func (p *parameter) isPinned() bool {
	return p.status == settled && p.variable != nil && p.variable.Origin.Source != expr.FromComputed
}

func (in *Instance) parameter(name string) *parameter {
	if i, declared := in.Workflow.ParameterIndex(name); declared {
		return &in.parameters[i]
	}
	return in.extras[name]
}

// bind lays each source of values over the one before, and then checks the final values.
func (in *Instance) bind(given []Given) {
	in.parameters = make([]parameter, len(in.Workflow.Parameters))
	for i, declared := range in.Workflow.Parameters {
		p := &in.parameters[i]
		p.declared = declared
		p.lay(declared.Default, expr.Origin{Source: expr.FromDefault})
		p.lay(declared.Preset, expr.Origin{Source: expr.FromDefaults})
		if formula := declared.Computed; formula != nil {
			origin := &expr.Origin{Source: expr.FromComputed, At: formula.At, Detail: formula.Written().PythonString(), Overrode: p.variable}
			p.status, p.variable = pending, &expr.Variable{Origin: origin}
		}
	}
	in.applyModifiers()
	for i := range given {
		in.give(&given[i])
	}
	for i := range in.parameters {
		if p := &in.parameters[i]; p.declared.Broken {
			p.status = failed
		} else if p.status == settled && p.variable != nil {
			in.check(p)
		}
	}
	for i := range in.parameters {
		if p := &in.parameters[i]; p.status == pending && !in.world.halted {
			in.compute(p)
		}
	}
}

func (p *parameter) lay(setting *workflow.Setting, origin expr.Origin) {
	if setting == nil || setting.Value.IsNull() && p.declared != nil && p.declared.Type != workflow.TypeAny {
		return
	}
	laid := origin
	laid.At, laid.Overrode = setting.At, p.variable
	p.variable, p.status = &expr.Variable{Value: p.declared.Take(setting), Origin: &laid}, settled
}

func (in *Instance) applyModifiers() {
	if in.world.prompt == "" {
		return
	}
	prompt := strings.ToLower(in.world.prompt)
	for _, modifier := range in.Workflow.Modifiers {
		if strings.Contains(prompt, strings.ToLower(modifier.Phrase)) {
			for i, setting := range modifier.Settings {
				in.admit(setting.Name).lay(&modifier.Settings[i], expr.Origin{Source: expr.FromModifier, Detail: modifier.Phrase})
			}
		}
	}
}

func (in *Instance) give(given *Given) {
	if given.Value.IsNull() && given.Source != expr.FromFlag {
		return
	}
	if in.Workflow.IsState(given.Name) && in.Workflow.Parameter(given.Name) == nil {
		in.refuse(given, diag.Errorf(diag.UnknownParameter, given.NameAt, "%q is state, not a parameter: only set changes it", given.Name))
		return
	}
	p := in.admit(given.Name)
	p.given = given
	if expected := p.declared.Expects(); given.Value.Kind() == value.KindString && !given.Broken &&
		(expected == workflow.TypeBool || expected == workflow.TypeFloat) && p.declared.Type == workflow.TypeAny {
		// A name that is only under defaults has no type to break, but the text "false" is true.
		in.root.Report(diag.Warningf(diag.BadValue, given.At, "%s is given the text %s, but its default is %s",
			given.Name, given.Value.Brief(), p.declared.Initial().Value.Brief()))
	}
	origin := expr.Origin{Source: given.Source}
	if given.Worked != nil {
		origin = *given.Worked
	}
	p.lay(&given.Setting, origin)
	if given.Broken {
		p.status = failed
	}
}

func (in *Instance) admit(name string) *parameter {
	p := in.parameter(name)
	if p == nil {
		if in.extras == nil {
			in.extras = map[string]*parameter{}
		}
		p = &parameter{}
		in.extras[name], in.extraNames = p, append(in.extraNames, name)
	}
	return p
}

func (in *Instance) check(p *parameter) {
	origin := p.variable.Origin
	fitted, diagnostic := p.declared.Fit(p.variable.Value, origin.At)
	p.variable.Value = fitted
	if diagnostic == nil {
		return
	}
	p.status = failed
	if origin.Source == expr.FromModifier {
		diagnostic.Notef("the prompt has %q", origin.Detail)
	}
	if origin.Source == expr.FromCaller {
		in.caller.Report(diagnostic)
	} else {
		in.root.Report(diagnostic)
	}
}

func (in *Instance) read(p *parameter) (*expr.Variable, *diag.Diagnostic) {
	p.wasRead = true
	if p.status == settled && p.variable != nil {
		return p.variable, nil
	}
	if p.status == pending || p.status == computing {
		if diagnostic := in.compute(p); diagnostic != nil {
			return nil, diagnostic
		}
	}
	switch {
	case p.status == failed:
		return nil, diag.AlreadyReported()
	case p.variable == nil:
		name := p.declared.Name
		diagnostic := diag.Errorf(diag.MissingValue, diag.Range{}, "the parameter %q has no value", name)
		if in.caller != nil {
			return nil, diagnostic.Notef("pass it under params, or give it a default at %s", p.declared.At.FileLine())
		}
		diagnostic.Absent = true
		return nil, diagnostic.Notef("pass --set %s=VALUE, or give it a default at %s", name, p.declared.At.FileLine())
	}
	return p.variable, nil
}

// CheckGiven reports the names that were given to the file, but that it neither
// declares nor reads. It follows the last step, as spliced text may read any name.
func (in *Instance) CheckGiven() {
	if in.Workflow.Broken || in.world.halted {
		return
	}
	for _, name := range in.extraNames {
		if p := in.extras[name]; p.given != nil && !p.wasRead && !in.Workflow.Mentions(name) {
			in.refuse(p.given, UnknownParameter(in.Workflow, name, p.given.NameAt))
		}
	}
}

// UnknownParameter is the error for a value given to a name that a file does not take.
func UnknownParameter(file *workflow.Workflow, name string, at diag.Range) *diag.Diagnostic {
	return diag.Errorf(diag.UnknownParameter, at, "%s has no parameter %q", file.Source.Name, name).Hint(func() string {
		names := file.ParameterNames()
		for _, read := range file.Reads() {
			names = append(names, read.Name)
		}
		if closest := diag.DidYouMean(name, names); closest != "" || len(file.Parameters) == 0 {
			return closest
		}
		return "its parameters are " + diag.Some(file.ParameterNames())
	})
}

func (in *Instance) refuse(given *Given, diagnostic *diag.Diagnostic) {
	if given.Source == expr.FromParams { // several workflows may share the file
		diagnostic.Severity = diag.Warning
	}
	if in.caller != nil {
		in.caller.Report(diagnostic)
	} else {
		in.root.Report(diagnostic)
	}
}

// Parameters returns each parameter's variable, which is nil if it has no value.
func (in *Instance) Parameters() []expr.Input {
	var all []expr.Input
	for _, name := range in.ownNames(func(*parameter) bool { return true }) {
		input := expr.Input{Name: name}
		if p := in.parameter(name); p.status == settled {
			input.Variable = p.variable
		}
		all = append(all, input)
	}
	return all
}

// WasRead reports whether a formula has read the parameter in this expansion.
func (in *Instance) WasRead(name string) bool {
	p := in.parameter(name)
	return p != nil && p.wasRead
}
