package workflow

import (
	"maps"
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/expr"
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
	MayBeLeftOut bool // it, or a step around it, has a condition or is optional
}

// Find lists the steps of w and its sub-workflows that could give a call this id.
func (x *IDIndex) Find(w *Workflow, id string) []Candidate {
	ids := x.of(w)
	found := slices.Clone(ids.literal[id])
	for _, c := range ids.built {
		if mayMatchID(c.Step.ID, id) {
			found = append(found, c)
		}
	}
	for _, include := range ids.includes {
		inner := id
		if include.Step.ID != nil {
			prefix, rest, cut := strings.Cut(id, "/")
			inner = rest
			if !cut || !mayMatchID(include.Step.ID, prefix) {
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

// mayMatchID reports whether an id as written in the file could expand to id. For an id with placeholders, it compares only the text
// before the first brace and after the last, so leg_{i} matches both leg_3 and leg_top. Any other id must match exactly.
func mayMatchID(written *Node, id string) bool {
	text := written.Written().AsString()
	first, last := strings.Index(text, "{"), strings.LastIndex(text, "}")
	if written.Constant || first < 0 || last < first {
		return text == id
	}
	return strings.HasPrefix(id, text[:first]) && strings.HasSuffix(id[first:], text[last+1:])
}

// UnknownResults returns an error for each results.ID, in a workflow or its parts, that neither an earlier step nor a stored result gives.
func UnknownResults(top *Workflow, stored []Setting) (unknown []*diag.Diagnostic) {
	var index IDIndex
	files := top.Files()
	for _, file := range files {
		for _, read := range file.References {
			id := read.Member
			isStored := func(s Setting) bool { return s.Name == id || strings.HasSuffix(s.Name, "/"+id) }
			if read.Name != expr.Results || read.Certainty != expr.Named || id == "" ||
				file.Declares(read.Name) || top.Broken || slices.ContainsFunc(stored, isStored) {
				continue
			}
			// A part that is included without an id of its own sees the ids of its callers.
			hasID := func(other *Workflow) bool { return (other == file || file != top) && index.Find(other, id) != nil }
			var diagnostic *diag.Diagnostic
			switch givers := index.Find(file, id); {
			case !slices.ContainsFunc(files, hasID):
				diagnostic = file.ExplainHyphen(diag.Errorf(diag.BadPath, read.Range(), "no step has the id %q", id), id).
					Suggest(id, index.Literals(file))
			case file == top && len(givers) == 1 && comesTooEarly(file, read, givers[0].Step):
				diagnostic = diag.Errorf(diag.BadPath, read.Range(), "%q has no result yet", id).
					Notef("it is the step at %s, and calls are made in order", givers[0].Step.At.FileLine())
			default:
				continue
			}
			diagnostic.Callers, unknown = file.Callers, append(unknown, diagnostic)
		}
	}
	return unknown
}

// comesTooEarly reports whether a step reads a result before the step that gives it. In a loop it may mean that of the last iteration.
func comesTooEarly(file *Workflow, read Reference, giver *Step) bool {
	return read.Site.Step != nil && !read.Site.Locals.InLoop() && !file.Gathered[read.Member] &&
		// An alias has the place of its anchor.
		giver.At.Source == file.Source && read.Site.Step.At.Start <= giver.At.Start && file.Syntax.Aliases == nil
}
