package scope

import (
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// Instance is one use of a workflow file: the top one, or one call of a sub-workflow.
type Instance struct {
	Workflow *workflow.Workflow

	world  *World
	root   Scope
	caller *Scope         // nil at the top
	site   *workflow.Step // the step that included the file

	idPrefix string
	repeats  bool // a caller's loop runs the file again under the same idPrefix

	parameters []parameter           // the declared ones, in the workflow's order
	extras     map[string]*parameter // names that were given but not declared
	extraNames []string
	computing  []*parameter
	state      []*expr.Variable // nil where a failed set has left no value
	remembered []memory
}

type memory struct {
	value value.Value
	known bool
}

// Given is a value for a parameter from outside its file.
type Given struct {
	workflow.Setting
	Source expr.Source
	Broken bool         // its text could not be read, and has had its message
	Worked *expr.Origin // how a caller worked the value out, if the machine traces
}

// Start binds the top workflow's parameters, and returns the scope of its steps.
func (w *World) Start(file *workflow.Workflow, given []Given) *Scope {
	w.top = &Instance{Workflow: file, world: w}
	return w.top.start(given)
}

// Include binds a sub-workflow's parameters, and returns the scope of its steps.
// id is the including step's, filled in, or "".
func (s *Scope) Include(site *workflow.Step, id string, given []Given) *Scope {
	child := &Instance{
		Workflow: site.Child, world: s.world, caller: s, site: site,
		idPrefix: s.idPrefix, repeats: s.Repeats(site),
	}
	if id != "" {
		child.idPrefix += id + "/"
	}
	return child.start(given)
}

func (in *Instance) start(given []Given) *Scope {
	in.root.Instance = in
	in.state = make([]*expr.Variable, len(in.Workflow.State))
	for i, initial := range in.Workflow.State {
		in.state[i] = &expr.Variable{Value: initial.Value, Origin: &expr.Origin{Source: expr.FromState, At: initial.At}}
	}
	in.bind(given)
	return &in.root
}

// World returns the expansion that the instance is part of.
func (in *Instance) World() *World { return in.world }

// Caller returns the step that included the file, and its scope. Both are nil at the top.
func (in *Instance) Caller() (*workflow.Step, *Scope) { return in.site, in.caller }

// Qualify returns an id of this file as the whole expansion knows it: "leg/body".
func (in *Instance) Qualify(id string) string { return in.idPrefix + id }

// QualifyAll qualifies a list of ids.
func (in *Instance) QualifyAll(ids value.Value) []string {
	qualified := make([]string, ids.Len())
	for i, id := range ids.Items() {
		qualified[i] = in.Qualify(id.AsString())
	}
	return qualified
}

// IsQualified reports whether Qualify changes ids.
func (in *Instance) IsQualified() bool { return in.idPrefix != "" }

// Store changes state. A nil variable marks a value that could not be worked out.
func (in *Instance) Store(name string, variable *expr.Variable) {
	if i, declared := in.Workflow.StateIndex(name); declared {
		in.state[i] = variable
	}
}

func (in *Instance) stateVariable(name string) (*expr.Variable, *diag.Diagnostic) {
	i, declared := in.Workflow.StateIndex(name)
	switch {
	case !declared:
		return nil, nil
	case len(in.computing) > 0:
		return nil, StateInComputed(name)
	case in.state[i] == nil:
		return nil, diag.AlreadyReported()
	}
	return in.state[i], nil
}

// StateInComputed is the error for a computed parameter that reads state.
func StateInComputed(name string) *diag.Diagnostic {
	return diag.Errorf(diag.BadExpression, diag.Range{}, "a computed parameter cannot read the state %q", name).
		Notef("parameters are fixed before the first step; use let for a value that follows the state")
}

// own reads this.name.
func (in *Instance) own(name string) (*expr.Variable, *diag.Diagnostic) {
	if p := in.parameter(name); p != nil {
		return in.read(p)
	}
	return in.stateVariable(name)
}

func (in *Instance) ownNames(keep func(*parameter) bool) []string {
	var names []string
	for _, name := range append(in.Workflow.ParameterNames(), in.extraNames...) {
		if keep == nil || keep(in.parameter(name)) {
			names = append(names, name)
		}
	}
	for _, name := range in.Workflow.StateNames() {
		if keep == nil && in.parameter(name) == nil {
			names = append(names, name)
		}
	}
	return names
}

func (in *Instance) resultIDs() []string {
	var ids []string
	for _, id := range in.world.Results.ids {
		if own, ok := strings.CutPrefix(id, in.idPrefix); ok {
			ids = append(ids, own)
		}
	}
	return ids
}
