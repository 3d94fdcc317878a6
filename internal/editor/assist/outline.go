package assist

import (
	"context"
	"strings"

	"wfc/internal/analysis/outline"
	"wfc/internal/diag"
	"wfc/internal/lang/workflow"
)

// Heading is one entry of a file's outline: a parameter, a name under state, a part, or a step.
type Heading struct {
	Name, Detail string
	// Kind is empty for a parameter, and KindSet for state too.
	Kind workflow.Kind
	// At is all of it, and NameAt what to select, which lies in that.
	At, NameAt diag.Range
	Inner      []Heading
}

// Outline lists the parameters, the state, the parts and the tree of steps.
func (w Workspace) Outline(ctx context.Context, path string) (headings []Heading) {
	f := w.openWorkflow(ctx, path)
	if f == nil {
		return nil
	}
	for _, p := range f.Parameters {
		headings = append(headings, Heading{Name: p.Name, Detail: summary(p), At: p.At, NameAt: p.At})
	}
	for _, s := range f.State {
		headings = append(headings, Heading{Name: s.Name, Detail: "state", Kind: workflow.KindSet, At: s.NameAt, NameAt: s.NameAt})
	}
	for _, part := range f.Parts {
		h := Heading{Name: part.Name, Detail: "part", Kind: workflow.KindInclude, At: part.At, NameAt: part.At}
		if w := part.Workflow; w != nil && w.IsInline() && w.Syntax.Root.At.Start > part.At.Start {
			h.At.End, h.Inner = w.Syntax.Root.At.End, stepHeadings(w.Steps)
		}
		headings = append(headings, h)
	}
	return append(headings, stepHeadings(f.Steps)...)
}

func stepHeadings(steps []*workflow.Step) (headings []Heading) {
	for _, step := range steps {
		if step.Kind == "" || step.Broken && step.Kind != workflow.KindBlock {
			continue
		}
		what, about := outline.Title(step)
		h := Heading{Name: what + " " + about, Kind: step.Kind, At: step.Syntax.At, NameAt: step.At, Inner: stepHeadings(step.Steps)}
		if !h.At.Contains(h.NameAt) { // a merge has brought it in
			h.NameAt = h.At
		}
		var details []string
		if step.Loop != nil {
			details = append(details, step.Loop.String())
		}
		if step.Condition != nil {
			details = append(details, "if "+step.Condition.Source())
		}
		h.Detail = strings.Join(details, ", ")
		if step.Else != nil {
			key, otherwise := step.Syntax.Entry("else")
			all := key.At
			all.End = max(all.End, otherwise.At.End)
			h.Inner = append(h.Inner, Heading{
				Name: "else", Kind: workflow.KindBlock, At: all, NameAt: key.At, Inner: stepHeadings(step.Else),
			})
		}
		headings = append(headings, h)
	}
	return headings
}
