// Package graph draws a workflow's steps, in Mermaid or DOT.
package graph

import (
	"strconv"
	"strings"

	"wfc/internal/analysis/outline"
	"wfc/internal/diag"
	"wfc/internal/lang/workflow"
)

// Graph is what both formats draw.
type Graph struct {
	root  cluster
	edges []edge
	count int
	spans map[*outline.Step]span
}

// cluster is a box around nodes: a loop, a block or a sub-workflow.
type cluster struct {
	id       string
	kind     clusterKind
	label    []string
	nodes    []*node
	clusters []*cluster
}

type clusterKind uint8

const (
	blockCluster clusterKind = iota
	loopCluster
	fileCluster
)

type node struct {
	id     string
	symbol symbol
	label  []string
	idle   bool // these inputs never reach it
}

type symbol uint8

const (
	callSymbol symbol = iota
	setSymbol
	checkSymbol
	branchSymbol
	joinSymbol // where a branch's arms meet
	fileSymbol // a sub-workflow that is not entered
)

type edge struct {
	from, to *node
	kind     edgeKind
	label    string
}

type edgeKind uint8

const (
	nextEdge edgeKind = iota
	repeatEdge
	dependencyEdge
)

// span is a drawn stretch of steps: where it is entered, and the edges that leave it, still without their ends.
type span struct {
	entry *node
	exits []edge
}

// New lays out the steps of an outline.
func New(o *outline.Outline) *Graph {
	g := &Graph{spans: map[*outline.Step]span{}}
	g.root.label = []string{o.Workflow.Name + ": " + diag.Count(o.Calls, "call")}
	g.sequence(o.Steps, &g.root)
	g.dependencies(o.Steps)
	return g
}

func (g *Graph) id() string {
	g.count++
	return "n" + strconv.Itoa(g.count)
}

func (g *Graph) addCluster(in *cluster, kind clusterKind, label ...string) *cluster {
	f := &cluster{id: g.id(), kind: kind, label: label}
	in.clusters = append(in.clusters, f)
	return f
}

func (g *Graph) addNode(in *cluster, symbol symbol, idle bool, label ...string) span {
	n := &node{g.id(), symbol, label, idle}
	in.nodes = append(in.nodes, n)
	return span{n, []edge{{from: n}}}
}

func (g *Graph) connect(exits []edge, to *node) {
	for _, e := range exits {
		e.to = to
		g.edges = append(g.edges, e)
	}
}

func (g *Graph) then(first, second span) span {
	switch {
	case first.entry == nil:
		return second
	case second.entry == nil:
		return first
	}
	g.connect(first.exits, second.entry)
	return span{first.entry, second.exits}
}

func (g *Graph) sequence(steps []*outline.Step, in *cluster) (whole span) {
	written := make([]*workflow.Step, len(steps))
	for i, s := range steps {
		written[i] = s.Step
	}
	for _, group := range workflow.Groups(written) {
		whole, steps = g.then(whole, g.group(steps[:len(group)], in)), steps[len(group):]
	}
	return whole
}

func (g *Graph) group(steps []*outline.Step, in *cluster) (whole span) {
	loop := steps[0].Loop
	if loop != nil {
		label := loop.String()
		if loop.Group != "" {
			label = "group " + loop.Group + ": " + label
		}
		in = g.addCluster(in, loopCluster, label)
	}
	for _, s := range steps {
		g.spans[s] = g.step(s, in)
		whole = g.then(whole, g.spans[s])
	}
	for _, exit := range whole.exits {
		if loop != nil {
			g.edges = append(g.edges, edge{exit.from, whole.entry, repeatEdge, ""})
		}
	}
	return whole
}

func (g *Graph) step(s *outline.Step, in *cluster) span {
	what, about := outline.Title(s.Step)
	label := []string{strings.TrimSpace(what + " " + about)}
	if s.Kind == workflow.KindCall {
		label = []string{what, about}
	}
	if s.Condition != nil && s.Kind != workflow.KindBlock {
		label = append(label, "if "+s.Condition.Source())
	}
	if !s.IsCore() {
		label = append(label, "optional")
	}
	calls, idle := diag.Count(s.Calls, "call"), s.Taken == 0
	switch {
	case s.Kind == workflow.KindCall:
		return g.addNode(in, callSymbol, idle, append(label, calls)...)
	case s.Kind == workflow.KindSet:
		return g.addNode(in, setSymbol, idle, label...)
	case s.Kind.IsCheck():
		return g.addNode(in, checkSymbol, idle, label...)
	case s.Kind == workflow.KindInclude && s.Inner == nil:
		return g.addNode(in, fileSymbol, idle || !s.IsShape(), append(label, calls)...)
	case s.Kind == workflow.KindInclude:
		return g.sequence(s.Inner, g.addCluster(in, fileCluster, append(label, calls)...))
	}
	if s.Loop == nil || s.Group() != "" || len(label) > 1 || about != "" {
		in = g.addCluster(in, blockCluster, append(label, calls)...)
	} else {
		in.label = append(in.label, calls) // the loop's cluster serves the block too
	}
	return g.block(s, in)
}

func (g *Graph) block(s *outline.Step, in *cluster) span {
	if s.Condition == nil && s.Inner != nil {
		return g.sequence(s.Inner, in)
	}
	if s.Condition == nil {
		return g.addNode(in, callSymbol, true, "nothing")
	}
	whole := g.addNode(in, branchSymbol, s.Taken+s.Skipped == 0, s.Condition.Source())
	arm := func(label string, steps []*outline.Step) []edge {
		return g.then(span{whole.entry, []edge{{from: whole.entry, label: label}}}, g.sequence(steps, in)).exits
	}
	whole.exits = append(arm("yes", s.Inner), arm("no", s.Otherwise)...)
	return g.then(whole, g.addNode(in, joinSymbol, false, " "))
}

func (g *Graph) dependencies(steps []*outline.Step) {
	for _, s := range steps {
		for _, needed := range s.Needs {
			if from, to := g.spans[needed], g.spans[s]; from.entry != nil && to.entry != nil {
				g.edges = append(g.edges, edge{from.exits[0].from, to.entry, dependencyEdge, "needed by"})
			}
		}
		g.dependencies(s.Inner)
		g.dependencies(s.Otherwise)
	}
}

// joinLabel escapes each line that is not empty, and joins them with a format's line break.
func joinLabel(lines []string, escape func(string) string, lineBreak string) string {
	const longest = 60
	var escaped []string
	for _, line := range lines {
		if line != "" {
			escaped = append(escaped, escape(diag.Printable(diag.Shorten(line, longest))))
		}
	}
	return strings.Join(escaped, lineBreak)
}
