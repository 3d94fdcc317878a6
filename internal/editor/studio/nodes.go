package studio

import (
	"slices"
	"strconv"
	"strings"

	"wfc/internal/analysis/outline"
	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/edit"
	"wfc/internal/lang/workflow"
)

// mostNodes bounds the canvas. Past it, sub-workflows no longer open, since a few files can include each other a million times.
const mostNodes = 100_000

// node is a step in one place of the canvas. A part's steps have nodes under each step that includes it.
type node struct {
	// Key stays the same while the step is changed and moved: its identity, after those of the steps that include its file.
	Key string `json:"key"`
	// ID is its place: the paths of the steps that lead to it.
	ID string `json:"id"`
	// File and Path say where it is written.
	File string    `json:"file"`
	Path edit.Path `json:"path"`
	Line int       `json:"line"`

	Kind        workflow.Kind `json:"kind"`
	Title       string        `json:"title"`
	About       string        `json:"about,omitempty"`
	Description string        `json:"description,omitempty"`
	Loop        string        `json:"loop,omitempty"`
	Condition   string        `json:"condition,omitempty"`
	IsOptional  bool          `json:"isOptional,omitempty"`

	// These hold positions among all nodes. Parent is -1 at the top.
	Parent int   `json:"parent"`
	Steps  []int `json:"steps,omitempty"`
	Else   []int `json:"else,omitempty"`
	// Part is the file of a sub-workflow that can be opened.
	Part string `json:"part,omitempty"`

	step     *workflow.Step
	position int
	caller   *node // the step that includes its file
}

// grow adds the nodes of a list of steps, and returns their positions.
func (p *project) grow(in *workflow.Workflow, steps []*workflow.Step, parent *node, list edit.Path) (positions []int) {
	for i, step := range steps {
		n := describe(step)
		n.Key = strconv.Itoa(p.identities[step])
		n.File, n.Path, n.Parent, n.position = in.Source.Name, append(slices.Clip(list), strconv.Itoa(i)), -1, len(p.nodes)
		n.ID = strings.Join(n.Path, "/")
		if parent != nil {
			n.Parent, n.caller = parent.position, parent.caller
			if parent.Part != "" {
				n.caller = parent
			}
		}
		if n.caller != nil {
			n.ID, n.Key = n.caller.ID+">"+n.ID, n.caller.Key+">"+n.Key
		}
		p.nodes, positions = append(p.nodes, n), append(positions, n.position)
		n.Steps, n.Else = p.grow(in, step.Steps, n, append(slices.Clip(n.Path), "steps")), p.grow(in, step.Else, n, append(slices.Clip(n.Path), "else"))
		if step.Child != nil && len(p.nodes) < mostNodes {
			n.Part = step.Child.Source.Name
			n.Steps = p.grow(step.Child, step.Child.Steps, n, edit.Path{"steps"})
		}
	}
	return positions
}

func describe(step *workflow.Step) *node {
	n := &node{
		Kind: step.Kind, Title: "unfinished step", Line: step.Syntax.At.From().Line,
		Description: step.Description, IsOptional: !step.IsCore(), step: step,
	}
	if written := step.Syntax.Get(string(step.Kind)); step.Broken && written != nil && written.Text != "" {
		n.Title = written.Text
	} else if !step.Broken {
		n.Title, n.About = outline.Title(step)
	}
	if step.Kind == workflow.KindInclude && n.About == "" && step.Params != nil {
		n.About = blender.Subject("", step.Params.Written())
	}
	if step.Loop != nil {
		n.Loop = diag.Shorten(step.Loop.String(), 200)
	}
	if condition := step.Syntax.Get("condition"); condition != nil {
		n.Condition = diag.Shorten(strings.Join(strings.Fields(condition.Text), " "), 200)
	}
	return n
}

// node returns nil for a step that the files no longer have.
func (p *project) node(key string) *node {
	if i := slices.IndexFunc(p.nodes, func(n *node) bool { return n.Key == key }); i >= 0 {
		return p.nodes[i]
	}
	return nil
}

// keyOf returns that of the innermost node that a diagnostic is about, or "".
func (p *project) keyOf(d *diag.Diagnostic) string {
	isAbout := func(n *node) bool {
		caller := n.caller
		for _, at := range d.Callers {
			if caller == nil || !isAt(caller.step.At, at) {
				return false
			}
			caller = caller.caller
		}
		return isAt(n.step.Syntax.At, d.At)
	}
	found := slices.IndexFunc(p.nodes, isAbout)
	for inner := found; inner >= 0; {
		found = inner
		children := slices.Concat(p.nodes[found].Steps, p.nodes[found].Else)
		inner = slices.IndexFunc(children, func(i int) bool { return isAbout(p.nodes[i]) })
		if inner >= 0 {
			inner = children[inner]
		}
	}
	if found < 0 {
		return ""
	}
	return p.nodes[found].Key
}

// isAt compares files by name, since lint has loaded them for itself.
func isAt(outer, inner diag.Range) bool {
	return outer.Source.Name == inner.Source.Name && outer.Start <= inner.Start && inner.Start <= outer.End
}

// match calls visit for each node that an expansion's outline has a step for.
func (p *project) match(positions []int, steps []*outline.Step, visit func(*node, *outline.Step)) {
	for i, step := range steps[:min(len(steps), len(positions))] {
		n := p.nodes[positions[i]]
		visit(n, step)
		p.match(n.Steps, step.Inner, visit)
		p.match(n.Else, step.Otherwise, visit)
	}
}

// structure is what the page needs to know of the files, whatever the inputs.
type structure struct {
	Name        string      `json:"name"`
	Description string      `json:"description"`
	File        string      `json:"file"`
	Parameters  []parameter `json:"parameters"`
	Phrases     []string    `json:"phrases"` // of the modifiers
	Nodes       []*node     `json:"nodes"`
	Steps       []int       `json:"steps"`
}

// structure returns nil if the files are not readable. The page then keeps the last one.
func (p *project) structure() *structure {
	w := p.job.Workflow
	if !p.isReadable() {
		return nil
	}
	s := &structure{
		Name: w.Name, Description: w.About.Field("description").AsString(),
		File: w.Source.Name, Parameters: []parameter{}, Phrases: []string{},
		Nodes: append([]*node{}, p.nodes...), Steps: append([]int{}, p.steps...),
	}
	for _, declared := range w.Parameters {
		s.Parameters = append(s.Parameters, describeParameter(declared))
	}
	for _, modifier := range w.Modifiers {
		s.Phrases = append(s.Phrases, modifier.Phrase)
	}
	return s
}
