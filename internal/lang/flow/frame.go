package flow

import (
	"iter"
	"slices"
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// Frame says how the expansion came to a step, as a stack frame does for a program.
// Each link is an iteration of a loop, a block or a sub-workflow. Links never change,
// and hold nothing of the running expansion. The nil Frame is the top of the top file.
type Frame struct {
	Outer *Frame
	// Block is nil for an iteration. Name and Value then say which, as in "row = 2".
	Block *Block
	Name  string
	Value value.Value
}

// Block is one run of a block or of a sub-workflow.
type Block struct {
	Step *workflow.Step
	// Where is the frame in which Step itself stands.
	Where *Frame
	// ID and DependsOn are filled in and qualified. Either may be empty.
	ID        string
	DependsOn []string
}

// Blocks yields the blocks and sub-workflows around this place, innermost first.
func (f *Frame) Blocks() iter.Seq[*Block] {
	return func(yield func(*Block) bool) {
		for link := f; link != nil; link = link.Outer {
			if link.Block != nil && !yield(link.Block) {
				return
			}
		}
	}
}

// SkipsFailures reports whether a block or sub-workflow around this place has on_failure: skip.
func (f *Frame) SkipsFailures() bool {
	for block := range f.Blocks() {
		if block.Step.OnFailure == workflow.Skip {
			return true
		}
	}
	return false
}

// Caller returns the step that included the file which this place is in, or nil in the top file.
func (f *Frame) Caller() *Block {
	for block := range f.Blocks() {
		if block.Step.Kind == workflow.KindInclude {
			return block
		}
	}
	return nil
}

// Callers lists the places of the steps that included this file, innermost first.
func (f *Frame) Callers() []diag.Range {
	var callers []diag.Range
	for caller := f.Caller(); caller != nil; caller = caller.Where.Caller() {
		callers = append(callers, caller.Step.At)
	}
	return callers
}

// Iteration describes the loops around this place, outermost first: "row = 2, col = 1".
func (f *Frame) Iteration() string {
	var parts []string
	for link := f; link != nil; link = link.Outer {
		if link.Block == nil {
			parts = append(parts, link.Name+" = "+link.Value.Brief())
		}
	}
	slices.Reverse(parts)
	return strings.Join(parts, ", ")
}

// IsLooped reports whether a loop is around this place, in its own file or a caller.
func (f *Frame) IsLooped() bool {
	for f != nil && f.Block != nil {
		f = f.Outer
	}
	return f != nil
}

// repeatsWithSameID reports whether a loop around the step can run it more than once with the same id, in which case its results are
// collected in a list. It returns false if the id has a placeholder, as in leg_{i}. For a loop in a calling file, it also returns false
// if a sub-workflow step in between has such an id, because that id prefixes the step's own.
func (f *Frame) repeatsWithSameID(step *workflow.Step) bool {
	if step.ID != nil && !step.ID.Constant {
		return false
	}
	for ; f != nil && f.Block != nil; f = f.Outer {
		if f.Block.Step.Kind == workflow.KindInclude {
			return f.Outer.repeatsWithSameID(f.Block.Step)
		}
	}
	return f != nil
}

// Report adds a diagnostic to a list, with this place's iteration and callers.
func (f *Frame) Report(diagnostics *diag.List, d *diag.Diagnostic) {
	if diagnostics.Add(d) {
		d.Iteration, d.Callers = f.Iteration(), f.Callers()
	}
}
