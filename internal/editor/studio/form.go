package studio

import (
	"context"
	"strings"

	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/edit"
	"wfc/internal/lang/syntax"
	"wfc/internal/lang/workflow"
)

type formRequest struct {
	Step string `json:"step"` // its key
}

// form is what the page needs to show and change one step.
type form struct {
	Step   string        `json:"step"`
	Kind   workflow.Kind `json:"kind"`
	Source string        `json:"source"`
	// Part is the name of the part or shape, which is then the key of its params.
	Part string `json:"part"`
	// IsEdition2 says that the step can have for and a frame.
	IsEdition2 bool    `json:"isEdition2"`
	Fields     []field `json:"fields"`
	// Offers has the values to offer for the step's tool or file.
	Offers []string `json:"offers"`
	// Arguments are the keys that its params can have, with the values to offer for each.
	Arguments map[string][]string `json:"arguments"`
}

// field is a piece of a step as a form shows it: a scalar with its text, or a list or mapping with its items.
type field struct {
	Key string `json:"key"`
	// Text is a scalar's plain text, for a form field that accepts only text. Typed is the value as a user would type it into a field
	// that accepts any type, where the string "10" needs its quotes.
	Text   string  `json:"text"`
	Typed  string  `json:"typed"`
	Items  []field `json:"items,omitempty"`
	IsList bool    `json:"isList,omitempty"`
}

func fieldOf(key string, n *syntax.Node, depth int) field {
	const deepest, mostItems = 3, 60
	f := field{Key: key, Text: strings.TrimRight(n.Text, "\n"), IsList: n.Kind == syntax.Sequence}
	if depth > 0 {
		f.Typed = edit.AsTyped(edit.Data(n))
	}
	for i := 0; i < len(n.Items) && depth < deepest && (depth < 2 || len(n.Items) <= mostItems); i++ {
		if key := (syntax.Link{Parent: n, Index: i}).Key(); depth > 0 || key != "steps" && key != "else" {
			f.Items = append(f.Items, fieldOf(key, n.Items[i], depth+1))
		}
	}
	return f
}

// form returns nil for a step that is gone. While the file is broken, it describes the step as the page still shows it.
func (s *Server) form(ctx context.Context, _ *project, q formRequest) (*form, error) {
	p := s.shown()
	if p == nil || p.node(q.Step) == nil {
		return nil, nil
	}
	n := p.node(q.Step)
	f := &form{
		Step: n.Key, Kind: n.Kind, Source: sourceOf(n.step.Syntax.At), Fields: append([]field{}, fieldOf("", n.step.Syntax, 0).Items...),
		Offers: blender.ToolNames(), Arguments: argumentsOf(n.step.Step),
	}
	f.Part, f.IsEdition2 = n.step.Part, p.job.Workflow.IsEdition2
	if caller := n.step.Caller(); caller != nil {
		f.IsEdition2 = caller.Child.IsEdition2
	}
	if n.Kind == workflow.KindInclude && f.Part == "" {
		f.Offers = partsFor(ctx, n.File)
	}
	return f, nil
}

// sourceOf returns the lines of a step, without the indentation that they share.
func sourceOf(at diag.Range) string {
	const longest = 20_000
	indent := strings.Repeat(" ", at.From().Column-1)
	return diag.Shorten(strings.ReplaceAll(strings.ReplaceAll(at.Text(), "\r\n", "\n"), "\n"+indent, "\n"), longest)
}

func argumentsOf(step *workflow.Step) map[string][]string {
	arguments := map[string][]string{}
	if step.Child != nil {
		for _, p := range step.Child.Offered() {
			arguments[p.Name] = append([]string{}, p.EnumTexts()...)
			for _, word := range workflow.Examples(step.Child, p.Name) {
				arguments[p.Name] = append(arguments[p.Name], word.AsString())
			}
		}
	} else if tool := step.Syntax.Get("tool"); tool != nil {
		for _, name := range blender.FindTool(tool.Text).Arguments() {
			arguments[name] = append([]string{}, blender.FindTool(tool.Text).Words(name)...)
		}
	}
	return arguments
}
