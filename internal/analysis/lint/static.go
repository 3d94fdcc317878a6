package lint

import (
	"slices"

	"wfc/internal/blender"
	"wfc/internal/compile"
	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// file is one workflow file under static checks.
type file struct {
	*checker
	*workflow.Workflow
	given map[string]bool // the names that inputs, modifiers or callers give it
}

// checkText applies the rules that need no expansion, to every branch of every file.
func (c *checker) checkText() {
	compile.WarnOfOldPrefixes(c.top, c.Base, &c.diagnostics)
	for _, w := range c.top.Files() {
		f := &file{checker: c, Workflow: w, given: c.namesGivenTo(w)}
		f.defaultMismatches()
		f.splitGroups(w.Steps)
		f.writtenDuplicates(w.Steps, map[string]*workflow.Step{})
		for site := range w.Sites() {
			f.unknownNames(site)
			f.constantFaults(site)
			f.impossibleComparisons(site)
			f.strayDollars(site)
		}
		for step := range workflow.All(w.Steps) {
			f.shadowedNames(step)
			f.constantRanges(step)
			f.ambiguousScalars(step)
			f.includeArguments(step)
			if c.Tools != nil {
				f.add(c.Tools.CheckStep(step)...)
			}
		}
		if w == c.top {
			f.writtenDependencies()
			if c.Portable {
				f.portability()
			}
		}
	}
}

func (c *checker) add(diagnostics ...*diag.Diagnostic) {
	for _, diagnostic := range diagnostics {
		c.diagnostics.Add(diagnostic)
	}
}

func (c *checker) namesGivenTo(w *workflow.Workflow) map[string]bool {
	given := map[string]bool{}
	for _, modifier := range w.Modifiers {
		for _, setting := range modifier.Settings {
			given[setting.Name] = true
		}
	}
	for _, setting := range c.Base.Context {
		given[setting.Name] = true
	}
	if w == c.top {
		for _, read := range w.Reads() {
			given[read.Name] = given[read.Name] || c.Base.GivesParameter(read.Name)
			given[read.Member] = given[read.Member] || c.Base.GivesParameter(read.Member)
		}
		return given
	}
	for _, caller := range c.top.Files() {
		for step := range workflow.All(caller.Steps) {
			if step.Child == w {
				for _, name := range step.Params.Keys.Names() {
					given[name] = true
				}
			}
		}
	}
	return given
}

func (f *file) knows(name string, locals *workflow.Locals) bool {
	return locals.Find(name) != nil || f.Declares(name) || f.given[name] || scope.IsBuiltIn(name)
}

func (f *file) unknownNames(site workflow.Site) {
	for read := range site.FreeReads() {
		var diagnostic *diag.Diagnostic
		switch {
		case read.Certainty != expr.Named:
		case site.Parameter != nil && f.isState(read):
			diagnostic = scope.StateInComputed(f.subject(read))
		case f.knows(read.Name, nil):
		case expr.IsPrefix(read.Name):
			diagnostic = f.unknownMember(read, site)
		default:
			diagnostic = diag.Errorf(diag.UnknownName, diag.Range{}, "unknown name %q", read.Name).
				Suggest(read.Name, func() []string { return f.candidates(site.Locals) })
		}
		if diagnostic != nil {
			f.add(diagnostic.Place(read.Range()))
		}
	}
}

// subject returns the name of this file that a read means: w in both w and this.w.
func (f *file) subject(read expr.Read) string {
	switch read.Name {
	case expr.This, expr.Inputs, expr.OldState, expr.OldComputed:
		if !f.Declares(read.Name) {
			return read.Member
		}
	}
	return read.Name
}

func (f *file) isState(read expr.Read) bool {
	return f.IsState(f.subject(read)) && f.Parameter(f.subject(read)) == nil
}

func (f *file) candidates(locals *workflow.Locals) []string {
	names := slices.Concat(f.ParameterNames(), f.StateNames(), expr.Prefixes(), blender.Sides(), blender.Counts())
	for ; locals != nil; locals = locals.Outer {
		names = append(names, locals.Name)
	}
	return append(names, "current_mode", "has_selection", "active_object", "min_dim", "max_dim", "dimensions")
}

func (f *file) unknownMember(read expr.Read, site workflow.Site) *diag.Diagnostic {
	p, isThere := f.Parameter(read.Member), false
	names := f.ParameterNames
	switch read.Name {
	case expr.Loop:
		if !site.Locals.InLoop() {
			return scope.OutsideLoop()
		}
		isThere, names = slices.Contains(scope.LoopMembers(), read.Member), scope.LoopMembers
	case expr.Inputs:
		if p != nil && p.Computed != nil && !f.given[read.Member] {
			return scope.ComputedInput(read.Member)
		}
		isThere = p != nil || f.given[read.Member]
	case expr.This:
		isThere = f.Declares(read.Member) || f.given[read.Member]
	case expr.OldState:
		isThere, names = f.IsState(read.Member), f.StateNames
	case expr.OldComputed:
		isThere = p != nil && p.Computed != nil
	}
	if isThere || read.Member == "" || expr.IsOpenPrefix(read.Name) {
		return nil
	}
	return diag.Errorf(diag.UnknownName, diag.Range{}, "%s. has no %q", read.Name, read.Member).Suggest(read.Member, names)
}

// constantFaults evaluates the formulas that read nothing, wherever they stand.
func (f *file) constantFaults(site workflow.Site) {
	for leaf := range site.Node.Formulas() {
		if facts := leaf.Formula.Facts(); facts.Computed && facts.Reads == nil && !facts.Varies && !facts.UsesAuto {
			if _, diagnostic := f.machine.Eval(leaf.Formula, nil); diagnostic != nil {
				f.add(diagnostic)
			}
		}
	}
}

func (f *file) constantRanges(step *workflow.Step) {
	if step.Loop == nil {
		return
	}
	for _, bounds := range step.Loop.Ranges {
		for _, end := range []*workflow.Node{bounds.From, bounds.To} {
			number, err := value.ParseNumber(end.Source())
			if _, isWhole := number.Whole(); err == nil && !isWhole {
				f.add(diag.Errorf(diag.BadLoop, end.At, "the ends of a range must be whole numbers, not %s", number))
			}
		}
	}
}

// includeArguments checks what a step passes to a sub-workflow, as far as it is written out.
func (f *file) includeArguments(step *workflow.Step) {
	if step.Child == nil || step.Child.Broken {
		return
	}
	for i, name := range step.Params.Keys.Names() {
		n, p := step.Params.Items[i], step.Child.Parameter(name)
		switch {
		case !step.Child.Takes(name) && !splicesText(step.Child):
			f.add(scope.UnknownParameter(step.Child, name, step.Params.KeyAt[i]))
		case p != nil && !p.Broken && n.Constant && !n.Value.IsNull():
			v, diagnostic := p.Convert(n.Value, n.At)
			if diagnostic == nil {
				_, diagnostic = p.Fit(v, n.At)
			}
			if diagnostic != nil {
				f.add(diagnostic)
			}
		}
	}
}

// splicesText reports whether a placeholder of w might put a name into an expression.
func splicesText(w *workflow.Workflow) bool {
	for site := range w.Sites() {
		for facts := range site.Facts() {
			if slices.ContainsFunc(facts.Reads, func(read expr.Read) bool { return read.Use >= expr.Inserted }) {
				return true
			}
		}
	}
	return false
}
