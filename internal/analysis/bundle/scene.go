package bundle

import (
	"math"
	"slices"

	"wfc/internal/analysis/symbolic"
	"wfc/internal/analysis/symbolic/term"
	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// scene makes the terms for the names of the scene.
//
// What a condition sees changes from call to call. So a name has a new term after each call that may
// change it, and a term that is no longer the newest cannot be written into a later condition.
type scene struct {
	terms   map[sceneKey]*term.Term
	changes map[string]int        // how often each name may have changed
	autos   map[*term.Term]string // the terms that $AUTO_ values came to
}

type sceneKey struct {
	name    string
	view    symbolic.View
	changes int
}

func newScene() scene {
	return scene{terms: map[sceneKey]*term.Term{}, changes: map[string]int{}, autos: map[*term.Term]string{}}
}

// SceneName implements symbolic.Backend.
func (f *flattener) SceneName(name string, view symbolic.View) *term.Term {
	if view == symbolic.Simulated {
		name = blender.ConditionName(name)
	}
	key := sceneKey{name: name, view: view}
	switch {
	case !blender.IsStandard(name):
		return nil
	case name == "dimensions":
		return f.List(f.sides(blender.Sides(), view)...)
	case view == symbolic.Simulated && blender.IsMeasured(name):
		key.view = symbolic.AsGiven
	case view == symbolic.Simulated:
		key.changes = f.scene.changes[name]
	}
	if f.scene.terms[key] == nil {
		symbol := sceneSymbol(name, key.view)
		f.scene.terms[key], f.inBraces[symbol] = f.Name(symbol), key.view == symbolic.InBraces
	}
	return f.scene.terms[key]
}

func (f *flattener) sides(names []string, view symbolic.View) (sides []*term.Term) {
	for _, name := range names {
		sides = append(sides, f.SceneName(name, view))
	}
	return sides
}

func sceneSymbol(name string, view symbolic.View) *term.Symbol {
	s := &term.Symbol{
		Name: name, Origin: term.Scene, Type: term.Number, Range: term.Interval{High: math.Inf(1)},
		IsVerbatim: true, MayBeMissing: blender.IsMeasured(name),
	}
	if view == symbolic.Simulated {
		s.Origin = term.Simulated
	}
	if name == "proportions" {
		s.Type = term.Other
	}
	for _, empty := range blender.Derive(value.Value{}) {
		if empty.Name == name {
			s.Type, s.IsWhole = term.TypeOf(empty.Value), empty.Value.IsNumber()
		}
	}
	if s.Type == term.Bool {
		s.Range.High = 1
	}
	return s
}

// Auto implements symbolic.Backend. It writes an $AUTO_ value out, and remembers its name for where it ends up as a whole argument.
func (f *flattener) Auto(name string) *term.Term {
	auto, _ := blender.FindAuto(name)
	names, factor, isList := auto.Formula()
	var t *term.Term
	switch sides := f.sides(names, symbolic.AsGiven); {
	case len(sides) == 0:
		return f.Number(factor)
	case isList:
		t = f.Apply("mul", f.List(sides...), f.Number(factor))
	default:
		t = f.Apply("*", f.Apply("min", f.List(sides...)), f.Number(factor))
	}
	f.scene.autos[t] = name
	return t
}

// recordCall records that the tool may have been called, by incrementing the change count of each scene name that the tool can modify. A
// later condition that reads one of those names then gets a new term for it.
func (s *scene) recordCall(tool string) {
	for _, name := range blender.FindTool(tool).Changes() {
		s.changes[name]++
	}
}

// checkScene returns the failure for a scene name in a term that the router would read otherwise here, or nil.
func (f *flattener) checkScene(t *term.Term, isCondition bool) (failure *term.Term) {
	t.Find(term.Scene|term.Simulated, func(inner *term.Term) bool {
		if inner.Kind == term.Name {
			failure = f.checkSceneName(inner, isCondition)
		}
		return failure != nil
	})
	return failure
}

func (f *flattener) checkSceneName(t *term.Term, isCondition bool) (failure *term.Term) {
	name := t.Symbol.Name
	switch {
	case slices.ContainsFunc(f.parameters, func(p *parameter) bool { return p.Name == name }):
		failure = f.Refuse(nil, "read the scene's %s, which a parameter of that name hides", name)
		failure.Problem.Notef("rename the parameter")
	case !isCondition || f.inBraces[t.Symbol]:
	case blender.IsMeasured(name):
		failure = f.Refuse(nil, "read the scene's %s in a condition", name)
		failure.Problem.Notef("make it a parameter, or choose between values with $CALCULATE(a if ... else b)")
	case f.scene.changes[name] > 0 && t != f.SceneName(name, symbolic.Simulated):
		failure = f.Refuse(nil, "remember what %s was before a call changed it", name)
		failure.Problem.Notef("it would test this again for the call at %s", f.At.FileLine()).Notef("give each call a condition of its own")
	}
	return failure
}

// sceneCondition returns the place of the innermost condition around a call that reads the scene, or else that of the call.
func (f *flattener) sceneCondition(call *workflow.Step) diag.Range {
	steps := []*workflow.Step{call}
	for block := range f.Stack.Blocks() {
		steps = append(steps, block.Step)
	}
	for _, step := range steps {
		for condition := range step.Condition.Formulas() {
			for _, read := range condition.Formula.Facts().Reads {
				if read.Binding.Kind == expr.Undeclared && (blender.IsStandard(read.Name) || read.Name == expr.Scene) {
					return read.Range()
				}
			}
		}
	}
	return call.At
}
