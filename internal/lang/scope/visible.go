package scope

import (
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
)

// Visible implements expr.Environment.
func (s *Scope) Visible(prefix string) []string {
	switch prefix {
	case expr.This:
		return s.ownNames()
	case expr.Global:
		return s.shared.Top.ownNames()
	case expr.Inputs:
		return s.parameterNames((*Parameter).isInput)
	case expr.OldComputed:
		return s.parameterNames((*Parameter).isComputed)
	case expr.OldState:
		return s.Workflow.StateNames()
	case expr.Scene:
		return s.shared.Scene.Names()
	case expr.Results:
		return s.resultIDs()
	case expr.Loop:
		return expr.LoopMembers
	}
	seen := map[string]bool{"": true}
	return slices.DeleteFunc(slices.Concat(s.localNames(), s.ownNames(), s.shared.Scene.Names()), func(name string) bool {
		hidden := seen[name]
		seen[name] = true
		return hidden
	})
}

func (s *Scope) parameterNames(keep func(*Parameter) bool) []string {
	var names []string
	for i := range s.Parameters {
		if keep(&s.Parameters[i]) {
			names = append(names, s.Parameters[i].Name)
		}
	}
	return names
}

func (s *Scope) ownNames() []string {
	names := s.parameterNames(func(*Parameter) bool { return true })
	for _, name := range s.Workflow.StateNames() {
		if s.Parameter(name) == nil {
			names = append(names, name)
		}
	}
	return names
}

func (s *Scope) resultIDs() []string {
	var ids []string
	for _, id := range s.shared.Results.IDs() {
		if own, ok := strings.CutPrefix(id, s.IDPrefix); ok {
			ids = append(ids, own)
		}
	}
	return ids
}

// Unknown implements expr.Environment.
func (s *Scope) Unknown(prefix, name string) *diag.Diagnostic {
	diagnostic := s.Workflow.ExplainHyphen(workflow.UnknownName(prefix, name), name)
	switch {
	case s.Workflow.LostNames && (prefix == "" || expr.IsParameterPrefix(prefix)):
		return diag.AlreadyReported()
	case prefix != "":
		if expr.IsOpenPrefix(prefix) {
			diagnostic.Rule, diagnostic.LacksInput = diag.BadPath, true
		}
		return expr.ListChoices(diagnostic, name, func() []string { return s.Visible(prefix) })
	case s.Workflow.IsOuterParameter(name):
		return diagnostic.Notef("a part sees only its own parameters: declare %s in %s, and pass it there as %[1]s: =%[1]s", name, s.Workflow.Name)
	case s.shared.Scene.IsMeasured(name):
		diagnostic.LacksInput = true
		diagnostic.Advise(diag.GiveMeasure)
	}
	return diagnostic.Suggest(name, func() []string { return append(s.Visible(""), expr.Prefixes...) })
}
