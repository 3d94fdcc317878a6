package flow

import (
	"wfc/internal/geometry"
	"wfc/internal/lang/workflow"
	"wfc/internal/value"
)

// Frame is one iteration of a step that has at, rotate or prefix. It never changes. The nil Frame is the world.
type Frame struct {
	Outer *Frame
	Step  *workflow.Step
	// At and Rotate are what the step gives. They are zero where it has no such key.
	At, Rotate geometry.Vec

	// The rest is for this frame and those around it together.

	// Pose takes the frame's coordinates to the world's.
	Pose   geometry.Pose
	Prefix string
	// Moves and Turns say whether there is an at or a rotate, whatever its value, so that all iterations make calls of one form.
	// A frame that turns also moves.
	Moves, Turns bool
}

// Settle works out the rest from Outer, Step, At, Rotate and the step's own Prefix.
func (f *Frame) Settle() {
	f.Turns = f.Step.Frame.Rotate != nil
	f.Moves = f.Turns || f.Step.Frame.At != nil
	if outer := f.Outer; outer != nil {
		f.Pose, f.Prefix, f.Turns, f.Moves = outer.Pose, outer.Prefix+f.Prefix, f.Turns || outer.Turns, f.Moves || outer.Moves
	}
	f.Pose.Enter(f.At, f.Rotate)
}

// OwnPrefix returns the prefix that the frame's own step gives.
func (f *Frame) OwnPrefix() string {
	if f.Outer == nil {
		return f.Prefix
	}
	return f.Prefix[len(f.Outer.Prefix):]
}

// Describe shows what the frame and those around it come to together.
func (f *Frame) Describe() value.Value {
	var all value.MapBuilder
	if f.Moves {
		all.Add("at", ListOf(f.Pose.Origin))
	}
	if f.Turns {
		all.Add("rotate", ListOf(f.Pose.Angles))
	}
	if f.Prefix != "" {
		all.Add("prefix", value.String(f.Prefix))
	}
	return all.Map()
}

// Placed is what frames have made of a call.
type Placed struct {
	Frame *Frame
	Tool  string
	// Arguments has a value for each of Keys.
	Keys      *value.Keys
	Arguments []value.Value
	// IsAdded is set for a call that is not the step's own, but is needed to place that. It has no id, and Fields as its other keys.
	IsAdded bool
	Fields  value.Value
}

// Params builds the map of the arguments.
func (p *Placed) Params() value.Value {
	draft := value.NewDraft(p.Keys, len(p.Arguments))
	for i, argument := range p.Arguments {
		draft.Set(i, argument)
	}
	return draft.Finish()
}

// ListOf returns a point or some angles as the value of an argument.
func ListOf(v geometry.Vec) value.Value {
	list := value.NewDraft(nil, len(v))
	for i, x := range v {
		list.Set(i, value.Number(x))
	}
	return list.Finish()
}
