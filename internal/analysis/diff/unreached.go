package diff

import (
	"slices"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/workflow"
	"wfc/internal/resolve"
	"wfc/internal/value"
)

func noteReached(reached map[*workflow.Step]bool, event flow.Event) {
	if (event.Kind == flow.Taken || event.Kind == flow.Skipped && event.Step.Else != nil) && !event.Step.At.IsBuiltIn() {
		reached[event.Step] = true
	}
}

// unreachedSteps finds the changes of which a sweep can say nothing, since none of its inputs has led there.
func (p *Pair) unreachedSteps() []diag.Range {
	if len(p.workflows()) < 2 || p.Old.Workflow.IsCallList || p.New.Workflow.IsCallList {
		return nil
	}
	if len(p.reached[0]) == len(allSteps(p.Old.Workflow)) && len(p.reached[1]) == len(allSteps(p.New.Workflow)) {
		return nil
	}
	// A step that was edited is on both sides, and its new place says enough.
	if places := newUnreachedSearch(p.New.Workflow, p.Old.Workflow, p.reached[1]).places; places != nil {
		return places
	}
	return newUnreachedSearch(p.Old.Workflow, p.New.Workflow, p.reached[0]).places
}

// unreachedSearch walks one side. A step counts as changed if its own text has, or that of a step around it, or a name that it reads.
type unreachedSearch struct {
	reached  map[*workflow.Step]bool
	isEdited map[*workflow.Step]bool
	// inOther holds the declarations of the other side's parameters and state, in all its files.
	inOther map[string]bool
	visited map[visit]bool
	places  []diag.Range
}

// visit is one walk through a part, whose caller has changed or not.
type visit struct {
	part      *workflow.Workflow
	isChanged bool
}

func newUnreachedSearch(w, other *workflow.Workflow, reached map[*workflow.Step]bool) *unreachedSearch {
	s := &unreachedSearch{reached: reached, isEdited: map[*workflow.Step]bool{}, inOther: map[string]bool{}, visited: map[visit]bool{}}
	for _, step := range editedSteps(w, other) {
		s.isEdited[step] = true
	}
	for _, file := range other.Files() {
		for _, name := range slices.Concat(file.ParameterNames(), file.StateNames()) {
			s.inOther[declarationOf(file, name)] = true
		}
	}
	s.walk(w, w.Steps, false)
	return s
}

// walk lists each changed step that was not reached.
func (s *unreachedSearch) walk(file *workflow.Workflow, steps []*workflow.Step, isOuterChanged bool) {
	for _, step := range steps {
		if s.reached[step] && step.Kind != workflow.KindBlock && step.Child == nil {
			continue
		}
		isChanged := isOuterChanged || s.isEdited[step] || s.readsChangedName(file, step.Sites, map[string]bool{})
		if isChanged && !s.reached[step] {
			if !slices.Contains(s.places, step.At) {
				s.places = append(s.places, step.At)
			}
			continue
		}
		s.walk(file, slices.Concat(step.Steps, step.Else), isChanged)
		if v := (visit{step.Child, isChanged}); step.Child != nil && !step.IsShape() && !s.visited[v] {
			s.visited[v] = true
			s.walk(step.Child, step.Child.Steps, isChanged)
		}
	}
}

// readsChangedName also follows computed parameters and state. seen holds the names that it has looked at.
func (s *unreachedSearch) readsChangedName(file *workflow.Workflow, sites []*workflow.Site, seen map[string]bool) bool {
	for _, site := range sites {
		for facts := range site.Facts() {
			for i := range facts.Reads {
				name := resolve.Subject(file, &facts.Reads[i])
				if facts.Reads[i].Binding.Kind == expr.Local || !file.Declares(name) || seen[name] {
					continue
				}
				seen[name] = true
				if !s.inOther[declarationOf(file, name)] || s.readsChangedName(file, sitesThatSet(file, name), seen) {
					return true
				}
			}
		}
	}
	return false
}

// declarationOf returns, as text, all that gives a parameter or state its values.
func declarationOf(file *workflow.Workflow, name string) string {
	parts := []string{name}
	if p := file.Parameter(name); p != nil {
		parts = append(parts, describe(p).Field("default").String(), describe(p).Field("computed").String())
	} else if slot, isState := file.StateSlot(name); isState {
		parts = append(parts, file.State[slot].Value.String())
	}
	for _, modifier := range file.Modifiers {
		for _, setting := range modifier.Settings {
			if setting.Name == name {
				parts = append(parts, modifier.Phrase, setting.Value.String())
			}
		}
	}
	for _, variant := range file.Variants {
		for _, setting := range variant.Settings {
			if setting.Name == name {
				parts = append(parts, variant.Name, setting.Value.String())
			}
		}
	}
	for _, step := range stepsThatSet(file, name) {
		parts = append(parts, canonicalText(step))
	}
	return value.Strings(parts).String()
}

func stepsThatSet(file *workflow.Workflow, name string) (steps []*workflow.Step) {
	if !file.IsState(name) {
		return nil
	}
	for step := range workflow.All(file.Steps) {
		isOutput := func(output workflow.Output) bool { return output.State == name }
		if step.Kind == workflow.KindSet && step.Params.Keys.Index(name) >= 0 || slices.ContainsFunc(step.Outputs, isOutput) {
			steps = append(steps, step)
		}
	}
	return steps
}

func sitesThatSet(file *workflow.Workflow, name string) (sites []*workflow.Site) {
	if p := file.Parameter(name); p != nil && p.Site != nil {
		return []*workflow.Site{p.Site}
	}
	for _, step := range stepsThatSet(file, name) {
		sites = append(sites, step.Sites...)
	}
	return sites
}
