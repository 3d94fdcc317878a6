package lint

import (
	"slices"
	"strings"

	"wfc/internal/workflow"
)

// idIndex finds the steps that could have an id, from how their ids are written.
// The zero idIndex is ready to use.
type idIndex struct {
	files map[*workflow.Workflow]*fileIDs
}

type fileIDs struct {
	literal  map[string][]candidate
	built    []candidate // those whose id has a placeholder
	includes []candidate
}

type candidate struct {
	step         *workflow.Step
	mayBeLeftOut bool // it, or a step round it, has a condition or is optional
}

func (x *idIndex) find(w *workflow.Workflow, id string) []candidate {
	ids := x.of(w)
	found := slices.Clone(ids.literal[id])
	for _, c := range ids.built {
		if couldBe(c.step.ID, id) {
			found = append(found, c)
		}
	}
	for _, include := range ids.includes {
		inner := id
		if include.step.ID != nil {
			prefix, rest, cut := strings.Cut(id, "/")
			if inner = rest; !cut || !couldBe(include.step.ID, prefix) {
				continue
			}
		}
		for _, c := range x.find(include.step.Child, inner) {
			found = append(found, candidate{c.step, c.mayBeLeftOut || include.mayBeLeftOut})
		}
	}
	return found
}

func (x *idIndex) of(w *workflow.Workflow) *fileIDs {
	if x.files == nil {
		x.files = map[*workflow.Workflow]*fileIDs{}
	}
	if x.files[w] == nil {
		x.files[w] = &fileIDs{literal: map[string][]candidate{}}
		x.files[w].add(w.Steps, false)
	}
	return x.files[w]
}

func (ids *fileIDs) add(steps []*workflow.Step, outerMayBeLeftOut bool) {
	for _, step := range steps {
		c := candidate{step, outerMayBeLeftOut || step.Condition != nil || !step.IsCore()}
		switch {
		case step.ID == nil:
		case step.ID.Constant:
			ids.literal[step.ID.Value.Text()] = append(ids.literal[step.ID.Value.Text()], c)
		default:
			ids.built = append(ids.built, c)
		}
		if step.Child != nil {
			ids.includes = append(ids.includes, c)
		}
		ids.add(step.Steps, c.mayBeLeftOut)
		ids.add(step.Else, c.mayBeLeftOut)
	}
}

// couldBe compares the text before a template's first brace and after its last.
func couldBe(written *workflow.Node, id string) bool {
	text := written.Written().Text()
	first, last := strings.Index(text, "{"), strings.LastIndex(text, "}")
	if written.Constant || first < 0 || last < first {
		return text == id
	}
	return strings.HasPrefix(id, text[:first]) && strings.HasSuffix(id[first:], text[last+1:])
}
