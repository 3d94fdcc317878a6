package resolve

import (
	"maps"
	"slices"

	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
)

// Inputs is what decides, beside the files themselves, which names are known.
type Inputs struct {
	// Parameters are the names given to the top file, and Context those given to the scene.
	Parameters, Context []string
	// Prompt chooses the modifiers that give their names. If it is nil, all do.
	Prompt *string
}

// Names says whether the names that some files read are known, in every branch and without expanding.
// A name is known if it is declared, is built in, or is given by the inputs, a modifier or any caller.
type Names struct {
	given map[*workflow.Workflow]map[string]bool
}

// NewNames prepares the answers for a resolved workflow and its sub-workflows.
func NewNames(top *workflow.Workflow, inputs Inputs) Names {
	n, files := Names{map[*workflow.Workflow]map[string]bool{}}, top.Files()
	give := func(file *workflow.Workflow, names ...string) {
		if n.given[file] == nil {
			n.given[file] = map[string]bool{}
		}
		for _, name := range names {
			n.given[file][name] = true
		}
	}
	give(top, inputs.Parameters...)
	for _, file := range files {
		give(file, inputs.Context...)
		modifiers := file.Modifiers
		if inputs.Prompt != nil {
			modifiers = file.ModifiersFor(*inputs.Prompt)
		}
		for _, modifier := range modifiers {
			for _, setting := range modifier.Settings {
				give(file, setting.Name)
			}
		}
		for _, variant := range file.Variants {
			for _, setting := range variant.Settings {
				give(file, setting.Name)
			}
		}
		for step := range workflow.All(file.Steps) {
			if step.Child != nil {
				give(step.Child, step.Params.Keys.Names()...)
			}
			if step.Child != nil && step.Params.Formula != nil { // its map may have any name
				give(step.Child, slices.DeleteFunc(slices.Collect(maps.Keys(step.Child.Mentioned)), expr.IsPrefix)...)
			}
		}
	}
	return n
}

// IsGiven reports whether the inputs, a modifier or a caller give a name to a file.
func (n Names) IsGiven(file *workflow.Workflow, name string) bool { return n.given[file][name] }

// Knows reports whether a bare name that no loop or let binds has a meaning in a file.
func (n Names) Knows(file *workflow.Workflow, name string) bool {
	return file.Declares(name) || n.IsGiven(file, name) || isBuiltIn(name)
}

// KnowsAt is Knows for a name that a loop or let may bind.
func (n Names) KnowsAt(file *workflow.Workflow, site *workflow.Site, name string) bool {
	return n.Knows(file, name) || site.Binds(file, name)
}

// isBuiltIn reports whether a name is a constant, or one that any scene may have.
func isBuiltIn(name string) bool {
	_, isConstant := expr.Constant(name)
	return isConstant || blender.IsStandard(name)
}

// NeedsInput reports whether a reference is to a bare name that only an input can give a meaning.
func NeedsInput(reference workflow.Reference) bool {
	return reference.Certainty == expr.Named && reference.Binding.Kind == expr.Undeclared &&
		!expr.IsPrefix(reference.Name) && !isBuiltIn(reference.Name)
}

// Check returns the error for a reference that cannot be read, or nil. A name that
// is built at run time, or that a script or a JSONPath mentions, is never an error.
func (n Names) Check(file *workflow.Workflow, reference workflow.Reference) *diag.Diagnostic {
	var diagnostic *diag.Diagnostic
	switch subject := Subject(file, reference.Read); {
	case reference.Certainty != expr.Named || file.LostNames:
		return nil
	case reference.Site.Parameter != nil && file.Bind(subject).Kind == expr.State:
		diagnostic = workflow.StateInComputed(subject)
	case n.Knows(file, reference.Name):
		return nil
	case expr.IsPrefix(reference.Name):
		diagnostic = n.checkMember(file, reference)
		if diagnostic == nil {
			return nil
		}
	default:
		diagnostic = file.ExplainHyphen(workflow.UnknownName("", reference.Name), reference.Name).
			Suggest(reference.Name, func() []string { return candidates(file, reference.Site.Locals) })
	}
	return diagnostic.Place(reference.Range())
}

// Subject returns the name in a file that a read is about: w in both w and this.w.
func Subject(file *workflow.Workflow, read *expr.Read) string {
	switch read.Name {
	case expr.This, expr.Inputs, expr.OldState, expr.OldComputed:
		if !file.Declares(read.Name) {
			return read.Member
		}
	}
	return read.Name
}

func candidates(file *workflow.Workflow, locals *workflow.Locals) []string {
	names := slices.Concat(file.ParameterNames(), file.StateNames(), expr.Prefixes)
	for ; locals != nil; locals = locals.Outer {
		names = append(names, locals.Name)
	}
	return append(names, blender.StandardNames()...)
}

func (n Names) checkMember(file *workflow.Workflow, reference workflow.Reference) *diag.Diagnostic {
	member := reference.Member
	p, isGiven, isThere := file.Parameter(member), n.IsGiven(file, member), false
	names := file.ParameterNames
	switch reference.Name {
	case expr.Loop:
		if !reference.Site.Locals.InLoop() {
			return workflow.OutsideLoop()
		}
		isThere, names = slices.Contains(expr.LoopMembers, member), func() []string { return expr.LoopMembers }
	case expr.Inputs:
		if p != nil && p.Computed != nil && !isGiven {
			return workflow.ComputedInput(member)
		}
		isThere = p != nil || isGiven
	case expr.This:
		isThere = file.Declares(member) || isGiven
	case expr.OldState:
		isThere, names = file.IsState(member), file.StateNames
	case expr.OldComputed:
		isThere = p != nil && p.Computed != nil
	}
	if isThere || member == "" || expr.IsOpenPrefix(reference.Name) {
		return nil
	}
	return file.ExplainHyphen(workflow.UnknownName(reference.Name, member), member).Suggest(member, names)
}
