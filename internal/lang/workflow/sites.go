package workflow

import (
	"iter"

	"wfc/internal/lang/expr"
)

// Locals is the chain of names that loops and let have bound at one place,
// innermost first. The nil chain is empty.
type Locals struct {
	Local
	Outer *Locals
	Loop  *Loop // the loop that binds the name; nil for let
	// Open is set from the loop's body on, where loop.index means this loop.
	Open bool
}

// Find returns the innermost binding of a name, or nil.
func (l *Locals) Find(name string) *Locals {
	for l != nil && l.Name != name {
		l = l.Outer
	}
	return l
}

// InLoop reports whether the place is in the body of a loop.
func (l *Locals) InLoop() bool {
	for l != nil && !l.Open {
		l = l.Outer
	}
	return l != nil
}

// Site is a node together with the place that it is evaluated in.
type Site struct {
	Node      *Node
	Step      *Step      // nil in a computed parameter
	Parameter *Parameter // nil in a step
	Locals    *Locals
}

// Sites yields every node of the file that is evaluated, in every branch.
func (w *Workflow) Sites() iter.Seq[Site] {
	return func(yield func(Site) bool) {
		walk := siteWalk{yield: yield}
		for _, p := range w.Parameters {
			walk.offer(Site{Node: p.Computed, Parameter: p})
		}
		walk.steps(w.Steps, nil)
	}
}

// Facts yields what is known of each formula at the site.
func (s Site) Facts() iter.Seq[*expr.Facts] {
	return func(yield func(*expr.Facts) bool) {
		s.Node.formulas(func(leaf *Node) bool { return yield(leaf.Formula.Facts()) })
	}
}

// FreeReads yields the site's reads of names that no loop or let binds.
func (s Site) FreeReads() iter.Seq[expr.Read] {
	return func(yield func(expr.Read) bool) {
		for facts := range s.Facts() {
			for _, read := range facts.Reads {
				if s.Locals.Find(read.Name) == nil && !yield(read) {
					return
				}
			}
		}
	}
}

// SitesOf yields the sites of some steps, as if nothing were bound round them.
func SitesOf(steps []*Step) iter.Seq[Site] {
	return func(yield func(Site) bool) { (&siteWalk{yield: yield}).steps(steps, nil) }
}

type siteWalk struct {
	yield   func(Site) bool
	stopped bool
}

func (w *siteWalk) offer(site Site) {
	if site.Node != nil && !w.stopped {
		w.stopped = !w.yield(site)
	}
}

func (w *siteWalk) nodes(step *Step, locals *Locals, nodes ...*Node) {
	for _, n := range nodes {
		w.offer(Site{Node: n, Step: step, Locals: locals})
	}
}

func (w *siteWalk) steps(steps []*Step, outer *Locals) {
	for _, step := range steps {
		locals := outer
		if step.Loop != nil {
			locals = w.loop(step, outer)
		}
		for _, binding := range step.Let {
			w.nodes(step, locals, binding.Value)
			locals = &Locals{Local: binding.Local, Outer: locals}
		}
		w.nodes(step, locals, step.Condition, step.Tool, step.Params, step.Fields)
		w.steps(step.Steps, locals)
		w.steps(step.Else, locals)
	}
}

func (w *siteWalk) loop(step *Step, locals *Locals) *Locals {
	loop := step.Loop
	w.nodes(step, locals, loop.Step, loop.MaxIterations, loop.Values)
	for i, variable := range loop.Variables {
		if i < len(loop.Ranges) {
			w.nodes(step, locals, loop.Ranges[i].From, loop.Ranges[i].To)
		}
		locals = &Locals{Local: variable, Outer: locals, Loop: loop}
	}
	locals = &Locals{Local: loop.Index, Outer: locals, Loop: loop, Open: true}
	w.nodes(step, locals, loop.While)
	return locals
}
