package flow

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"wfc/internal/diag"
	"wfc/internal/lang/workflow"
	"wfc/internal/slab"
	"wfc/internal/value"
)

// Stack says how the expansion came to a step, as a call stack does for a program.
// Each link is an iteration of a loop, a block or a sub-workflow. Links never change,
// and hold nothing of the running expansion. The nil Stack is the top of the top file.
type Stack struct {
	Outer *Stack
	// Block is nil for an iteration. Name and Value then say which, as in "row = 2".
	Block *Block
	Name  string
	Value value.Value
}

// Block is one run of a block or of a sub-workflow.
type Block struct {
	Step *workflow.Step
	// Where is the stack at which Step itself stands.
	Where *Stack
	// ID and DependsOn are filled in and qualified. Either may be empty.
	ID        string
	DependsOn []string

	inside Stack
}

// NewBlock returns the run of a step that stands at a place.
func NewBlock(blocks *slab.Slab[Block], step *workflow.Step, where *Stack) *Block {
	b := blocks.New()
	b.Step, b.Where, b.inside.Outer, b.inside.Block = step, where, where, b
	return b
}

// Inside returns the place of the block's own steps.
func (b *Block) Inside() *Stack { return &b.inside }

// Blocks yields the blocks and sub-workflows around this place, innermost first.
func (s *Stack) Blocks() iter.Seq[*Block] {
	return func(yield func(*Block) bool) {
		for link := s; link != nil; link = link.Outer {
			if link.Block != nil && !yield(link.Block) {
				return
			}
		}
	}
}

// SkipsFailures reports whether a block or sub-workflow around this place has on_failure: skip.
func (s *Stack) SkipsFailures() bool {
	for block := range s.Blocks() {
		if block.Step.OnFailure == workflow.Skip {
			return true
		}
	}
	return false
}

// Caller returns the step that included the file which this place is in, or nil in the top file.
func (s *Stack) Caller() *Block {
	for block := range s.Blocks() {
		if block.Step.Kind == workflow.KindInclude {
			return block
		}
	}
	return nil
}

// OutsideShape returns the place of the step that uses a shape, if this place is in one, and else this place.
func (s *Stack) OutsideShape() *Stack {
	if caller := s.Caller(); caller != nil && caller.Step.IsShape() {
		return caller.Where
	}
	return s
}

// Locate returns a range as users can see it. For one in the source of a shape, that is the first of the caller's arguments which
// the text there names, such as the value of size for min(size) > 0, or else the caller's key.
func (s *Stack) Locate(at diag.Range) diag.Range {
	if !at.IsBuiltIn() || s.Caller() == nil {
		return at
	}
	caller := s.Caller().Step
	for word := range strings.FieldsFuncSeq(at.Text(), func(r rune) bool { return r != '_' && !unicode.IsLetter(r) }) {
		if argument, _ := caller.Params.Entry(word); argument != caller.Params {
			return argument.At
		}
	}
	return caller.At
}

// Callers lists the places of the steps that included this file, innermost first.
func (s *Stack) Callers() []diag.Range {
	var callers []diag.Range
	for caller := s.OutsideShape().Caller(); caller != nil; caller = caller.Where.Caller() {
		callers = append(callers, caller.Step.At)
	}
	return callers
}

// Iteration describes the loops around this place, outermost first: "row = 2, col = 1".
func (s *Stack) Iteration() string {
	var iterations []string
	for link := s.OutsideShape(); link != nil; link = link.Outer {
		if link.Block == nil {
			iterations = append(iterations, link.Name+" = "+link.Value.Brief())
		}
	}
	slices.Reverse(iterations)
	return strings.Join(iterations, ", ")
}

// IsLooped reports whether a loop is around this place, in its own file or a caller.
func (s *Stack) IsLooped() bool {
	for s != nil && s.Block != nil {
		s = s.Outer
	}
	return s != nil
}

// repeatsWithSameID reports whether a loop around the step can run it more than once with the same id, in which case its results are
// collected in a list. It returns false if the id has a placeholder, as in leg_{i}. For a loop in a calling file, it also returns false
// if a sub-workflow step in between has such an id, because that id prefixes the step's own.
func (s *Stack) repeatsWithSameID(step *workflow.Step) bool {
	if step.ID != nil && !step.ID.Constant {
		return false
	}
	for ; s != nil && s.Block != nil; s = s.Outer {
		if s.Block.Step.Kind == workflow.KindInclude {
			return s.Outer.repeatsWithSameID(s.Block.Step)
		}
	}
	return s != nil
}

// Report adds a diagnostic to a list, with this place's iteration and callers.
func (s *Stack) Report(diagnostics *diag.List, d *diag.Diagnostic) {
	d.At = s.Locate(d.At)
	if diagnostics.Add(d) {
		d.Iteration, d.Callers = s.Iteration(), s.Callers()
	}
}
