package studio

import (
	"context"
	"slices"
	"strings"

	"wfc/internal/analysis/explain"
	"wfc/internal/analysis/outline"
	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/editor/edit"
	"wfc/internal/lang/flow"
	"wfc/internal/lang/syntax"
	"wfc/internal/lang/workflow"
)

// callsOnPage is how many of a step's calls the inspector lists at once.
const callsOnPage = 50

type inspectRequest struct {
	Inputs Inputs `json:"inputs"`
	Node   string `json:"node"` // its ID
	// The call to explain is the step's first that has at least this number, and this position among the step's own. Or else it is its last.
	Call     int `json:"call"`
	Position int `json:"position"`
}

type inspection struct {
	Revision string `json:"revision"`
	Node     string `json:"node"`
	Source   string `json:"source"`
	Form     field  `json:"form"`
	// Arguments are the keys that its params can have, with the values to offer for each.
	Arguments map[string][]string `json:"arguments"`
	Reasons   []string            `json:"reasons"`
	// Calls is the page that has Chosen. Before counts those on the earlier pages, and Count all.
	Calls  []callNote    `json:"calls"`
	Before int           `json:"before"`
	Count  int           `json:"count"`
	Chosen *explain.Call `json:"chosen"`
}

// field is a piece of a step as a form shows it: a scalar with its text, or a list or mapping with its items.
type field struct {
	Key string `json:"key"`
	// Text is a scalar as it reads where only text can stand, and Typed as it is typed where any value can.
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

func (s *Server) inspect(ctx context.Context, p *project, q inspectRequest) (*inspection, error) {
	i := slices.IndexFunc(p.nodes, func(n *node) bool { return n.ID == q.Node })
	if i < 0 {
		return nil, nil
	}
	n := p.nodes[i]
	in := &inspection{
		Revision: p.revision, Node: n.ID, Source: sourceOf(n.step.Syntax.At), Form: fieldOf("", n.step.Syntax, 0),
		Arguments: argumentsOf(n.step), Reasons: []string{}, Calls: []callNote{},
	}
	if !p.canExpand() {
		return in, nil
	}
	job, err := p.jobFor(ctx, q.Inputs)
	if err != nil {
		return nil, err
	}
	var all []callNote
	chosen := 0
	o, err := outline.Build(ctx, job, new(diag.List), func(o *outline.Outline, call *flow.Call) {
		if !n.leadsTo(call) {
			return
		}
		if all = append(all, noteOf(call, o.Calls, nil)); in.Chosen == nil || in.Chosen.Number < q.Call || chosen < q.Position {
			in.Chosen, chosen = new(explain.TraceCall(o, call)), len(all)-1
		}
	})
	in.Before, in.Count = chosen/callsOnPage*callsOnPage, len(all)
	in.Calls = append(in.Calls, all[in.Before:min(len(all), in.Before+callsOnPage)]...)
	p.match(p.steps, o.Steps, func(other *node, step *outline.Step) {
		if other == n {
			in.Reasons = explain.Reasons(step)
		}
	})
	return in, err
}

// leadsTo reports whether a call comes from the node's step, in this place of the canvas.
func (n *node) leadsTo(call *flow.Call) bool {
	where, isInside := call.Frame, call.Step == n.step
	for block := range call.Frame.Blocks() {
		if block.Step == n.step {
			where, isInside = block.Where, true
		}
	}
	for caller := n.caller; caller != nil && isInside; caller = caller.caller {
		block := where.Caller()
		if isInside = block != nil && block.Step == caller.step; isInside {
			where = block.Where
		}
	}
	return isInside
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
		for _, p := range step.Child.Parameters {
			arguments[p.Name] = append([]string{}, p.EnumTexts()...)
		}
	} else if tool := step.Syntax.Get("tool"); tool != nil {
		for _, name := range blender.FindTool(tool.Text).Arguments() {
			arguments[name] = append([]string{}, blender.FindTool(tool.Text).Words(name)...)
		}
	}
	return arguments
}
