// Package flow holds what the stages pass to each other, and the state that they share.
//
// A stage is a function from one iterator to the next, so a step is evaluated
// before the next is expanded. An Unrolled or Filled is valid only until the
// next one is pulled. A Call is plain data, and is the receiver's to keep.
package flow

import (
	"wfc/internal/lang/expr"
	"wfc/internal/lang/scope"
	"wfc/internal/lang/workflow"
)

// Unrolled is a call, a set or a check in one iteration: what leaves loop expansion.
type Unrolled struct {
	Step  *workflow.Step
	Scope *scope.Scope
	Stack *Stack
	// Frame is the one that the step's calls are in.
	Frame *Frame
	// Decision is set if the condition has been evaluated already, as that of a step with a frame of its own is, since it is outside that.
	Decision Decision
}

// Decision says how a step's condition has come out.
type Decision uint8

// The decisions.
const (
	Undecided Decision = iota
	Holds
	DoesNotHold
)

// Filled is a step whose placeholders are filled: what leaves interpolation.
type Filled struct {
	*Unrolled
	Leaves []expr.Filled // one for each of Step.Leaves
}
