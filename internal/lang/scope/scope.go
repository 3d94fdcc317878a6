package scope

import (
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// Scope is a place in an instance. Each link of the chain binds at most one
// name. Links never change, so a call can keep its scope.
type Scope struct {
	*Instance
	outer *Scope

	name     string
	variable expr.Variable
	failed   bool // the variable could not be worked out

	loop  *workflow.Loop // set on the link that opens an iteration
	index int
	block *Block
}

// Block is a block or sub-workflow that has an id or dependencies, both qualified.
type Block struct {
	Step      *workflow.Step
	Scope     *Scope // where the step stands
	ID        string
	DependsOn []string
}

// With returns the scope in which name is bound.
func (s *Scope) With(name string, variable expr.Variable) *Scope {
	return &Scope{Instance: s.Instance, outer: s, name: name, variable: variable}
}

// WithFailed returns the scope in which reading name fails without a second message.
func (s *Scope) WithFailed(name string) *Scope {
	return &Scope{Instance: s.Instance, outer: s, name: name, failed: true}
}

// Iterate returns the scope of one iteration. item is the value of the loop's
// last variable; any before it are bound by With.
func (s *Scope) Iterate(loop *workflow.Loop, index int, item expr.Variable) *Scope {
	next := &Scope{Instance: s.Instance, outer: s, variable: item, loop: loop, index: index}
	if count := len(loop.Variables); count > 0 {
		next.name = loop.Variables[count-1].Name
	}
	return next
}

// Within returns the scope of the steps in a block.
func (s *Scope) Within(block *Block) *Scope {
	return &Scope{Instance: s.Instance, outer: s, block: block}
}

// Lookup implements expr.Names.
func (s *Scope) Lookup(name string, view expr.View) (*expr.Variable, *diag.Diagnostic) {
	for link := s; link.outer != nil; link = link.outer {
		if link.name == name && link.failed {
			return nil, diag.AlreadyReported()
		}
		if link.name == name {
			return &link.variable, nil
		}
		if link.loop != nil && link.loop.Index.Name == name {
			return link.position(0), nil
		}
	}
	if variable, diagnostic := s.own(name); variable != nil || diagnostic != nil {
		return variable, diagnostic
	}
	if variable := s.world.scene.lookup(name, view); variable != nil {
		return variable, nil
	}
	return constant(name), nil
}

// Member implements expr.Names.
func (s *Scope) Member(prefix, name string, view expr.View) (*expr.Variable, *diag.Diagnostic) {
	switch prefix {
	case expr.This:
		return s.own(name)
	case expr.Global:
		return s.world.top.own(name)
	case expr.OldState:
		return s.stateVariable(name)
	case expr.Scene:
		return s.world.scene.lookup(name, view), nil
	case expr.Results:
		return s.world.Results.lookup(s.Qualify(name), s.Workflow.Gathers(name))
	case expr.Loop:
		return s.loopMember(name)
	}
	switch p := s.parameter(name); {
	case p == nil || prefix == expr.OldComputed && !p.isComputed():
		return nil, nil
	case prefix == expr.Inputs && p.isComputed() && !p.isPinned():
		return nil, ComputedInput(name)
	default:
		return s.read(p)
	}
}

// ComputedInput is the error for inputs.NAME, where the parameter is computed.
func ComputedInput(name string) *diag.Diagnostic {
	return diag.Errorf(diag.UnknownName, diag.Range{}, "%q is computed, so it is not among inputs.", name).Notef("write this.%s", name)
}

// OutsideLoop is the error for loop.NAME where there is no loop.
func OutsideLoop() *diag.Diagnostic {
	return diag.Errorf(diag.UnknownName, diag.Range{}, "loop. is read outside any loop")
}

// LoopMembers lists the names under the prefix loop.
func LoopMembers() []string { return []string{"item", "index", "iteration"} }

func (s *Scope) innermostLoop() *Scope {
	for s != nil && s.loop == nil {
		s = s.outer
	}
	return s
}

func (s *Scope) loopMember(name string) (*expr.Variable, *diag.Diagnostic) {
	link := s.innermostLoop()
	switch {
	case link == nil:
		return nil, OutsideLoop()
	case name == "index":
		return link.position(0), nil
	case name == "iteration":
		return link.position(1), nil
	case name != "item" || len(link.loop.Variables) == 0:
		return nil, nil
	case len(link.loop.Variables) == 1:
		return &link.variable, nil
	}
	items := make([]value.Value, len(link.loop.Variables))
	for i, at := len(items)-1, link; i >= 0; i, at = i-1, at.outer {
		items[i] = at.variable.Value
	}
	return &expr.Variable{Value: value.List(items...), Origin: link.variable.Origin}, nil
}

func (s *Scope) position(first int) *expr.Variable {
	return &expr.Variable{Value: value.Int(int64(first + s.index)), Origin: s.variable.Origin}
}

// Visible implements expr.Names.
func (s *Scope) Visible(prefix string) []string {
	switch prefix {
	case expr.This:
		return s.ownNames(nil)
	case expr.Global:
		return s.world.top.ownNames(nil)
	case expr.Inputs:
		return s.ownNames(func(p *parameter) bool { return !p.isComputed() || p.isPinned() })
	case expr.OldComputed:
		return s.ownNames((*parameter).isComputed)
	case expr.OldState:
		return s.Workflow.StateNames()
	case expr.Scene:
		return s.world.scene.names
	case expr.Results:
		return s.resultIDs()
	case expr.Loop:
		return LoopMembers()
	}
	var names []string
	for link := s; link != nil; link = link.outer {
		names = append(names, link.name)
		if link.loop != nil {
			names = append(names, link.loop.Index.Name)
		}
	}
	seen := map[string]bool{"": true}
	return slices.DeleteFunc(slices.Concat(names, s.ownNames(nil), s.world.scene.names), func(name string) bool {
		hidden := seen[name]
		seen[name] = true
		return hidden
	})
}

// up steps outward, and from a sub-workflow's root on to its caller.
func (s *Scope) up() *Scope {
	if s.outer != nil {
		return s.outer
	}
	return s.caller
}

// Iteration describes the loops round this place, outermost first: "row = 2, col = 1".
func (s *Scope) Iteration() string {
	var parts []string
	for link := s; link != nil; link = link.up() {
		switch origin := link.variable.Origin; {
		case origin == nil || origin.Source != expr.FromLoop:
		case link.name == "":
			parts = append(parts, "loop.iteration = "+link.position(1).Value.String())
		default:
			parts = append(parts, link.name+" = "+link.variable.Value.Brief())
		}
	}
	slices.Reverse(parts)
	return strings.Join(parts, ", ")
}

// Blocks lists the blocks and sub-workflows round this place that have an id or dependencies.
func (s *Scope) Blocks() []*Block {
	var blocks []*Block
	for link := s; link != nil; link = link.up() {
		if link.block != nil {
			blocks = append(blocks, link.block)
		}
	}
	return blocks
}

// Repeats reports whether a loop can bring the step back here with the same id.
func (s *Scope) Repeats(step *workflow.Step) bool {
	return (step.ID == nil || step.ID.Constant) && (s.repeats || s.innermostLoop() != nil)
}

// IsLooped reports whether a loop is round this place, in its own file or a caller.
func (s *Scope) IsLooped() bool {
	for s != nil && s.loop == nil {
		s = s.up()
	}
	return s != nil
}

// Callers lists the steps that included this file, innermost first.
func (s *Scope) Callers() []diag.Range {
	var callers []diag.Range
	for in := s.Instance; in.caller != nil; in = in.caller.Instance {
		callers = append(callers, in.site.At)
	}
	return callers
}

// ReportTo adds a message to a list, with this place's iteration and callers.
func (s *Scope) ReportTo(diagnostics *diag.List, m *diag.Diagnostic) {
	if diagnostics.Add(m) {
		m.Iteration, m.Callers = s.Iteration(), s.Callers()
	}
}

// Report adds a message to the expansion's own. One about a limit halts it.
func (s *Scope) Report(m *diag.Diagnostic) {
	s.ReportTo(s.world.Diagnostics, m)
	if isPastLimit(m) {
		s.world.halted = true
	}
}

func isPastLimit(m *diag.Diagnostic) bool { return m.Rule == diag.Limit || m.Rule == diag.ScriptLimit }
