package workflow

import (
	"maps"
	"slices"
	"strings"

	"wfc/internal/diag"
)

// IDIndex finds the steps that could have an id, from how their ids are written.
// The zero IDIndex is ready to use.
type IDIndex struct {
	files map[*Workflow]*fileIDs
}

type fileIDs struct {
	literal  map[string][]Candidate
	built    []Candidate // those whose id has a placeholder
	includes []Candidate
}

// Candidate is a step that could have an id.
type Candidate struct {
	Step         *Step
	MayBeLeftOut bool // it, or a step round it, has a condition or is optional
}

// Find lists the steps of w and its sub-workflows that could give a call this id.
func (x *IDIndex) Find(w *Workflow, id string) []Candidate {
	ids := x.of(w)
	found := slices.Clone(ids.literal[id])
	for _, c := range ids.built {
		if couldBe(c.Step.ID, id) {
			found = append(found, c)
		}
	}
	for _, include := range ids.includes {
		inner := id
		if include.Step.ID != nil {
			prefix, rest, cut := strings.Cut(id, "/")
			inner = rest
			if !cut || !couldBe(include.Step.ID, prefix) {
				continue
			}
		}
		for _, c := range x.Find(include.Step.Child, inner) {
			found = append(found, Candidate{c.Step, c.MayBeLeftOut || include.MayBeLeftOut})
		}
	}
	return found
}

// Literals lists, when asked, the ids that w writes without placeholders.
func (x *IDIndex) Literals(w *Workflow) func() []string {
	return func() []string { return slices.Sorted(maps.Keys(x.of(w).literal)) }
}

// UnknownDependency is the error for a depends_on whose id no step has. ids lists those to suggest.
func UnknownDependency(id string, at diag.Range, ids func() []string) *diag.Diagnostic {
	return diag.Errorf(diag.UnknownDependency, at, "no step has the id %q", id).Suggest(id, ids)
}

func (x *IDIndex) of(w *Workflow) *fileIDs {
	if x.files == nil {
		x.files = map[*Workflow]*fileIDs{}
	}
	if x.files[w] == nil {
		x.files[w] = &fileIDs{literal: map[string][]Candidate{}}
		x.files[w].add(w.Steps, false)
	}
	return x.files[w]
}

func (ids *fileIDs) add(steps []*Step, outerMayBeLeftOut bool) {
	for _, step := range steps {
		c := Candidate{step, outerMayBeLeftOut || step.Condition != nil || !step.IsCore()}
		switch {
		case step.ID == nil:
		case step.ID.Constant:
			ids.literal[step.ID.Value.AsString()] = append(ids.literal[step.ID.Value.AsString()], c)
		default:
			ids.built = append(ids.built, c)
		}
		if step.Child != nil {
			ids.includes = append(ids.includes, c)
		}
		ids.add(step.Steps, c.MayBeLeftOut)
		ids.add(step.Else, c.MayBeLeftOut)
	}
}

// couldBe compares the text before a template's first brace and after its last.
func couldBe(written *Node, id string) bool {
	text := written.Written().AsString()
	first, last := strings.Index(text, "{"), strings.LastIndex(text, "}")
	if written.Constant || first < 0 || last < first {
		return text == id
	}
	return strings.HasPrefix(id, text[:first]) && strings.HasSuffix(id[first:], text[last+1:])
}
