package studio

import (
	"hash/crc32"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"wfc/internal/analysis/outline"
	"wfc/internal/analysis/sweep"
	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/editor/edit"
	"wfc/internal/files"
	"wfc/internal/lang/syntax"
	"wfc/internal/lang/workflow"
	"wfc/internal/parse"
	"wfc/internal/value"
)

// mostNodes bounds the canvas. Past it, sub-workflows no longer open, since a few files can include each other a million times.
const mostNodes = 100_000

// node is a step in one place of the canvas. A part's steps have nodes under each step that includes it.
type node struct {
	// ID stays the same while the step keeps its place: the paths of the steps that lead to it.
	ID string `json:"id"`
	// File and Path say where it is written.
	File string    `json:"file"`
	Path edit.Path `json:"path"`
	Line int       `json:"line"`
	// Digest is that of its text. By it the page finds a step that an editor has moved.
	Digest uint32 `json:"digest"`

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
		n.Digest = crc32.ChecksumIEEE([]byte(step.Syntax.At.Text()))
		n.File, n.Path, n.Parent, n.position = in.Source.Name, append(slices.Clip(list), strconv.Itoa(i)), -1, len(p.nodes)
		if n.ID = strings.Join(n.Path, "/"); parent != nil {
			if n.Parent, n.caller = parent.position, parent.caller; parent.Part != "" {
				n.caller = parent
			}
		}
		if n.caller != nil {
			n.ID = n.caller.ID + ">" + n.ID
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
	n := &node{Kind: step.Kind, Title: "unfinished step", Line: step.Syntax.At.From().Line, Description: step.Description, IsOptional: !step.IsCore(), step: step}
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

// nodeOf returns the position of the innermost node that a diagnostic is about, or -1.
func (p *project) nodeOf(d *diag.Diagnostic) int {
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
		if inner = slices.IndexFunc(children, func(i int) bool { return isAbout(p.nodes[i]) }); inner >= 0 {
			inner = children[inner]
		}
	}
	return found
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
	// Tools and Parts are what a form can offer.
	Tools []string `json:"tools"`
	Parts []string `json:"parts"`
}

type parameter struct {
	Name        string        `json:"name"`
	Type        workflow.Type `json:"type"`
	Group       string        `json:"group"`
	Description string        `json:"description"`
	Formula     string        `json:"formula,omitempty"`
	Choices     []string      `json:"choices,omitempty"`
	Range       []float64     `json:"range,omitempty"` // absent unless both ends are finite
}

// structure returns nil if the top file cannot be read as a mapping. The page then keeps the last one.
func (p *project) structure() *structure {
	w := p.job.Workflow
	if w == nil || w.Syntax.Root == nil || w.Syntax.Partial || w.Syntax.Root.Kind != syntax.Mapping {
		return nil
	}
	s := &structure{
		Name: w.Name, Description: w.About.Field("description").AsString(), File: w.Source.Name, Parameters: []parameter{}, Phrases: []string{},
		Nodes: append([]*node{}, p.nodes...), Steps: append([]int{}, p.steps...), Tools: blender.ToolNames(), Parts: partsBeside(w.Source.Name),
	}
	for _, declared := range w.Parameters {
		s.Parameters = append(s.Parameters, describeParameter(declared))
	}
	for _, modifier := range w.Modifiers {
		s.Phrases = append(s.Phrases, modifier.Phrase)
	}
	return s
}

func describeParameter(p *workflow.Parameter) parameter {
	described := parameter{Name: p.Name, Type: p.Expects(), Group: p.Group, Description: p.Description}
	if sweep.IsCount(p) {
		described.Type = workflow.TypeInt
	}
	if p.Computed != nil {
		described.Formula = p.Computed.Source()
	}
	for _, choice := range p.Enum.Items() {
		described.Choices = append(described.Choices, parse.Spell(choice, p))
	}
	isFinite := func(end value.Value) bool { return !math.IsInf(end.Float(), 0) }
	if r := p.Range; r != nil && isFinite(r.Min) && isFinite(r.Max) {
		described.Range = []float64{r.Min.Float(), r.Max.Float()}
	}
	return described
}

// partsBeside lists the files that may be sub-workflows, in a workflow's folder and one level below. Those below come first.
func partsBeside(path string) []string {
	const most = 200
	folder, parts := filepath.Dir(path), []string{}
	for _, pattern := range []string{"*/*", "*"} {
		found, _ := fs.Glob(os.DirFS(folder), pattern) // the pattern is valid
		for _, name := range found {
			isOther := slices.ContainsFunc([]string{".test.", ".params.", ".context.", ".results."}, func(kind string) bool { return strings.Contains(name, kind) })
			if files.MayBeWorkflow(name) && !isOther && name[0] != '.' && name != filepath.Base(path) && len(parts) < most {
				parts = append(parts, name)
			}
		}
	}
	return parts
}
