// Package scope says what each name means at each point of an expansion, and
// where its value came from.
//
// A World is one expansion. In it, each use of a file is an Instance, with its
// own parameters and state. A Scope is a place in an instance: the chain of loop
// variables and let names that are bound there.
package scope

import (
	"math"

	"wfc/internal/blender"
	"wfc/internal/diag"
	"wfc/internal/lang/expr"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// World is what all the files of one expansion share. It is not safe for concurrent use.
type World struct {
	Machine     expr.Machine
	Diagnostics *diag.List
	Results     Results
	// Watch, if set, is told what happens to each step.
	Watch func(Event)
	// Plain turns off the remembering of parts that every iteration shares.
	Plain bool

	prompt   string
	scene    scene
	top      *Instance
	halted   bool
	doomedBy string
}

// NewWorld starts an expansion with a prompt and the entries of a context file.
func NewWorld(prompt string, context []workflow.Setting, diagnostics *diag.List) *World {
	w := &World{prompt: prompt, Diagnostics: diagnostics}
	w.Machine.Warn = func(m *diag.Diagnostic) { w.Diagnostics.Add(m) }
	before := diagnostics.Errors()
	w.scene = newScene(context, diagnostics)
	w.halted = diagnostics.Errors() > before
	return w
}

// Halted reports whether a limit was passed or the scene is unusable, after which nothing more is tried.
func (w *World) Halted() bool { return w.halted }

// Apply lets a call change the scene that later conditions see.
func (w *World) Apply(tool string, params value.Value) { w.scene.effects.Apply(tool, params) }

// Event is one thing that happened to a step.
type Event struct {
	Kind   EventKind
	Step   *workflow.Step
	Scope  *Scope
	Loop   *workflow.Loop // for EmptyLoop: the one that ran, which is the first of a group
	Node   *workflow.Node // for Read
	Inputs []expr.Input   // for Read
}

// EventKind tells events apart.
type EventKind uint8

// The kinds of event.
const (
	Taken     EventKind = iota // its condition held, or it has none
	Skipped                    // its condition did not hold
	Failed                     // it had a fault, or lacked data, and is passed over
	EmptyLoop                  // its loop had no iterations
	Read                       // a formula was evaluated, while the machine traces
)

// IsBuiltIn reports whether a name needs no declaration: it is a constant, or one that any scene may have.
func IsBuiltIn(name string) bool { return blender.IsStandard(name) || constant(name) != nil }

func constant(name string) *expr.Variable {
	number := math.Pi
	switch name {
	case "pi":
	case "tau":
		number *= 2
	default:
		return nil
	}
	return &expr.Variable{Value: value.Float(number), Origin: &expr.Origin{Source: expr.FromConstant}}
}
